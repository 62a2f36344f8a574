package circuit

import (
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Signal is a bit of each cell. The zero value is false everywhere.
type Signal struct{ literal }

// Not returns the opposite, which costs nothing.
func (s Signal) Not() Signal { return Signal{s.not()} }

// Builder makes the Plan of any rule of range 1, gate by gate.
//
// Signals come in two rounds. Those of the first depend on a cell's own state
// alone: In, and gates on what that returns. At, Any and Follow take such a
// signal, and show it to the neighbours. What they return goes only to gates and to Plan.
type Builder struct {
	gates  network
	own    synthesiser // holds only functions of the cell's state, which stands in for a neighbourhood
	states int

	shown   map[*signal]Operand
	inputs  map[Operand]Signal
	shares  []assignment
	follows []*Program
}

// NewBuilder starts the plan of a rule with so many states.
func NewBuilder(states int) *Builder {
	b := &Builder{states: states, shown: map[*signal]Operand{}, inputs: map[Operand]Signal{}}
	b.gates.made, b.own.chance = map[wiring]*signal{}, rand.New(rand.NewPCG(1, 1))
	for p := range bits.Len(uint(states - 1)) {
		b.own.input(Operand{Kind: State, Index: p}, holding(1<<p))
	}
	return b
}

// In is set where the cell's state is one of some.
func (b *Builder) In(some func(state uint8) bool) Signal {
	possible := lifelike.TableOf(func(n lifelike.Neighbourhood) bool { return int(n) < b.states })
	on := lifelike.TableOf(func(n lifelike.Neighbourhood) bool { return int(n) < b.states && some(uint8(n)) })
	return Signal{b.own.build(on, without(possible, on))}
}

// And is set where all the terms are.
func (b *Builder) And(terms ...Signal) Signal {
	all := literal{negated: true}
	for _, term := range terms {
		all = b.gates.and(all, term.literal)
	}
	return Signal{all}
}

// Or is set where any of the terms is.
func (b *Builder) Or(terms ...Signal) (some Signal) {
	for _, term := range terms {
		some.literal = b.gates.or(some.literal, term.literal)
	}
	return some
}

// Xor is set where two signals differ.
func (b *Builder) Xor(x, y Signal) Signal { return Signal{b.gates.xor(x.literal, y.literal)} }

// At is the signal of the neighbour at an offset, of at most 1 each way.
func (b *Builder) At(s Signal, offset image.Point) Signal {
	return b.across(b.down(s, offset.Y), offset.X)
}

// Any is set where the signal is set in any of some cells of the 3x3 square.
func (b *Builder) Any(s Signal, cells lifelike.Neighbourhood) (some Signal) {
	for _, x := range [...]int{-1, 0, 1} {
		var column Signal // columns that are alike share their gates
		for _, y := range [...]int{0, -1, 1} {
			if cells&lifelike.At(image.Pt(x, y)) != 0 {
				column = b.Or(column, b.down(s, y))
			}
		}
		some = b.Or(some, b.across(column, x))
	}
	return some
}

// Follow is what a tick of a rule makes of a signal that is clear in empty space.
// The rule has two states, and is the same in odd and even generations.
func (b *Builder) Follow(r lifelike.Rule, s Signal) Signal {
	plane := b.share(s.signal)
	b.follows = append(b.follows, following(r, plane))
	return b.input(plane)
}

// Plan ends the work, given each bit of the next state. Empty space must stay empty.
func (b *Builder) Plan(next []Signal) *Plan {
	outputs := make([]literal, len(next))
	for p, s := range next {
		if outputs[p] = s.literal; s.negated {
			panic("circuit: the rule fills empty space")
		}
	}
	last := new(Program)
	last.AfterCount, last.Temporaries = emit(outputs)
	return &Plan{Tick: slices.Concat([]*Program{before(b.shares...)}, b.follows, []*Program{last}), Shared: len(b.shares)}
}

func (b *Builder) input(o Operand) Signal {
	if _, known := b.inputs[o]; !known {
		b.inputs[o] = Signal{b.gates.input(o, lifelike.Table{})}
	}
	return b.inputs[o]
}

func (b *Builder) share(s *signal) Operand {
	plane := Operand{Kind: Shared, Index: len(b.shares)}
	b.shares = append(b.shares, assignment{plane, s})
	return plane
}

func (b *Builder) down(s Signal, rows int) Signal {
	if s.signal == nil {
		return s
	}
	plane, known := b.shown[s.signal]
	if !known {
		plane = b.share(s.signal)
		b.shown[s.signal] = plane
	}
	plane.Down = rows
	return Signal{literal{b.input(plane).signal, s.negated}}
}

func (b *Builder) across(s Signal, columns int) Signal {
	if s.signal != nil && columns != 0 {
		s.signal = b.gates.gate([...]Op{FromWest, 2: FromEast}[1+columns], s.signal, nil).signal
	}
	return s
}

// before returns a program that makes assignments in the rows that a generation reads.
func before(all ...assignment) *Program {
	p := new(Program)
	p.BeforeCount, p.Temporaries = emitAll(all)
	return p
}

// after returns a program that makes assignments in the rows that a generation writes.
func after(all ...assignment) *Program {
	p := new(Program)
	p.AfterCount, p.Temporaries = emitAll(all)
	return p
}

// following returns a program that ticks one plane by a rule of two states.
func following(r lifelike.Rule, plane Operand) *Program {
	p := *Compile(r, false)
	p.Refiner = nil
	p.BeforeCount, p.AfterCount = slices.Clone(p.BeforeCount), slices.Clone(p.AfterCount)
	for _, code := range [...][]Instruction{p.BeforeCount, p.AfterCount} {
		for i, in := range code {
			if in.Operand.Kind == State {
				code[i].Operand = plane
			}
		}
	}
	if p.Counted.Kind == State {
		p.Counted = plane
	}
	return &p
}
