package lifelike

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// maxStates is the number of states that a byte holds.
const maxStates = 256

// SpellingError says that a text only starts like a rule of this family, and may be meant as something else.
type SpellingError struct{ error }

// Spells reports whether a text, without spaces, is for Parse to read or to refuse.
func Spells(text string) bool { return startsMap(text) || isWolfram(text) || HasCounts(text) }

// Parse reads a text that Spells has taken.
func Parse(text string) (Rule, error) {
	table, states, err := parseTable(text)
	switch {
	case err != nil:
		return Rule{}, err
	case states > 2 && table.Has(0):
		return Rule{}, errors.New("a Generations rule cannot have birth on 0 neighbours (B0)")
	}
	return New(table, states), nil
}

func parseTable(text string) (table Table, states int, err error) {
	switch {
	case startsMap(text):
		return parseMap(text[len("map"):])
	case isWolfram(text):
		table, err = parseWolfram(text[1:])
		return table, 2, err
	case lostSlash(text):
		err = errors.New("its C could be a letter or the number of states; write the letter as c, or the states as in B2/S345/C4")
	default:
		table, states, err = parseCounts(strings.ToLower(text))
	}
	if err != nil {
		return Table{}, 0, SpellingError{err}
	}
	return table, states, nil
}

func startsMap(text string) bool {
	return len(text) >= len("map") && strings.EqualFold(text[:len("map")], "map") && (strings.HasPrefix(text, "MAP") || isMap(text))
}

func isWolfram(text string) bool {
	return text != "" && (text[0] == 'w' || text[0] == 'W') && isNumber(text[1:])
}

// HasCounts reports whether text starts as a rule of neighbour counts does.
func HasCounts(text string) bool {
	text = strings.ToLower(text)
	rest := strings.TrimLeft(text, "bsgc")
	if rest == "" || rest == "h" || rest == "v" {
		return strings.HasPrefix(text, "b") || strings.HasPrefix(text, "s")
	}
	return isDigit(rest[0]) || rest[0] == '/' || rest[0] == '_'
}

// lostSlash recognises "B2/S345C4", which would read as 3, 4, 5c and 4 again.
// As a letter, a C is followed by a higher digit.
func lostSlash(base string) bool {
	head := strings.TrimRight(base, decimal)
	before, found := strings.CutSuffix(head, "C")
	count := base[len(head):]
	if !found || count == "" || before == "" || !isDigit(before[len(before)-1]) {
		return false
	}
	return count[0] <= before[len(before)-1]
}

// isMap tells a MAP that is not in capitals from a name that starts alike.
func isMap(base string) bool {
	_, _, err := parseMap(base[len("map"):])
	return err == nil && len(base) > len("map")+6 // a word of nine letters is more likely a name
}

// parseStates reads the last part of a Generations rule: "4", "c4" or "g4".
func parseStates(part string) (int, error) {
	digits := strings.TrimLeft(part, "cg")
	states, err := strconv.Atoi(digits)
	if err != nil || !isNumber(digits) || states < 2 || states > maxStates {
		return 0, fmt.Errorf("the number of states must be from 2 to %d, not %.20q", maxStates, digits)
	}
	return states, nil
}

const decimal = "0123456789"

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNumber(text string) bool { return text != "" && strings.Trim(text, decimal) == "" }

// String returns the plainest spelling that the rule has.
func (r Rule) String() string {
	table := r.changes.xor(conway)
	if birth, survival, suffix, ok := spellCounts(&table); ok {
		if r.dying == 0 {
			return "B" + birth + "/S" + survival + suffix
		}
		return survival + "/" + birth + "/" + strconv.Itoa(r.States()) + suffix
	}
	if r.dying > 0 {
		return spellMap(&table) + "/" + strconv.Itoa(r.States())
	}
	if text, ok := spellWolfram(&table); ok {
		return text
	}
	return spellMap(&table)
}
