package kernel

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

var sampleRules = []string{
	"B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B/S", "B/S012345678", "B1357/S1357", "B12345678/S012345678", "B8/S0",
	"B3/S2-i34q", "B2/S34H", "B13/S012V", "B03/S23", "B0123478/S34678", "W110", "/2/3", "345/2/4", "23/3/7", "2-a3/2e3/256",
	"MAPHX8kLmQpZ3vTa9WcYe5RuI0oN4bSgD7fJ1hK2lM6nP8qA3rB5sC9tE0uF4vG7wH1xI6yJ2zK8aL3bM5cN9dO0A",
}

func mustParse(t testing.TB, s string) rule.Rule {
	t.Helper()
	r, err := rule.Parse(s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

type square [Size][Size]uint8

func randomSquare(chance *rand.Rand, states int) (s square) {
	for y := range s {
		for x := range s[y] {
			// The density runs from none to all, so that every neighbourhood occurs.
			if chance.IntN(Size) < x {
				s[y][x] = 1
			} else if chance.IntN(4) == 0 {
				s[y][x] = uint8(chance.IntN(states))
			}
		}
	}
	return s
}

func (s *square) next(r rule.Rule, odd bool) (next square) {
	local, isLocal := rule.As[rule.Local](r)
	for y := 1; y < Size-1; y++ {
		for x := 1; x < Size-1; x++ {
			var around lifelike.Neighbourhood
			var states [9]uint8
			for i := range states {
				if states[i] = s[y+i/3-1][x+i%3-1]; states[i] == 1 {
					around |= lifelike.NW >> i
				}
			}
			if isLocal {
				next[y][x] = local.Next(&states)
			} else {
				next[y][x] = lifetest.LifeLike(r).Next(s[y][x], around, odd)
			}
		}
	}
	return next
}

// checkLevel compares one run of a level with the rule applied a cell at a time.
func checkLevel(t *testing.T, l *level, r rule.Rule, chance *rand.Rand) {
	t.Helper()
	checkSquares(t, l, r, chance, func() square { return randomSquare(chance, r.States()) })
}

func checkSquares(t rapid.TB, l *level, r rule.Rule, chance *rand.Rand, draw func() square) {
	t.Helper()
	checkStepper(t, newStepper(r, l), chance, draw)
}

func checkStepper(t rapid.TB, s *Stepper, chance *rand.Rand, draw func() square) {
	t.Helper()
	l, r := s.level, s.kernel.rule
	clear(s.windows)
	margin := 4 + 4*chance.IntN(7)
	generations, odd := 1+chance.IntN(margin)*chance.IntN(2), chance.IntN(2) == 1
	squares := make([]square, 1+chance.IntN(l.lanes))
	for lane := range squares {
		squares[lane] = draw()
		for p := range r.Planes() {
			for y, row := range &squares[lane] {
				for x, state := range row {
					s.Window(lane, p)[y] |= uint64(state>>p&1) << x
				}
			}
		}
	}
	s.Run(len(squares), generations, margin, odd)
	for lane, want := range squares {
		for g := range generations {
			want = want.next(r, odd != (g%2 == 1))
		}
		for y := margin; y < Size-margin; y++ {
			for x := generations; x < Size-generations; x++ {
				var got uint8
				for p := range r.Planes() {
					got |= uint8(s.Window(lane, p)[y]>>x&1) << p
				}
				if got != want[y][x] {
					t.Fatalf("%s, %v, lane %d, %d generations: cell (%d,%d) is %d, want %d",
						l.name, r, lane, generations, x, y, got, want[y][x])
				}
			}
		}
	}
}

func checkSampleRules(t *testing.T, l *level, runs int) {
	chance := rand.New(rand.NewPCG(1, 2))
	for _, name := range sampleRules {
		for range runs {
			checkLevel(t, l, mustParse(t, name), chance)
		}
	}
}

func TestEveryLevelFollowsTheRule(t *testing.T) {
	for _, l := range levels() {
		checkSampleRules(t, l, 8)
		checkEveryPiece(t, l)
	}
}

// checkEveryPiece gives each table of a tally every value, in every shape.
func checkEveryPiece(t *testing.T, l *level) {
	const edge = Size/2 - 3
	chance := rand.New(rand.NewPCG(1, 2))
	cells, block := randomSquare(chance, 2), make([]uint64, Size*l.lanes)
	for i := range 3 * 128 {
		shape, ifLive, always, crowded := circuit.Shape(i/128), i%128, i*37%128, i/3%8
		for y, row := range &cells {
			block[y*l.lanes] = 0
			for x, state := range row {
				block[y*l.lanes] |= uint64(state) << x
			}
		}
		if shape != circuit.Square {
			crowded = 0
		}
		l.tally(block, edge, edge, int(shape), ifLive, always, crowded)
		for y := edge; y < Size-edge; y++ {
			for x := 1; x < Size-1; x++ {
				cell, total := int(cells[y][x]), 0
				for place, counts := range [...]string{"#########", "##.###.##", ".#.###.#."}[shape] {
					if counts == '#' {
						total += int(cells[y+place/3-1][x+place%3-1])
					}
				}
				want := 2 * (always ^ ifLive*cell) >> (total % 8)
				if total >= 8 {
					want ^= crowded >> (total - 8 + cell)
				}
				if got := int(block[y*l.lanes] >> x & 1); got != want&1 {
					t.Fatalf("%s, shape %d, tables %07b %07b %03b: cell %d with a total of %d becomes %d", l.name, shape, ifLive, always, crowded, cell, total, got)
				}
			}
		}
	}
}

func TestRefinedProgramsFollowTheRule(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"B3-cnqy/S23-k4r", "B02-a3k/S1e2-i4w", "2-a3k/2e3-q/4"} {
		for _, l := range levels() {
			r := mustParse(t, name)
			s := newStepper(r, l)
			for range 12 {
				s.rowsRun = [2]int{instalment, instalment}
				checkStepper(t, s, chance, func() square { return randomSquare(chance, r.States()) })
			}
			if s.kernel.plans[0].refined.Load() == nil || s.kernel.plans[1].refined.Load() == nil {
				t.Errorf("%s, %s: the first program is still in use", l.name, name)
			}
		}
	}
}

func TestLifeCPUCapsTheLevel(t *testing.T) {
	names := Levels()
	for _, name := range names {
		t.Setenv("LIFE_CPU", name)
		if l, err := chooseLevel(); err != nil || l.name != name {
			t.Errorf("LIFE_CPU=%s: got %v, %v", name, l, err)
		}
	}
	for _, name := range []string{"", "AVX512"} {
		t.Setenv("LIFE_CPU", name)
		if l, err := chooseLevel(); err != nil || l.name != names[len(names)-1] {
			t.Errorf("LIFE_CPU=%s: got %v, %v; want the last of %v", name, l, err, names)
		}
	}
	t.Setenv("LIFE_CPU", "sse")
	if _, err := chooseLevel(); err == nil {
		t.Error("LIFE_CPU=sse was accepted")
	}
}

func BenchmarkRun(b *testing.B) {
	for _, l := range levels() {
		for _, name := range []string{"B3/S23", "B36/S23", "B3678/S34678", "B2/S34H", "345/2/4", "B3/S2-i34q", "B3-cnqy/S23-k4r"} {
			b.Run(l.name+"/"+name, func(b *testing.B) {
				s := newStepper(mustParse(b, name), l)
				for b.Loop() {
					s.Run(l.lanes, Halo, Halo, false)
				}
				b.ReportMetric(float64(b.N*l.lanes*Halo*CoreSize*CoreSize)/float64(b.Elapsed().Nanoseconds()), "Gcells/s")
			})
		}
	}
}

func newStepper(r rule.Rule, l *level) *Stepper {
	k, err := compile(r, l)
	if err != nil {
		panic(err)
	}
	return k.NewStepper()
}
