package circuit

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// next runs a program on a single cell.
func next(p *Program, state uint8, around lifelike.Neighbourhood) (result uint8) {
	memory := map[Operand]uint8{}
	for bit := range 8 {
		memory[Operand{Kind: State, Index: bit}] = state >> bit & 1
	}
	total := around.Neighbours() + int(around&lifelike.Centre/lifelike.Centre)
	for bit := range CountBits {
		memory[Operand{Kind: Count, Index: bit}] = uint8(total >> bit & 1)
	}
	for i := range 9 {
		memory[Operand{Kind: Live, Index: i % 3, Down: i/3 - 1}] = uint8(around >> (8 - i) & 1)
	}
	if t := p.Tally; t != nil {
		cell, total := memory[centre], bits.OnesCount16(uint16(around&shapeCells[t.Shape]))
		live := (t.Always ^ t.IfLive*cell) >> (total % 8)
		if total >= 8 {
			live ^= t.Crowded >> (total - 8 + int(cell))
		}
		memory[p.Counted] = live & 1
	}
	apply := func(op Op, acc, operand uint8) uint8 {
		return [...]uint8{Load: operand, And: acc & operand, Or: acc | operand, Xor: acc ^ operand, Without: acc &^ operand, TakeFrom: operand &^ acc}[op]
	}
	var acc uint8
	var previous Instruction
	for _, in := range p.AfterCount {
		operand := memory[in.Operand]
		if previous.Op > Aside {
			operand = apply(previous.Op-Aside, memory[previous.Operand], operand)
		}
		if previous = in; in.Op == Store {
			memory[in.Operand] = acc
		} else if in.Op < Aside {
			acc = apply(in.Op, acc, operand)
		}
	}
	for bit := range 8 {
		result |= memory[Operand{Kind: State, Index: bit}] << bit
	}
	return result
}

func TestProgramsAreRightForEveryNeighbourhood(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	for i := range 90 {
		// A table of any density, on any subset of the cells.
		cells, density := lifelike.Neighbourhood(chance.Uint32()|chance.Uint32()), chance.Float64()
		random := lifelike.TableOf(func(n lifelike.Neighbourhood) bool { return n != 0 && chance.Float64() < density })
		table := lifelike.TableOf(func(n lifelike.Neighbourhood) bool { return random.Has(n & cells) })
		if i >= 30 { // one that only counts
			totals := chance.Uint32() &^ 1
			table = lifelike.TableOf(func(n lifelike.Neighbourhood) bool {
				return totals>>(2*bits.OnesCount16(uint16(n&shapeCells[i%3]))+int(n/lifelike.Centre&1))&1 != 0
			})
		}
		states := []int{2, 2, 3, 4, 5, 8, 200, 256}[chance.IntN(8)]
		p := Compile(lifelike.New(table, states), false)
		if p.Refiner != nil && i%2 == 0 {
			p = p.Refiner.Earn(1 << 20)
		}
		for n := range lifelike.Neighbourhood(lifelike.Neighbourhoods) {
			state := 1
			if n&lifelike.Centre == 0 {
				state = []int{0, 0, states - 1, chance.IntN(states)}[chance.IntN(4)]
				if state == 1 {
					state = 0
				}
			}
			want := (state + 1) % states
			if state <= 1 && table.Has(n) {
				want = 1
			} else if state == 0 {
				want = 0
			}
			if got := next(p, uint8(state), n); int(got) != want {
				t.Fatalf("table %x, %d states: state %d in %09b becomes %d, want %d", table, states, state, n, got, want)
			}
		}
	}
}

func TestWorkEarnsShorterPrograms(t *testing.T) {
	for _, name := range []string{"B3/S23-a4i", "B3-cnqy/S23-k4r", "2-a3/2e3/4"} {
		first := shortest(lifetest.LifeLike(lifetest.MustRule(name)), false)
		if p := first.Refiner.Earn(100); p != first {
			t.Errorf("%s: a few rows paid for a search", name)
		}
		if p := first.Refiner.Earn(1 << 23); p.time() >= first.time() || p.Temporaries > first.Temporaries {
			t.Errorf("%s: a time of %d with %d temporaries became %d with %d", name, first.time(), first.Temporaries, p.time(), p.Temporaries)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, name := range []string{"B36/S23", "B3678/S34678", "B3/S2-i34q", "B2/S34H", "345/2/4", "B2ce3aiy4jk5-n/S1c2-k3jqr4ar6i"} {
		b.Run(name, func(b *testing.B) {
			r := lifetest.LifeLike(lifetest.MustRule(name))
			var p *Program
			for b.Loop() {
				p = shortest(r, false)
			}
			b.ReportMetric(float64(p.Cost()), "instructions")
		})
	}
}
