package field

import (
	"image"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/random"
)

var rules = []string{"Life", "B36/S23", "B38/S238", "B3/S2-i34q", "B368/S245", "B2/S34H"}

func soup(s random.Symmetry, number int) (cells ash.Shape) {
	for p := range s.Cells([]byte("field" + strconv.Itoa(number))) {
		cells = append(cells, ash.Cell{Point: p, State: 1})
	}
	cells.Sort()
	return cells
}

// cellsAt returns the cells of some parts, so many ticks after the outcome.
func cellsAt(r *ash.Resolver, parts []Part, ticks int) (cells ash.Shape) {
	for _, part := range parts {
		cells = r.AppendCells(cells, part.Placed, ticks)
	}
	cells.Sort()
	return cells
}

// The oracle ticks a plain list of all the cells, and package sparse tests that against sweep.
func TestPartsAreThePatternAtEveryLevelAndSymmetry(t *testing.T) {
	count := 12
	if testing.Short() {
		count = 2
	}
	turn, levels, settled := 0, kernel.Levels(), 0
	for _, s := range random.Symmetries() {
		for _, spelling := range []string{"Life", rules[1+turn%(len(rules)-1)]} {
			turn++
			t.Setenv("LIFE_CPU", levels[turn/2%len(levels)])
			r := lifetest.MustRule(spelling)
			p, err := NewPool(r, 3, s.Group(), s.Centre())
			if err != nil {
				t.Fatal(err)
			}
			oracle, number := ash.NewResolver(lifetest.LifeLike(r)), 0
			next := func() (int64, ash.Shape, bool) {
				number++
				return int64(number), soup(s, number), number <= count
			}
			err = p.Run(t.Context(), next, func(o Outcome) error {
				if !o.Settled || o.Ticks > 1000 {
					return nil
				}
				settled++
				var want ash.Shape
				for _, want = range oracle.Phases(soup(s, int(o.Number)), o.Ticks+1) {
				}
				got, population := cellsAt(oracle, o.Parts, 0), 0
				for _, part := range o.Parts {
					population += part.Populations[0] * int(part.Copies)
				}
				for _, c := range got {
					for orientation := range geometry.Orientations {
						if (s.Group() & r.Symmetries()).Has(orientation) {
							got = append(got, ash.Cell{Point: s.Image(orientation, c.Point), State: 1})
						}
					}
				}
				if got.Sort(); !slices.Equal(slices.Compact(got), want) || population != len(want) {
					t.Errorf("%s, %v soup %d: other cells; the parts count %d of %d", spelling, s, o.Number, population, len(want))
				}
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	if settled < count*turn/3 {
		t.Errorf("only %d soups were compared", settled)
	}
}

func TestLifespanIsTheLastDifferenceFromTheParts(t *testing.T) {
	count := 400
	if testing.Short() {
		count = 30
	}
	source, compared := rand.New(rand.NewPCG(1, 0)), 0
	for number := range count {
		r, seed := lifetest.MustRule(rules[max(number%12-6, 0)]), soup(random.C1, number)
		if number%2 == 1 { // a glider that hits, grazes or misses a small heap, after a flight in which it is lifted
			seed = seed[:source.IntN(12)]
			from := image.Pt(-40-source.IntN(100), 0)
			from = from.Add(image.Pt(source.IntN(24)-4, from.X))
			for _, p := range []image.Point{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
				seed = append(seed, ash.Cell{Point: p.Add(from), State: 1})
			}
			seed.Sort()
		}
		o, err := Settle(t.Context(), r, seed)
		if err != nil {
			t.Fatal(err)
		} else if !o.Settled || o.Ticks > 1500 {
			continue
		}
		compared++
		oracle, want := ash.NewResolver(lifetest.LifeLike(r)), 0
		for tick, cells := range oracle.Phases(seed, o.Ticks+100) {
			if !slices.Equal(cells, cellsAt(oracle, o.Parts, tick-o.Ticks)) {
				want = tick + 1
			}
		}
		if o.Lifespan != want {
			t.Errorf("%v, seed %d: the lifespan is %d, want %d", r, number, o.Lifespan, want)
		}
	}
	if compared < count/2 {
		t.Errorf("only %d seeds were compared", compared)
	}
}

func TestEveryCellHasAnImageInTheDomain(t *testing.T) {
	for _, kind := range random.Symmetries() {
		// A rule may keep only a part of the group.
		for _, kept := range []geometry.OrientationSet{0xFF, 0b11, 0b101, 0b1001, 0b10001, 0b10000001, 0b1111, 0b10011001, 0b1101001} {
			if testing.Short() && kept != 0xFF {
				continue
			}
			centre := origin.Mul(2).Sub(image.Pt(kind.Centre().X%2, kind.Centre().Y%2))
			s := newSymmetry(kind.Group()&kept, centre)
			for y := -40; y < 40; y++ {
				for x := -40; x < 40; x++ {
					if !slices.ContainsFunc(s.all, func(m mapping) bool {
						p := m.cell(origin.Add(image.Pt(x, y)))
						return s.domain.has(p.X/blockSide, p.Y/blockSide)
					}) {
						t.Fatalf("%v within %08b: (%d, %d) has none", kind, kept, x, y)
					}
				}
			}
		}
	}
}

func TestWhatNeverSettlesIsGivenUp(t *testing.T) {
	for _, spelling := range []string{"B2/S", "B1/S1", "B34/S34"} {
		if o, err := Settle(t.Context(), lifetest.MustRule(spelling), soup(random.C1, 0)); err != nil || o.Settled {
			t.Errorf("%s: got %+v, %v", spelling, o, err)
		}
	}
}

func TestAFullFieldIsGivenUpBeforeItsCellsAreListed(t *testing.T) {
	for _, s := range []random.Symmetry{random.C1, random.Symmetries()[1]} {
		p, err := NewPool(lifetest.MustRule("B3/S12345"), 1, s.Group(), s.Centre())
		if err != nil {
			t.Fatal(err)
		}
		given := 0
		next := func() (int64, ash.Shape, bool) {
			given++
			return 0, soup(s, 0), given == 1
		}
		err = p.Run(t.Context(), next, func(o Outcome) error {
			if o.Settled || cap(p.shape) > 2*mostCells {
				t.Errorf("%v: settled is %v, with a list of %d cells", s, o.Settled, cap(p.shape))
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
