package lifelike

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// shape is a choice of the neighbours that count.
type shape struct {
	suffix, name string
	cells        Neighbourhood
}

var (
	moore      = shape{"", "Moore", full &^ Centre}
	vonNeumann = shape{"V", "von Neumann", N | W | E | S}
	hexagonal  = shape{"H", "hexagonal", full &^ (Centre | NE | SW)}
)

// condition says when a cell is born, or when it survives: for each number of
// live neighbours, a bit for each of that number's letters.
type condition [9]uint16

// tableOf returns the rule that has these conditions.
func (s shape) tableOf(birth, survival *condition) Table {
	letter := letterTable()
	return TableOf(func(n Neighbourhood) bool {
		c := birth
		if n&Centre != 0 {
			c = survival
		}
		n &= s.cells
		return c[n.Neighbours()]>>letter[n]&1 != 0
	})
}

// parseCounts reads a B/S or Generations rule, in lower case and without spaces.
func parseCounts(text string) (table Table, states int, err error) {
	parts, s := cutShape(splitParts(text))
	states = 2
	at := slices.IndexFunc(parts, func(part string) bool { return label(part) == 'c' || label(part) == 'g' })
	if at < 0 && len(parts) == 3 {
		at = 2
	}
	if at >= 0 {
		if states, err = parseStates(parts[at]); err != nil {
			return Table{}, 0, err
		}
		parts = slices.Delete(parts, at, at+1)
	}
	born, survives, err := assign(parts)
	if err != nil {
		return Table{}, 0, err
	}
	birth, err := s.parseCondition(born)
	if err != nil {
		return Table{}, 0, err
	}
	survival, err := s.parseCondition(survives)
	return s.tableOf(&birth, &survival), states, err
}

// splitParts cuts a rule at its slashes, and before each letter that can only start a part.
func splitParts(text string) (parts []string) {
	start := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '/' || c == '_':
			parts, start = append(parts, text[start:i]), i+1
		case i > start && (c == 'b' || c == 's' || c == 'g'):
			parts, start = append(parts, text[start:i]), i
		}
	}
	return append(parts, text[start:])
}

// cutShape removes the H or V, which people write either side of the number of states.
func cutShape(parts []string) ([]string, shape) {
	for i := max(len(parts)-2, 0); i < len(parts); i++ {
		for _, s := range [...]shape{vonNeumann, hexagonal} {
			if part, found := strings.CutSuffix(parts[i], strings.ToLower(s.suffix)); found {
				parts[i] = part
				return parts, s
			}
		}
	}
	return parts, moore
}

// label returns the first byte of a part, or 0.
func label(part string) byte {
	if part == "" {
		return 0
	}
	return part[0]
}

// assign tells birth from survival. Without letters, survival comes first.
func assign(parts []string) (birth, survival string, err error) {
	if len(parts) == 1 && (label(parts[0]) == 'b' || label(parts[0]) == 's') {
		parts = append(parts, "")
	}
	switch {
	case len(parts) < 2:
		return "", "", errors.New("nothing tells birth from survival")
	case len(parts) > 2:
		return "", "", errors.New("it has more than three parts")
	}
	survival, birth = parts[0], parts[1]
	if letter := label(birth); letter == label(survival) && (letter == 'b' || letter == 's') {
		return "", "", fmt.Errorf("it has two %s parts", strings.ToUpper(birth[:1]))
	}
	if label(survival) == 'b' || label(birth) == 's' {
		birth, survival = survival, birth
	}
	return strings.TrimPrefix(birth, "b"), strings.TrimPrefix(survival, "s"), nil
}

// parseCondition reads numbers of neighbours, each with the letters that narrow it. Repeats add up.
func (s shape) parseCondition(text string) (c condition, err error) {
	for text != "" {
		if !isDigit(text[0]) {
			return c, fmt.Errorf("%q is not a number of neighbours", []rune(text)[0])
		}
		count := int(text[0] - '0')
		if most := s.cells.Neighbours(); count > most {
			return c, fmt.Errorf("it counts %d neighbours, but the %s neighbourhood has only %d", count, s.name, most)
		}
		end := len(text)
		if next := strings.IndexAny(text[1:], decimal); next >= 0 {
			end = 1 + next
		}
		if s != moore && end > 1 {
			return c, fmt.Errorf("letters are not supported on the %s neighbourhood", s.name)
		}
		set, err := parseLetters(count, text[1:end])
		if err != nil {
			return c, err
		}
		c[count] |= set
		text = text[end:]
	}
	return c, nil
}

// spellCounts returns the digits and letters of a rule, if it has such a spelling.
// Plain counts on any neighbourhood are preferred to letters.
func spellCounts(t *Table) (birth, survival, suffix string, ok bool) {
	for _, try := range [...]struct {
		shape
		letters bool
	}{{moore, false}, {vonNeumann, false}, {hexagonal, false}, {moore, true}} {
		if birth, survival, ok := try.spell(t, try.letters); ok {
			return birth, survival, try.suffix, true
		}
	}
	return "", "", "", false
}

// spell is spellCounts on one neighbourhood.
func (s shape) spell(t *Table, letters bool) (birth, survival string, ok bool) {
	born, survives := s.conditionOf(t, 0, letters), s.conditionOf(t, Centre, letters)
	return born.String(), survives.String(), s.tableOf(&born, &survives) == *t
}

// conditionOf returns the narrowest condition that holds all of t's neighbourhoods with this centre.
func (s shape) conditionOf(t *Table, centre Neighbourhood, letters bool) (c condition) {
	letter := letterTable()
	for n := range Neighbourhood(Neighbourhoods) {
		if n&^s.cells != 0 || !t.Has(n|centre) {
			continue
		}
		if count := n.Neighbours(); letters {
			c[count] |= 1 << letter[n]
		} else {
			c[count] = allLetters(count)
		}
	}
	return c
}

// String returns the digits in ascending order, each with its letters.
func (c *condition) String() string {
	var text strings.Builder
	for count, set := range c {
		if set != 0 {
			text.WriteString(decimal[count:count+1] + spellLetters(count, set))
		}
	}
	return text.String()
}
