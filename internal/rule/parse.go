package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// maxStates is the number of states that a byte holds.
const maxStates = 256

// families ends each refusal of a rule that may be right, but not ours to run.
const families = "the rules that run are Life-like (B3/S23, with H or V for the hexagonal or von Neumann neighbourhood), " +
	"isotropic non-totalistic (B2-a/S12), MAP, Wolfram (W30), Generations (345/2/4), History and Super, " +
	"and common names such as HighLife"

// Parse reads a rule in any spelling that docs/rules.md lists. White space
// does not matter, nor does case outside a MAP's digits. A History or Super
// rule gives its base rule.
func Parse(s string) (Rule, error) {
	body, suffix := split(s)
	r, _, err := parseBody(body)
	if err == nil {
		r.grid, err = parseGrid(suffix)
	}
	if err != nil {
		return Rule{}, fmt.Errorf("rule %.140q: %w", s, err)
	}
	return r, nil
}

// HasMarks reports whether s spells a History or Super rule. In its patterns
// the odd states are live, the even ones are dead, and state 6 is a wall.
func HasMarks(s string) bool {
	body, _ := split(s)
	_, marks, err := parseBody(body)
	return marks && err == nil
}

// GridOf returns the grid that the suffix of s gives, whether or not the rule
// before it can run. Without a valid suffix, the grid is unbounded.
func GridOf(s string) Grid {
	_, suffix := split(s)
	g, err := parseGrid(suffix)
	if err != nil {
		return Grid{}
	}
	return g
}

// split cuts a rule at its colon. The suffix keeps its spaces, as they may part two numbers.
func split(s string) (body, suffix string) {
	body, suffix, _ = strings.Cut(strings.Map(plain, s), ":")
	return strings.ReplaceAll(body, " ", ""), suffix
}

// plain undoes what word processors, web pages and input methods do to a character.
func plain(c rune) rune {
	switch {
	case unicode.IsSpace(c):
		return ' '
	case c <= unicode.MaxASCII:
		return c
	case '！' <= c && c <= '～':
		return c - '！' + '!'
	case c == '−' || unicode.Is(unicode.Pd, c):
		return '-'
	case c == '⁄' || c == '∕':
		return '/'
	case c == '×':
		return 'x'
	case c == '∗':
		return '*'
	case unicode.Is(unicode.Cf, c):
		return -1
	}
	return c
}

// parseBody reads what comes before the colon.
func parseBody(body string) (r Rule, marks bool, err error) {
	if body == "" {
		return Rule{}, false, errors.New("it is empty; write a rule as B3/S23, or give a name such as HighLife")
	}
	base, marks := cutMarks(body)
	if !hasCounts(strings.ToLower(base)) || strings.ContainsAny(base, "xXlL") { // as in 2x2 and 34 Life
		if named := lookUp(base); named != "" {
			base = named
		}
	}
	table, states, err := parseFamily(base)
	switch {
	case err != nil:
		return Rule{}, false, err
	case states > 2 && marks:
		return Rule{}, false, errors.New("only a rule of two states has a History or Super form")
	case states > 2 && table.Has(0):
		return Rule{}, false, errors.New("a Generations rule cannot have birth on 0 neighbours (B0)")
	}
	return Rule{changes: table.xor(conway), dying: uint8(states - 2)}, marks, nil
}

// cutMarks removes the word that makes a rule a History or Super rule.
func cutMarks(body string) (base string, found bool) {
	for _, word := range [...]string{"History", "Super"} {
		if at := len(body) - len(word); at > 0 && strings.EqualFold(body[at:], word) {
			return body[:at], true
		}
	}
	return body, false
}

// parseFamily returns the table of a rule as it is written, and its number of states.
func parseFamily(base string) (Table, int, error) {
	text := strings.ToLower(base)
	var cause string
	switch {
	case strings.HasSuffix(text, "investigator"):
		cause = "Investigator rules are not supported"
	case hasLongRange(text):
		cause = "Larger than Life and other rules of a longer range (HROT) are not supported"
	case strings.HasPrefix(text, "map") && (strings.HasPrefix(base, "MAP") || isMap(base)):
		return parseMap(base[len("map"):])
	case len(text) > 1 && text[0] == 'w' && isNumber(text[1:]):
		table, err := parseWolfram(text[1:])
		return table, 2, err
	case hasCounts(text) && lostSlash(base):
		cause = "its C could be a letter or the number of states; write the letter as c, or the states as in B2/S345/C4"
	case hasCounts(text):
		table, states, err := parseCounts(text)
		if err == nil {
			return table, states, nil
		}
		cause = err.Error()
	default:
		cause = "no rule has this name, and rule tables are not supported"
	}
	if name, ok := nearestName(base); ok {
		cause += fmt.Sprintf(" (did you mean %s?)", name)
	}
	return Table{}, 0, errors.New(cause + "; " + families)
}

// hasCounts reports whether text, in lower case, starts as a rule of neighbour counts does.
func hasCounts(text string) bool {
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

// hasLongRange recognises "r5,c0,m1,...", "r5b34t45s34t58", "5,34,45,34,58" and the best known name.
func hasLongRange(text string) bool {
	if len(text) > 1 && text[0] == 'r' && isDigit(text[1]) {
		return true
	}
	return strings.HasPrefix(text, "bosco") || strings.Count(text, ",") == 4 && isNumber(strings.ReplaceAll(text, ",", ""))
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

// String returns the canonical spelling: that of the plainest family that has the rule.
func (r Rule) String() string {
	table := r.changes.xor(conway)
	if birth, survival, suffix, ok := spellCounts(&table); ok {
		if r.dying == 0 {
			return "B" + birth + "/S" + survival + suffix + r.grid.suffix()
		}
		return survival + "/" + birth + "/" + strconv.Itoa(r.States()) + suffix + r.grid.suffix()
	}
	if r.dying > 0 {
		return spellMap(&table) + "/" + strconv.Itoa(r.States()) + r.grid.suffix()
	}
	if text, ok := spellWolfram(&table); ok {
		return text + r.grid.suffix()
	}
	return spellMap(&table) + r.grid.suffix()
}
