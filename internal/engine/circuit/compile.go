package circuit

import (
	"math/bits"
	"math/rand/v2"
	"sync"

	"github.com/gameoflife/gameoflife/internal/rule"
)

// recent spares a program that starts many games of one rule from compiling it for each.
var recent struct {
	sync.Mutex
	programs map[source]*Program
}

type source struct {
	table  rule.Table
	states int
}

// Compile returns the program for a table, which must not hold the empty
// neighbourhood. With more than two states, a live cell that does not survive
// passes through the higher ones in turn. The caller must not change the program.
func Compile(table rule.Table, states int) *Program {
	const kept = 16
	recent.Lock()
	defer recent.Unlock()
	p := recent.programs[source{table, states}]
	if p == nil {
		if recent.programs == nil || len(recent.programs) == kept {
			recent.programs = map[source]*Program{}
		}
		p = shortest(table, states)
		recent.programs[source{table, states}] = p
	}
	return p
}

// shortest keeps the best of as many attempts as fit in about a millisecond.
// The attempts are seeded, so a rule always gets the same program.
func shortest(table rule.Table, states int) (best *Program) {
	chance := rand.New(rand.NewPCG(1, 1))
	pools := inputPools(table)
	for attempt, effort := 0, 0; attempt < len(pools) || effort < 8000; attempt++ {
		pool := pools[attempt%len(pools)].signals
		s := synthesiser{network{pool[:len(pool):len(pool)]}, chance}
		live := s.build(table, without(literal{negated: true}.table(), table))
		effort += len(s.signals) * (1 + len(s.signals) - len(pool))
		if p := assemble(&s.network, live, states); best == nil || p.cost() < best.cost() {
			best = p
		}
	}
	return best
}

// cost is the time of a generation, in instructions.
func (p *Program) cost() int {
	const counting = 10
	cost := len(p.BeforeCount) + len(p.AfterCount)
	if p.Counts {
		cost += counting
	}
	return cost
}

// centre is whether the cell itself is live.
var centre = Operand{Kind: Live, Index: 1}

// inputPools returns the sets of signals that are worth starting from.
func inputPools(table rule.Table) []network {
	holding := func(cell rule.Neighbourhood) rule.Table {
		return rule.TableOf(func(n rule.Neighbourhood) bool { return n&cell != 0 })
	}
	var counted, summed network
	cell := counted.input(centre, holding(rule.Centre))
	summed.signals = append(summed.signals, cell.signal)
	for bit := range CountBits {
		counted.input(Operand{Kind: Count, Index: bit}, rule.TableOf(func(n rule.Neighbourhood) bool {
			return bits.OnesCount16(uint16(n))>>bit&1 != 0
		}))
	}
	totalistic := rule.TableOf(func(n rule.Neighbourhood) bool {
		packed := rule.Neighbourhood(1<<n.Neighbours() - 1)
		return table.Has(packed&(rule.Centre-1) | packed&^(rule.Centre-1)<<1 | n&rule.Centre)
	})
	if totalistic == table {
		return []network{counted}
	}
	var neighbours []literal
	for i := range 9 {
		bit := rule.NW >> i
		if bit != rule.Centre && table != rule.TableOf(func(n rule.Neighbourhood) bool { return table.Has(n ^ bit) }) {
			neighbour := summed.input(Operand{Kind: Live, Index: i % 3, Down: i/3 - 1}, holding(bit))
			neighbours = append(neighbours, neighbour)
			counted.signals = append(counted.signals, neighbour.signal)
		}
	}
	if len(neighbours) == 8 {
		return []network{counted}
	}
	summed.sum(neighbours...)
	return []network{summed}
}

// assemble turns the signal for "live next" into a program.
func assemble(n *network, live literal, states int) *Program {
	planes := make([]literal, bits.Len(uint(states-1)))
	for p := range planes {
		planes[p] = n.input(Operand{Kind: State, Index: p}, rule.Table{})
	}
	next := []literal{live}
	if states > 2 {
		next = age(n, live, planes, states)
	}
	p := &Program{Counted: centre}
	p.AfterCount, p.Temporaries = emit(next)

	sides := false
	for _, in := range p.AfterCount {
		p.Counts = p.Counts || in.Operand.Kind == Count
		sides = sides || in.Operand.Kind == Live && in.Operand != centre
	}
	if states == 2 && !sides { // the state plane itself will do for the live cells
		p.Counted = Operand{Kind: State}
		for i, in := range p.AfterCount {
			if in.Operand == centre {
				p.AfterCount[i].Operand = p.Counted
			}
		}
		return p
	}
	p.BeforeCount = []Instruction{{Load, Operand{Kind: State}}}
	for _, higher := range planes[1:] {
		p.BeforeCount = append(p.BeforeCount, Instruction{Without, higher.input})
	}
	p.BeforeCount = append(p.BeforeCount, Instruction{Store, centre})
	if sides {
		p.BeforeCount = append(p.BeforeCount,
			Instruction{Op: FromWest}, Instruction{Store, Operand{Kind: Live, Index: 0}},
			Instruction{Load, centre},
			Instruction{Op: FromEast}, Instruction{Store, Operand{Kind: Live, Index: 2}})
	}
	return p
}

// age returns the next state's bits: a cell that is not dead, and does not
// live on, counts up by one, and after the last state comes to dead.
func age(n *network, live literal, planes []literal, states int) (next []literal) {
	var dying literal
	last := literal{negated: true}
	for p, plane := range planes {
		if p > 0 {
			dying = n.or(dying, plane)
		}
		if (states-1)>>p&1 != 0 {
			last = n.and(last, plane)
		}
	}
	if states&(states-1) == 0 { // the count wraps round by itself
		last = literal{}
	}
	live = n.and(live, dying.not())
	next = []literal{n.or(live, n.and(n.and(dying, planes[0].not()), last.not()))}
	carry := n.and(planes[0], live.not())
	for _, plane := range planes[1:] {
		next = append(next, n.and(n.xor(plane, carry), last.not()))
		carry = n.and(carry, plane)
	}
	return next
}
