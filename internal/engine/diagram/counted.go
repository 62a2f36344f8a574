package diagram

import (
	"image"
	"slices"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// Many tables, WireWorld among them, ask only whether each neighbour is live,
// in some sense. For one state of the centre, a bit of the next state is then a
// Life-like rule, whose circuit can count and is far shorter than the diagram's.

// liveStates returns the states that differ from 0 as neighbours, if they are all alike.
func (d *Diagram) liveStates() (live []uint8, ok bool) {
	var differs table.Set
	var nodes [][]uint32 // all that ask a neighbour
	level := []uint32{d.Root}
	for _, place := range d.Order {
		var below []uint32
		for _, n := range level {
			if below = append(below, d.Node(n)...); place == table.Centre {
				continue
			}
			nodes = append(nodes, d.Node(n))
			for state, next := range d.Node(n) {
				if next != d.Links[n] && !differs.Has(uint8(state)) {
					differs[state/64] |= 1 << (state % 64)
					live = append(live, uint8(state))
				}
			}
		}
		slices.Sort(below)
		level = slices.Compact(below)
	}
	for _, links := range nodes {
		if slices.ContainsFunc(live, func(state uint8) bool { return links[state] != links[live[0]] }) {
			return nil, false
		}
	}
	return live, len(live) > 0
}

// after returns the next state of a cell whose neighbours are in state 0 or in one other.
func (d *Diagram) after(centre, other uint8, others lifelike.Neighbourhood) uint32 {
	n := d.Root
	for _, place := range d.Order {
		switch {
		case place == table.Centre:
			n += uint32(centre)
		case others&lifelike.At(offsetOf(place)) != 0:
			n += uint32(other)
		}
		n = d.Links[n]
	}
	return n
}

func offsetOf(place int) image.Point { return image.Pt(place%3-1, place/3-1) }

// counted returns the circuit of a rule that tells only live neighbours from the rest, or nil.
func (d *Diagram) counted() *circuit.Plan {
	// Each Life-like rule takes a millisecond to compile, and each state some tens of microseconds to try.
	const mostRules, mostStates = 2, 32
	live, ok := d.liveStates()
	if !ok || d.States > mostStates {
		return nil
	}
	// flips says where the neighbours flip a bit from what it would be with none.
	// One rule does for two of those: one of dead centres, and one of live.
	var flips [2][]lifelike.Table
	type use struct{ plane, rule int }
	uses := map[use][]uint8{}
	for centre := range uint8(d.States) {
		kind := &flips[0]
		if slices.Contains(live, centre) {
			kind = &flips[1]
		}
		var after [lifelike.Neighbourhoods]uint32
		for n := range after {
			after[n] = d.after(centre, live[0], lifelike.Neighbourhood(n))
		}
		for p := range d.planes() {
			t := lifelike.TableOf(func(n lifelike.Neighbourhood) bool { return (after[n]^after[0])>>p&1 == 1 })
			if t == (lifelike.Table{}) {
				continue
			}
			if !slices.Contains(*kind, t) {
				*kind = append(*kind, t)
			}
			u := use{p, slices.Index(*kind, t)}
			uses[u] = append(uses[u], centre)
		}
	}
	rules := max(len(flips[0]), len(flips[1]))
	if rules > mostRules {
		return nil
	}

	b := circuit.NewBuilder(d.States)
	in := func(states []uint8) circuit.Signal {
		return b.In(func(state uint8) bool { return slices.Contains(states, state) })
	}
	next := make([]circuit.Signal, d.planes())
	for p := range next {
		next[p] = b.In(func(state uint8) bool { return d.after(state, 0, 0)>>p&1 == 1 })
	}
	for i := range rules {
		flipped := b.Follow(lifelike.New(lifelike.TableOf(func(n lifelike.Neighbourhood) bool {
			kind := flips[n&lifelike.Centre/lifelike.Centre]
			if i >= len(kind) { // no centre of this kind uses it, and a rule that ignores the centre is shorter
				kind = flips[1-n&lifelike.Centre/lifelike.Centre]
			}
			return kind[i].Has(n)
		}), 2), in(live))
		for p := range next {
			next[p] = b.Xor(next[p], b.And(in(uses[use{p, i}]), flipped))
		}
	}
	return b.Plan(next)
}
