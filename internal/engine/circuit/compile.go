package circuit

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// recent spares a program that starts many games of one rule from compiling it for each.
var recent struct {
	sync.Mutex
	programs map[source]*Program
}

type source struct {
	rule lifelike.Rule
	odd  bool
}

// Compile returns the program for a tick from an even or an odd generation. The caller must not change it.
func Compile(r lifelike.Rule, odd bool) *Program {
	const kept = 16
	recent.Lock()
	defer recent.Unlock()
	p := recent.programs[source{r, odd}]
	if p == nil {
		if recent.programs == nil || len(recent.programs) == kept {
			recent.programs = map[source]*Program{}
		}
		p = shortest(r, odd)
		recent.programs[source{r, odd}] = p
	}
	return p
}

// shortest keeps the best of as many attempts as fit in about a millisecond.
// The attempts are seeded, so a rule always starts with the same program.
func shortest(r lifelike.Rule, odd bool) (best *Program) {
	chance, table := rand.New(rand.NewPCG(1, 1)), r.Table(odd)
	next := func(live literal) []literal { return []literal{live} }
	if r.States() > 2 {
		next = newAgeing(r, chance).after
	}
	if tally := tallyOf(table); tally != nil {
		if r.States() == 2 {
			return &Program{Tally: tally, Counted: Operand{Kind: State}}
		}
		p := assemble(next(literal{signal: &signal{op: Load, input: centre}}))
		p.Tally = tally
		return p
	}
	pool := inputPool(table).signals
	program := func(live *signal) *Program { return assemble(next(literal{signal: live})) }
	var output *signal
	for effort := 0; effort < 8000; {
		s := synthesiser{network{signals: slices.Clip(pool)}, chance}
		live := s.build(table, without(literal{negated: true}.table(), table)).signal
		effort += len(s.signals) * (1 + len(s.signals) - len(pool))
		if p := program(live); best == nil || p.time() < best.time() {
			best, output = p, live
		}
	}
	return refined(best, newRewirer(pool, output, chance), program)
}

// time is Cost with each store taken twice, which ranks the programs of one rule better.
func (p *Program) time() int {
	time := p.Cost()
	for _, in := range p.AfterCount {
		if in.Op == Store {
			time++
		}
	}
	return time
}

// Cost is the time of a generation, in instructions.
func (p *Program) Cost() int {
	const counting = 10
	cost := len(p.BeforeCount) + len(p.AfterCount)
	if p.Counts || p.Tally != nil {
		cost += counting
	}
	return cost
}

// centre is whether the cell itself is live.
var centre = Operand{Kind: Live, Index: 1}

// holding returns the neighbourhoods in which a cell is live.
func holding(cell lifelike.Neighbourhood) lifelike.Table {
	return lifelike.TableOf(func(n lifelike.Neighbourhood) bool { return n&cell != 0 })
}

// inputPool returns the signals that are worth starting from.
func inputPool(table lifelike.Table) network {
	var counted, summed network
	cell := counted.input(centre, holding(lifelike.Centre))
	summed.signals = append(summed.signals, cell.signal)
	for bit := range CountBits {
		counted.input(Operand{Kind: Count, Index: bit}, lifelike.TableOf(func(n lifelike.Neighbourhood) bool {
			return bits.OnesCount16(uint16(n))>>bit&1 != 0
		}))
	}
	var neighbours []literal
	for i := range 9 {
		bit := lifelike.NW >> i
		if bit != lifelike.Centre && table != lifelike.TableOf(func(n lifelike.Neighbourhood) bool { return table.Has(n ^ bit) }) {
			neighbour := summed.input(Operand{Kind: Live, Index: i % 3, Down: i/3 - 1}, holding(bit))
			neighbours = append(neighbours, neighbour)
			counted.signals = append(counted.signals, neighbour.signal)
		}
	}
	if len(neighbours) == 8 {
		return counted
	}
	summed.sum(neighbours...)
	return summed
}

// assemble turns the signals of the next state, by plane, into a program.
func assemble(next []literal) *Program {
	p := &Program{Counted: centre}
	p.AfterCount, p.Temporaries = emit(next)

	sides := false
	for _, in := range p.AfterCount {
		p.Counts = p.Counts || in.Operand.Kind == Count
		sides = sides || in.Operand.Kind == Live && in.Operand.Index != centre.Index
	}
	if len(next) == 1 && p.Counts { // the state plane itself will do for the live cells
		p.Counted = Operand{Kind: State}
		return p
	}
	p.BeforeCount = []Instruction{{Load, Operand{Kind: State}}}
	for higher := 1; higher < len(next); higher++ {
		p.BeforeCount = append(p.BeforeCount, Instruction{Without, Operand{Kind: State, Index: higher}})
	}
	p.BeforeCount = append(p.BeforeCount, Instruction{Store, centre})
	if sides && !p.Counts {
		p.BeforeCount = append(p.BeforeCount,
			Instruction{Op: FromWest}, Instruction{Store, Operand{Kind: Live, Index: 0}},
			Instruction{Load, centre},
			Instruction{Op: FromEast}, Instruction{Store, Operand{Kind: Live, Index: 2}})
	}
	return p
}
