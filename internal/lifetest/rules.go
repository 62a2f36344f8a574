package lifetest

import (
	"encoding/base64"
	"fmt"
	"math/big"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Rule generates unbounded rules of every family. About a quarter are Conway's.
func Rule() *rapid.Generator[rule.Rule] { return rapid.Map(Spelling(), MustRule) }

// Spelling generates what Rule parses: spellings that Golly reads, most not canonical.
func Spelling() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		// Rapid's own draws favour small values, which would make most rules dull.
		s := speller{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "rule"), 1))}
		if rapid.IntRange(0, 5).Draw(t, "family") == 0 {
			return "B3/S23"
		}
		return s.rule()
	})
}

type speller struct{ *rand.Rand }

func (s speller) rule() string {
	states := 2
	if s.IntN(3) == 0 {
		states = []int{3, 4, 5, 8, 9, 17, 255, 256, 3 + s.IntN(254)}[s.IntN(9)]
	}
	b0 := states == 2 && s.IntN(3) == 0
	most, suffix, letters := 8, "", false
	switch s.IntN(12) {
	case 0, 1:
		most, suffix = 6, "H"
	case 2:
		most, suffix = 4, "V"
	case 3, 4, 5:
		letters = true
	case 6, 7:
		return s.table(states, b0)
	case 8:
		if states == 2 {
			return fmt.Sprint("W", 2*s.IntN(128))
		}
	}
	birth, survival := s.counts(1, most, letters), s.counts(0, most, letters)
	if b0 {
		birth = "0" + birth
	}
	if states > 2 {
		return fmt.Sprintf("%s/%s/%d%s", survival, birth, states, suffix)
	}
	return "B" + birth + "/S" + survival + suffix
}

func (s speller) counts(least, most int, letters bool) (text string) {
	for count := least; count <= most; count++ {
		if s.IntN(2) == 0 {
			continue
		}
		text += fmt.Sprint(count)
		if all := "ceaiknjqrytwz"[:[]int{0, 2, 6, 10, 13}[min(count, 8-count)]]; letters && all != "" {
			text += "-"[:s.IntN(2)]
			for _, i := range s.Perm(len(all))[:1+s.IntN(len(all)-1)] {
				text += all[i : i+1]
			}
		}
	}
	return text
}

func (s speller) table(states int, b0 bool) string {
	data := make([]byte, []int{64, 64, 16, 4}[s.IntN(4)])
	for i := range data {
		data[i] = byte(s.Uint32())
	}
	if data[0] &^= 0x80; b0 {
		data[0] |= 0x80
	}
	text := "MAP" + base64.RawStdEncoding.EncodeToString(data)
	if states > 2 {
		text += fmt.Sprint("/", states)
	}
	return text
}

// World is a rule, and a seed that lies inside its grid and has only its states.
type World struct {
	Spelling string
	Rule     rule.Rule
	Seed     quad.Tree
}

// GoString keeps the tree out of the report of a failure.
func (w World) GoString() string {
	x, y, width, height := w.Seed.Extent()
	return fmt.Sprintf("%s, %vx%v cells at (%v, %v)", w.Spelling, width, height, x, y)
}

// Unbounded generates worlds without bounds, with seeds of at most maxSide
// cells across near the origin.
func Unbounded(maxSide int) *rapid.Generator[World] {
	return rapid.Custom(func(t *rapid.T) World { return drawWorld(t, "", maxSide) })
}

// Bounded generates worlds on every kind of bounded grid, with sides of 1 to maxSide.
func Bounded(maxSide int) *rapid.Generator[World] {
	return rapid.Custom(func(t *rapid.T) World {
		s := speller{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "grid"), 2))}
		side := rapid.OneOf(rapid.IntRange(1, maxSide), rapid.Just(1+s.IntN(maxSide)), rapid.Just(maxSide-s.IntN(maxSide)))
		return drawWorld(t, s.grid(side.Draw(t, "grid width"), side.Draw(t, "grid height")), maxSide)
	})
}

func (s speller) grid(width, height int) string {
	forms := []string{
		":P%[1]d,%[2]d", ":P%[1]d,0", ":P0,%[2]d",
		":T%[1]d,%[2]d", ":T%[1]d", ":T%[1]d,0", ":T0,%[2]d", ":T%[1]d%+[3]d,%[2]d", ":T%[1]d,%[2]d%+[4]d",
		":K%[1]d*,%[2]d", ":K%[1]d,%[2]d*", ":K%[1]d*%+[3]d,%[2]d", ":K%[1]d,%[2]d*%+[4]d",
		":C%[1]d,%[2]d", ":C%[1]d", ":S%[1]d", ":S%[2]d",
	}
	return fmt.Sprintf(forms[s.IntN(len(forms))], width, height, s.IntN(4*width+1)-2*width, s.IntN(4*height+1)-2*height)
}

func drawWorld(t *rapid.T, suffix string, maxSide int) World {
	spelling := Spelling().Draw(t, "rule") + suffix
	r := MustRule(spelling)
	// span places the seed on one axis. Most seeds reach an edge, where the faults are.
	span := func(corner, side int64) (*big.Int, int) {
		if side == 0 {
			return big.NewInt(rapid.Int64Range(-300, 300).Draw(t, "start")), rapid.IntRange(1, maxSide).Draw(t, "length")
		}
		spare := rapid.Int64Range(0, side-1).Draw(t, "spare")
		before := rapid.SampledFrom([]int64{0, spare, spare / 2}).Draw(t, "before")
		return big.NewInt(corner + before), int(side - spare)
	}
	left, top := r.Grid().Corner()
	x, width := span(left, r.Grid().Width)
	y, height := span(top, r.Grid().Height)
	return World{spelling, r, drawSoup(t, width, height, r.States()).Translate(x, y)}
}
