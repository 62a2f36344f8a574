package lifetest

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// RangedShapes has the letter of every neighbourhood of Larger than Life and HROT.
const RangedShapes = "MNC2BD+X*#HA3LG@W"

// Ranged generates soups under Larger than Life and HROT rules of the given shapes,
// at any Offset on the unbounded board, or anywhere on a plane or a torus.
func Ranged(shapes string, maxRange, maxSide int) *rapid.Generator[World] {
	return rapid.Custom(func(t *rapid.T) World {
		s := speller{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "rule"), 2))}
		r := s.ranged(shapes[s.IntN(len(shapes))], 1+s.IntN(maxRange))
		width, height := 1+s.IntN(maxSide), 1+s.IntN(maxSide)
		x, y := Offset().Draw(t, "x"), Offset().Draw(t, "y")
		if topology := rule.Topology(s.IntN(3)); topology != rule.Unbounded {
			spare := func() int { return s.IntN(2) * s.IntN(maxSide) }
			r = r.On(rule.Grid{Topology: topology, Width: int64(width + spare()), Height: int64(height + spare())})
			left, top := r.Grid().Corner()
			x = big.NewInt(left + s.Int64N(2)*(r.Grid().Width-int64(width)))
			y = big.NewInt(top + s.Int64N(2)*(r.Grid().Height-int64(height)))
		}
		soup := soupOf(width, height, r.States(), 0.2+0.6*s.Float64(), s.Uint64())
		return World{Spelling: r.String(), Rule: r, Seed: soup.Translate(x, y)}
	})
}

// ranged returns a rule whose counts are those that a soup has.
func (s speller) ranged(shape byte, r int) rule.Rule {
	for {
		states := []int{2, 2, 2, 3, 4, 5, 256, 3 + s.IntN(254)}[s.IntN(8)]
		neighbourhood, worth := s.neighbourhood(shape, r, states)
		empty, _ := rule.As[ranged.Rule](MustRule(fmt.Sprintf("R%d,C%d,S,B,N%s", r, states, neighbourhood)))
		positive, negative := empty.Definition().Totals()
		most := max(positive+negative/2, 0) * worth
		span := func(between string, width int) string {
			low := s.IntN(most/2 + 1)
			if s.IntN(8) == 0 {
				low = 0
			}
			return fmt.Sprint(low, between, []int{low + s.IntN(width+1), most}[s.IntN(8)/7])
		}
		list := func() string {
			spans := make([]string, []int{0, 1, 2, 3, 5, 400}[s.IntN(6)])
			for i := range spans {
				spans[i] = span("-", most/3/len(spans))
				if low, _, _ := strings.Cut(spans[i], "-"); len(spans) > 5 {
					spans[i] = low
				}
			}
			return strings.Join(spans, ",")
		}
		counts := fmt.Sprintf("M%d,S%s,B%s", s.IntN(2), span("..", most/2), span("..", most/3))
		if s.IntN(2) == 0 {
			counts = "S" + list() + ",B" + list()
		}
		// Some draws are no rule, such as B0 with three states.
		if drawn, err := rule.Parse(fmt.Sprintf("R%d,C%d,%s,N%s", r, states, counts, neighbourhood)); err == nil {
			return drawn
		}
	}
}

// neighbourhood returns what follows N, and the most that a state is worth.
func (s speller) neighbourhood(shape byte, r, states int) (text string, worth int) {
	digits := func(n int, from string) string {
		hex := make([]byte, n)
		for i := range hex {
			hex[i] = from[s.IntN(len(from))]
		}
		return string(hex)
	}
	const hex = "0123456789ABCDEF"
	tiling, places := []string{"", "", "H", "L"}[s.IntN(4)], (2*r+1)*(2*r+1)
	switch shape {
	case '@':
		return "@" + digits(places/4, []string{hex, "FFFFFFF7", "00018"}[s.IntN(3)]) + tiling, 1
	case 'W':
		text, worth = "W"+digits(places*(1+s.IntN(2)), []string{hex, "01234567", "0246", "11111119"}[s.IntN(4)]), 1
		if s.IntN(2) == 0 {
			text, worth = text+","+digits(1, "0012")+"3"+digits(states-2, "0123"), 3
		}
		return text + tiling, worth
	}
	return string(shape), 1
}
