package circuit

import (
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
)

// Marks returns the plan of a History, Super or Investigator rule.
func Marks(r marks.Rule) *Plan {
	b := marksBuilder{NewBuilder(r.States()), r}
	switch r.Kind() {
	case marks.History:
		return history(r)
	case marks.Super:
		plan := b.super()
		plan.Simpler, plan.Highest = history(r), marks.Wall
		return plan
	default:
		return b.investigator()
	}
}

type marksBuilder struct {
	*Builder
	rule marks.Rule
}

func (b marksBuilder) in(s marks.Set) Signal { return b.In(s.Has) }

// beside is set where a neighbour is in one of some states. It takes the cell
// itself for a neighbour, which saves gates: no state looks for its like.
func (b marksBuilder) beside(s marks.Set) Signal {
	return b.Any(b.in(s), b.rule.Neighbours()|lifelike.Centre)
}

// history leaves the live plane to the base rule. Marks and walls never move, so
// a tick only has to note which cells have ever been live, and which always.
func history(r marks.Rule) *Plan {
	b := NewBuilder(marks.Wall + 1)
	plane := func(kind Kind, index int) Signal { return b.input(Operand{Kind: kind, Index: index}) }
	set := func(to, value Signal) assignment { return assignment{to.input, value.signal} }
	// The State planes, as they are outside a run and within it.
	ones, twos, fours := plane(State, 0), plane(State, 1), plane(State, 2)
	live, ever, marked := ones, twos, fours

	mark := set(marked, b.Or(fours, b.And(ones, twos))) // a wall is marked too
	note := set(ever, b.Or(ever, live))
	tick := following(r.Base(), live.input)
	trail := b.And(ever, b.Or(live, marked).Not())
	plain := &Plan{
		Enter: []*Program{after(mark)},
		Tick:  []*Program{after(note), tick},
		Leave: []*Program{after(set(twos, b.Or(trail, b.And(marked, live))), set(fours, b.And(marked, live.Not())))},
	}

	walled := b.Any(b.And(twos, fours), r.Neighbours()|lifelike.Centre)
	wall, near, always, doomed := plane(Shared, 0), plane(Shared, 1), plane(Shared, 2), plane(Shared, 3)
	spared := b.And(live, doomed.Not())
	revived := b.And(marked, b.Xor(live, always)) // state 3, as state 5 is live from the start
	return &Plan{
		Enter: []*Program{before(b.shares...), after(set(near, walled), set(always, b.And(ones, fours)), mark)},
		Tick: []*Program{
			after(note, set(doomed, b.Or(b.And(live, near), wall))),
			tick,
			after(set(always, b.And(always, spared)), set(live, spared)),
		},
		Leave:   []*Program{after(set(twos, b.Or(trail, revived, wall)), set(fours, b.Xor(marked, revived)))},
		Shared:  4,
		Simpler: plain,
		Highest: 4,
	}
}

func (b marksBuilder) super() *Plan {
	const planes = 5
	live, walled := b.in(marks.Odd), b.beside(1<<marks.Wall)
	lives := b.Follow(b.rule.Base(), live)
	open := b.And(walled, b.In(func(s uint8) bool { return s > marks.Wall && b.rule.After(s, true, 1<<marks.Wall) == 0 })).Not()

	// Each change flips the bits in which the new state differs from the old.
	var flips [planes]Signal
	change := func(where Signal, from marks.Set, lives bool, beside marks.Set) {
		for p := range flips {
			differs := b.In(func(s uint8) bool { return from.Has(s) && (b.rule.After(s, lives, beside)^s)>>p&1 != 0 })
			flips[p] = b.Or(flips[p], b.And(where, differs))
		}
	}
	change(b.Or(lives.Not(), walled), marks.Odd, false, 0)
	change(lives, 1<<4|1<<8, true, 0)
	change(lives.Not(), 1<<14, false, 0)
	lit, near18 := b.beside(marks.Odd|1<<14), b.beside(1<<18)
	change(b.And(lives.Not(), lit), 1<<16, false, 1<<14)
	change(b.And(lives.Not(), b.beside(1<<22)), 1<<18, false, 1<<22)
	change(b.And(lives.Not(), near18), 1<<20, false, 1<<18)
	change(b.And(lives.Not(), b.beside(1<<20)), 1<<22, false, 1<<20)
	change(b.And(lives.Not(), b.Or(lit, near18)), 1<<24, false, 1<<18)

	born := b.And(lives, b.in(marks.Odd|1<<4|1<<marks.Wall|1<<8).Not())
	next := b.child(planes)
	for p := range next {
		kept := b.Xor(b.input(Operand{Kind: State, Index: p}), flips[p])
		next[p] = b.And(open, b.Or(b.And(born, next[p]), b.And(born.Not(), kept)))
	}
	return b.Plan(next)
}

// child returns the bits of the state in which an unmarked cell of Super is born.
func (b marksBuilder) child(planes int) []Signal {
	const trails marks.Set = 1<<9 | 1<<11
	const hereditary = trails | marks.Trailless
	// The parents from 9 up are alike unless some bit is both set and clear among them.
	bits := make([]Signal, planes)
	var unlike Signal
	for p := 1; p < planes; p++ {
		var with marks.Set
		for state := range b.states {
			with |= marks.Set(state>>p&1) << state
		}
		bits[p] = b.beside(hereditary & with)
		unlike = b.Or(unlike, b.And(bits[p], b.beside(hereditary&^with)))
	}
	plain, three, seven, trail := b.beside(1<<1|1<<5), b.beside(1<<3), b.beside(1<<7), b.beside(trails)
	// A trail passes through 7 but not 3, and the trailless states through 3 but not 7.
	inherits := b.Or(plain, unlike, b.And(trail, three), b.And(trail.Not(), seven)).Not()
	thirteen := b.Or(inherits, plain, three, trail).Not()
	bits[0] = Signal{}.Not()
	for p := 1; p < planes; p++ {
		if bits[p] = b.And(bits[p], inherits); 13>>p&1 != 0 {
			bits[p] = b.Or(bits[p], thirteen)
		}
	}
	return bits
}

func (b marksBuilder) investigator() *Plan {
	// Dead and live cells count different neighbours, so the base rule runs once for each.
	born := b.Follow(b.rule.Base(), b.in(b.rule.Counted(0)))
	survives := b.Follow(b.rule.Base(), b.in(b.rule.Counted(1)))
	born = b.Or(b.beside(marks.Birthing), b.And(born, b.Or(b.beside(marks.Passive).Not(), b.beside(1<<1))))
	survives = b.And(survives, b.beside(marks.Killing).Not())

	next := make([]Signal, 5)
	for p := range next {
		next[p] = b.In(func(s uint8) bool { return b.rule.After(s, false, 0)>>p&1 != 0 })
	}
	next[0] = b.Or(next[0], b.And(b.in(1<<0), born), b.And(b.in(1<<1), survives))
	plan := b.Plan(next)
	plan.Simpler, plan.Highest = &Plan{Tick: []*Program{following(b.rule.Base(), Operand{Kind: State})}}, 1
	return plan
}
