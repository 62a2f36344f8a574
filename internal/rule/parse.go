package rule

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// families ends each refusal of a rule that may be right, but not ours to run.
const families = "the rules that run are Life-like (B3/S23, with H or V for the hexagonal or von Neumann neighbourhood), " +
	"isotropic non-totalistic (B2-a/S12), MAP, Wolfram (W30), Generations (345/2/4), History, Super and Investigator, " +
	"Larger than Life and HROT (R5,C0,M1,S34..58,B34..45,NM), rule tables (WireWorld), and common names such as HighLife"

// Parser reads rule strings.
type Parser struct {
	// Marks keeps the states of a History or Super rule, which otherwise gives its base rule.
	Marks bool
	// Own, if set, gives the tables that beat any other meaning of their names, as a pattern's own do.
	Own Lookup
	// Tables, if set, is asked for a name that no family spells.
	Tables Lookup
	// Searched, if set, says where Tables looks, as in "in this folder".
	Searched func() string
}

// Parse is the zero Parser's.
func Parse(s string) (Rule, error) { return Parser{}.Parse(s) }

// Parse reads a rule in any spelling that docs/rules.md lists. White space
// does not matter, nor does case outside a MAP's digits.
func (p Parser) Parse(s string) (Rule, error) {
	body, suffix := split(s)
	r, err := p.parseNamed(s, body)
	if err == nil {
		r, err = r.withSuffix(suffix)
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
	_, dropped, err := Parser{}.parseBody(body)
	return dropped && err == nil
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
func (p Parser) parseBody(body string) (r Rule, dropped bool, err error) {
	if body == "" {
		return Rule{}, false, errors.New("it is empty; write a rule as B3/S23, or give a name such as HighLife")
	}
	base, kind, marked := marks.Cut(body)
	if !lifelike.HasCounts(base) || strings.ContainsAny(base, "xXlL") { // as in 2x2 and 34 Life
		if named := lookUpBase(base, marked); named != "" {
			base = named
		}
	}
	if r, err = parseFamily(base); err != nil || !marked {
		return r, false, err
	}
	return withMarks(r, base, kind, p.Marks)
}

// parseFamily gives a rule to the family whose spelling it has.
func parseFamily(base string) (Rule, error) {
	var cause string
	switch {
	case ranged.Spells(base):
		r, err := ranged.Parse(base)
		return Of(r), err
	case lifelike.Spells(base):
		r, err := lifelike.Parse(base)
		if !errors.As(err, new(lifelike.SpellingError)) {
			return Of(r), err
		}
		cause = err.Error()
	default:
		cause = "no rule has this name"
	}
	if name, ok := nearestName(base); ok {
		cause += fmt.Sprintf(" (did you mean %s?)", name)
	}
	return Rule{}, unknownError(cause)
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
