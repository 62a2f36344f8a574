package pattern

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// What the rule decides about a file's cells: which states exist, and where
// they lie. Readers take states as they come, and settle judges them at the
// end, since a file may name its rule anywhere.

const (
	allStates = 1 << quad.MaxPlanes

	historyStates = 7
	superStates   = 26
	wall          = 6
)

// statesOf returns how many states a file may use under a rule. One that cannot run may have any.
func statesOf(name string) int {
	rules, err := gameoflife.ParseRules(orConway(name))
	switch {
	case err != nil:
		return allStates
	case !rule.HasMarks(name):
		return rules.States()
	case strings.Contains(strings.ToLower(name), "super"):
		return superStates
	}
	return historyStates
}

// ruleFacts is what reading needs to know of a rule.
type ruleFacts struct {
	states int
	marked bool
}

// factsOf remembers its answers for the stream, since to parse a rule takes longer than to read a small pattern.
func (d *decoder) factsOf(name string) ruleFacts {
	const mostKept = 8
	facts, ok := d.src.rules[name]
	if !ok {
		if len(d.src.rules) == mostKept {
			clear(d.src.rules)
		}
		facts = ruleFacts{statesOf(name), rule.HasMarks(name)}
		d.src.rules[name] = facts
	}
	return facts
}

func orConway(name string) string { return cmp.Or(name, "B3/S23") }

// ruleInForce returns the rule by which the pattern is read.
func (d *decoder) ruleInForce() string { return cmp.Or(d.override, d.pattern.Rule, d.fallback) }

// noteState keeps the first line on which each state occurs.
func (d *decoder) noteState(state uint8, line int) { note(&d.stateLines[state], line, true) }

// settle checks the states against the rule, and drops marks.
func (d *decoder) settle() error {
	name := d.ruleInForce()
	if d.factsOf(d.pattern.Rule).marked && !d.factsOf(name).marked {
		name = d.pattern.Rule // marks stay marks, whatever rule they are run under
	}
	states, marked := d.factsOf(name).states, d.factsOf(name).marked
	fault, faultLine := 0, math.MaxInt
	for state, line := range &d.stateLines {
		if line != 0 && line < faultLine && (state >= states || marked && state == wall) {
			fault, faultLine = state, line
		}
	}
	switch {
	case fault >= states:
		return syntaxError(faultLine, "a cell has state %d, but the rule %s has only 0 to %d", fault, quote(orConway(name)), states-1)
	case fault != 0:
		return syntaxError(faultLine, "the pattern has walls (state %d of the rule %s), and would run differently without them", wall, quote(name))
	}
	d.pattern.Rule = cmp.Or(d.override, d.pattern.Rule)
	if !marked {
		return nil
	}
	if tree := quad.Tree(d.pattern.Board); tree.Root().MaxState() > 1 {
		if err := d.checkFits(2 * tree.Bytes()); err != nil {
			return err
		}
		d.pattern.Board = gameoflife.Board(tree.Odd())
	}
	if rules, err := gameoflife.ParseRules(d.pattern.Rule); err == nil {
		d.pattern.Rule = rules.String()
	}
	d.notice("the marks of the rule %s are dropped: odd states are live, and even states dead", quote(name))
	return nil
}

func (d *decoder) notice(format string, args ...any) {
	d.pattern.Notices = append(d.pattern.Notices, fmt.Sprintf(format, args...))
}

// defaultCorner returns the top left cell of a frame that has no position. On a
// bounded grid it is centred, as in Golly, or else put in the grid's corner.
func (d *decoder) defaultCorner(width, height int64) (x, y int64) {
	grid := rule.GridOf(d.ruleInForce())
	if grid.Topology != rule.Unbounded && width > 0 && height > 0 && grid.Holds(width-1, height-1) {
		return geometry.CentredStart(width), geometry.CentredStart(height)
	}
	return grid.Corner()
}

// takeFramed makes the pattern of cells that have a frame but no position.
func (d *decoder) takeFramed(tree quad.Tree, width, height int) {
	x, y := d.defaultCorner(int64(width), int64(height))
	corner := image.Pt(int(x), int(y))
	d.pattern.Board = gameoflife.Board(tree).Translate(corner)
	d.pattern.Frame = image.Rect(0, 0, width, height).Add(corner)
}
