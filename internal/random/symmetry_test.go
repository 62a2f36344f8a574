package random

import (
	"crypto/sha256"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

type cellSet = map[image.Point]bool

// plainSoup builds a soup from whole squares, as apgsearch does, and not from a group.
func plainSoup(id, name string) cellSet {
	width := 16
	if _, w, oblong := strings.Cut(name, "x"); oblong && name[0] != 'D' {
		width, _ = strconv.Atoi(w)
	}
	hash, a := sha256.Sum256([]byte(id)), cellSet{}
	for i := range 256 {
		if hash[i/8]<<(i%8)&0x80 != 0 {
			a[image.Pt(width-1-i%width, i/width)] = true
		}
	}
	m, n := 31, -1
	switch {
	case strings.HasSuffix(name, "1"):
		m, n = 30, 0
	case name == "C2_2" || name == "D4_+2":
		n = 0
	}
	moved := func(move func(x, y int) (int, int)) func(cellSet) cellSet {
		return func(s cellSet) cellSet {
			to := cellSet{}
			for p := range s {
				to[image.Pt(move(p.X, p.Y))] = true
			}
			return to
		}
	}
	transposed := moved(func(x, y int) (int, int) { return 15 - y, 15 - x })
	across := moved(func(x, y int) (int, int) { return m - x, y })
	over := moved(func(x, y int) (int, int) { return x, n - y })
	union := func(sets ...cellSet) cellSet {
		all := cellSet{}
		for _, s := range sets {
			maps.Copy(all, s)
		}
		return all
	}
	folded := func(s cellSet) cellSet {
		s = maps.Clone(s)
		maps.DeleteFunc(s, func(p image.Point, _ bool) bool { return p.X+p.Y > 15 })
		return union(s, transposed(s))
	}
	quarters := func(a, b cellSet) cellSet {
		return moved(func(x, y int) (int, int) { return x, y + 15 - n })(union(a, across(over(a)), across(b), over(b)))
	}
	switch name {
	case "D2_x":
		return folded(a)
	case "D2_+1", "D2_+2":
		return moved(func(x, y int) (int, int) { return x, y + 15 - n })(union(a, over(a)))
	case "C2_1", "C2_2", "C2_4":
		if name == "C2_2" && !strings.HasPrefix(id, "l_") {
			a = transposed(a)
		}
		return quarters(a, nil)
	case "D4_+1", "D4_+2", "D4_+4":
		return quarters(a, a)
	case "C4_1", "C4_4":
		return quarters(a, transposed(a))
	case "D4_x1", "D4_x4":
		return quarters(folded(a), folded(transposed(a)))
	case "D8_1", "D8_4":
		return quarters(folded(a), folded(a))
	}
	return a
}

func TestSoupsAreAsDefined(t *testing.T) {
	for _, s := range Symmetries() {
		for _, id := range []string{"", "k_test0", "k_test1", "l_test0", "é 7"} {
			cells, want := slices.Collect(s.Cells([]byte(id))), plainSoup(id, s.String())
			got := cellSet{}
			for _, p := range cells {
				got[p] = p.In(s.Frame())
			}
			if len(cells) != len(want) || !maps.Equal(got, want) {
				t.Errorf("%v, %q: other cells", s, id)
			}
		}
	}
}

func TestGroupIsExactlyWhatLeavesASoupAsItIs(t *testing.T) {
	for _, s := range Symmetries() {
		cells := plainSoup("k_test0", s.String())
		for o := range geometry.Orientations {
			same := true
			for p := range cells {
				doubled := o.Apply(p.Mul(2).Sub(s.Centre())).Add(s.Centre())
				same = same && doubled == s.Image(o, p).Mul(2) && cells[s.Image(o, p)]
			}
			if same != s.Group().Has(o) {
				t.Errorf("%v: orientation %d leaves it as it is: %v", s, o, same)
			}
		}
	}
}

func TestSymmetryNames(t *testing.T) {
	for _, s := range Symmetries() {
		if got, err := ParseSymmetry(strings.ToLower(s.String())); got != s || err != nil {
			t.Errorf("%v: got %v, %v", s, got, err)
		}
	}
	for _, name := range []string{"", "D8", "C6", "D2_1", "C1 "} {
		if _, err := ParseSymmetry(name); err == nil || !strings.Contains(err.Error(), "D4_+2") {
			t.Errorf("%q: got %v, want a list of the names", name, err)
		}
	}
}
