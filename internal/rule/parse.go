package rule

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// Parse reads a rule: a name such as "HighLife", or the counts of live
// neighbours on which a cell is born and survives. Conway's may be spelled
// "B3/S23", "b3s23", "S23/B3" or "23/3"; without letters, survival comes first.
// Case and white space do not matter.
func Parse(s string) (Rule, error) {
	text := strings.ToUpper(strings.Join(strings.Fields(s), ""))
	if named := lookUp(text); named != "" {
		text = named
	}
	birth, survival, err := parseCounts(text)
	if err == nil && birth.has(0) {
		err = errors.New("birth on 0 neighbours (B0) is not supported")
	}
	if err != nil {
		return Rule{}, fmt.Errorf("rule %.100q: %w", s, err)
	}
	return Rule{changes: TableOf(func(n Neighbourhood) bool {
		if n&Centre != 0 {
			return survival.has(n.Neighbours())
		}
		return birth.has(n.Neighbours())
	}).xor(conway)}, nil
}

// counts is a set of numbers of neighbours, a bit for each.
type counts uint16

func (c counts) has(neighbours int) bool { return c>>neighbours&1 != 0 }

const wantForm = "write a rule as B3/S23, or give a name such as HighLife"

// parseCounts reads a rule in capitals and without spaces.
func parseCounts(text string) (birth, survival counts, err error) {
	switch {
	case text == "":
		return 0, 0, errors.New("it is empty; " + wantForm)
	case strings.Contains(text, ":"):
		return 0, 0, errors.New("bounded grids (the part after the colon) are not supported")
	case !strings.ContainsAny(text, "0123456789/") && strings.Trim(text, "BS") != "":
		return 0, 0, errors.New("no rule has this name; " + wantForm)
	case !strings.ContainsAny(text, "BS/") && strings.TrimFunc(text, unicode.IsDigit) == "":
		return 0, 0, errors.New("nothing tells birth from survival; " + wantForm)
	case strings.Count(text, "/") > 1:
		return 0, 0, errors.New("it has more than two parts; " + wantForm)
	}
	first, second := halves(text)
	if letter := label(first); letter != 0 && letter == label(second) {
		return 0, 0, fmt.Errorf("it has two %c parts; %s", letter, wantForm)
	}
	if label(first) != 'B' && label(second) != 'S' {
		first, second = second, first
	}
	if birth, err = parseDigits(strings.TrimPrefix(first, "B")); err != nil {
		return 0, 0, err
	}
	survival, err = parseDigits(strings.TrimPrefix(second, "S"))
	return birth, survival, err
}

// halves cuts a rule at its slash, or else before the letter that starts its second half.
func halves(text string) (first, second string) {
	if slash := strings.IndexAny(text, "/_"); slash >= 0 {
		return text[:slash], text[slash+1:]
	}
	if letter := strings.IndexAny(text[1:], "BS"); letter >= 0 {
		return text[:letter+1], text[letter+1:]
	}
	return text, ""
}

// label returns the B or S that starts a half, or 0.
func label(half string) byte {
	if half != "" && (half[0] == 'B' || half[0] == 'S') {
		return half[0]
	}
	return 0
}

func parseDigits(digits string) (c counts, err error) {
	for _, digit := range digits {
		switch {
		case digit == '9':
			return 0, errors.New("it counts 9 neighbours, but a cell has only 8")
		case digit < '0' || digit > '8':
			return 0, fmt.Errorf("%q is not a number of neighbours; %s", digit, wantForm)
		}
		c |= 1 << (digit - '0')
	}
	return c, nil
}

// String returns the canonical spelling.
func (r Rule) String() string {
	table := r.Table(false)
	digits := func(centre Neighbourhood) string {
		var text []byte
		var n Neighbourhood
		for count, next := range [...]Neighbourhood{0, NW, N, NE, W, E, SW, S, SE} {
			if n |= next; table.Has(n | centre) {
				text = append(text, byte('0'+count))
			}
		}
		return string(text)
	}
	return "B" + digits(0) + "/S" + digits(Centre)
}
