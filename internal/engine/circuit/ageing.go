package circuit

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// ageing is the circuit that gives the next state, as the rule's After does.
//
// That is a function of the state's bits and of whether the table holds the
// cell: nine inputs at most. So it is synthesised as a table is, with those
// inputs standing in for the cells of a neighbourhood.
type ageing struct {
	inTable *signal
	next    []literal // by plane
}

func newAgeing(r lifelike.Rule, chance *rand.Rand) (best ageing) {
	const attempts = 6          // more seldom save an instruction, and 256 states take 2 ms for each
	const inTable = lifelike.NW // the state is in the bits below
	var inputs network
	var next [][2]lifelike.Table // where each plane must be set, and clear
	possible := lifelike.TableOf(func(n lifelike.Neighbourhood) bool { return int(n&^inTable) < r.States() })
	for p := range bits.Len(uint(r.States() - 1)) {
		inputs.input(Operand{Kind: State, Index: p}, holding(1<<p))
		set := lifelike.TableOf(func(n lifelike.Neighbourhood) bool { return r.After(uint8(n), n&inTable != 0)>>p&1 != 0 })
		next = append(next, [2]lifelike.Table{both(possible, set), without(possible, set)})
	}
	best.inTable = inputs.input(centre, holding(inTable)).signal
	shortest := 0
	for attempt := range attempts {
		s := synthesiser{network{signals: slices.Clip(inputs.signals)}, chance}
		var outputs []literal
		for _, plane := range next {
			outputs = append(outputs, s.build(plane[0], plane[1]))
		}
		if code, _ := emit(outputs); attempt == 0 || len(code) < shortest {
			best.next, shortest = outputs, len(code)
		}
	}
	return best
}

// after returns the bits of the next state, given the signal of the table. They are valid until the next call.
func (a ageing) after(table literal) []literal {
	*a.inTable = *table.signal
	return a.next
}
