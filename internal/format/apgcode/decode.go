// Package apgcode reads and writes the names that apgsearch and Catagolue give to objects.
//
// A code such as xq4_153 is a prefix, which says what the object does, and its
// cells in the extended Wechsler format. That cuts the bounding box into strips
// of five rows. Each column of a strip is a base-32 digit whose lowest bit is
// the top cell; w, x and y abbreviate empty columns, and z starts the next strip.
package apgcode

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife/internal/quad"
)

const (
	digits      = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
	shortestY   = 4                           // empty columns in y0
	longestY    = shortestY + len(digits) - 1 // and in yz
)

// cellless lists the kinds of code that only classify.
var cellless = []struct {
	prefix   string
	numbered bool // a digit follows the prefix
	names    string
}{
	{"yl", true, "a pattern that grows linearly"},
	{"zz_", false, "a kind of growth"},
	{"ov_s", true, "an oversized still life"},
	{"ov_p", true, "an oversized oscillator"},
	{"ov_q", true, "an oversized spaceship"},
	{"methuselah_", true, "a class of long-lived soups"},
	{"messless_", true, "a class of soups that die out"},
	{"megasized_", true, "a class of soups that leave much ash"},
}

// Looks reports whether s has the shape of an apgcode, in any letter case.
// That includes the kinds that hold no cells, which Decode refuses.
func Looks(s string) bool {
	s = strings.ToLower(s)
	if strings.Trim(s, digits+"_") != "" {
		return false
	}
	_, _, ok := split(s)
	return ok || classOf(s) != ""
}

// classOf says what a code without cells stands for, or returns "".
func classOf(code string) string {
	if code == "pathological" {
		return "an object that a search could not classify"
	}
	for _, kind := range cellless {
		rest, ok := strings.CutPrefix(code, kind.prefix)
		if ok && rest != "" && strings.Contains(code, "_") && (!kind.numbered || isNumber(rest[:1])) {
			return kind.names
		}
	}
	return ""
}

// split parts a code that has cells at its first underscore.
func split(code string) (prefix, body string, ok bool) {
	prefix, body, ok = strings.Cut(code, "_")
	ok = ok && len(prefix) > 2 && prefix[0] == 'x' && strings.Contains("spq", prefix[1:2]) && isNumber(prefix[2:])
	return prefix, body, ok
}

func isNumber(s string) bool { return strings.Trim(s, digits[:10]) == "" }

// Decode returns the cells of an apgcode, with the first column of its first strip at (0, 0).
func Decode(code string) (quad.Tree, error) {
	code = strings.ToLower(code)
	if class := classOf(code); class != "" {
		return quad.Tree{}, fmt.Errorf("this apgcode names %s, and holds no cells; only xs, xp and xq codes do", class)
	}
	prefix, body, ok := split(code)
	switch {
	case !ok:
		return quad.Tree{}, errors.New("an apgcode starts with xs, xp or xq, a number and an underscore, as in xq4_153")
	case body == "":
		return quad.Tree{}, errors.New("the apgcode ends before its cells")
	case strings.Contains(body, "_"):
		return quad.Tree{}, errors.New("a second underscore marks an apgcode with more than two states, which cannot be read; use its RLE")
	}
	tree, err := decodeStrips(body)
	if err != nil {
		return quad.Tree{}, err
	}
	// A still life states its population, which shows up a code that was cut short or mistyped.
	if population := tree.Population().Int64(); prefix[1] == 's' {
		if stated, err := strconv.ParseInt(prefix[2:], 10, 64); err != nil || stated != population {
			return quad.Tree{}, fmt.Errorf("the apgcode starts with %.24s but holds %d cells; check that it was copied whole", prefix, population)
		}
	}
	return tree, nil
}

func decodeStrips(body string) (quad.Tree, error) {
	var cells quad.Builder
	var x, y int64
	afterY := false
	for _, c := range body {
		value := strings.IndexRune(digits, c)
		switch {
		case value < 0:
			return quad.Tree{}, fmt.Errorf("%q cannot be part of an apgcode", c)
		case afterY:
			x, afterY = x+int64(shortestY+value), false
		case c == 'w':
			x += 2
		case c == 'x':
			x += 3
		case c == 'y':
			afterY = true
		case c == 'z':
			x, y = 0, y+stripHeight
		default:
			for row := range int64(stripHeight) {
				if value>>row&1 != 0 {
					cells.Set(x, y+row, 1)
				}
			}
			x++
		}
	}
	if afterY {
		return quad.Tree{}, errors.New("the apgcode ends in a y, which needs a length after it; check that it was copied whole")
	}
	return cells.Tree(), nil
}
