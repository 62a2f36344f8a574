package pattern

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
	"github.com/gameoflife/gameoflife/internal/rule/rulefile"
)

// What the rule decides about a file's cells: which states exist, and where
// they lie. Readers take states as they come, and settle judges them at the
// end, since a file may name its rule anywhere.

const allStates = 1 << quad.MaxPlanes

// ruleFacts is what reading needs to know of a rule.
type ruleFacts struct {
	rules  rule.Rule // with its marks
	err    error
	states int  // a rule that cannot run may have any
	marked bool // it is a History or Super rule, whose marks can be dropped
}

// factsOf remembers its answers for the stream, since to parse a rule takes longer than to read a small pattern.
func (d *decoder) factsOf(name string) ruleFacts {
	const mostKept = 8
	if d.defined != nil {
		return d.parse(name, d.defined)
	}
	facts, ok := d.src.rules[name]
	if !ok {
		if len(d.src.rules) == mostKept {
			clear(d.src.rules)
		}
		facts = d.parse(name, d.src.bundled)
		d.src.rules[name] = facts
	}
	return facts
}

func (d *decoder) parse(name string, defined rule.Lookup) ruleFacts {
	parser := rulefile.Parser(d.parser.Tables, defined, d.memoryLimit)
	parser.Marks = true
	r, err := parser.Parse(orConway(name))
	if err != nil {
		return ruleFacts{err: err, states: allStates}
	}
	marked, ok := rule.As[marks.Rule](r)
	return ruleFacts{rules: r, states: r.States(), marked: ok && marked.Kind() != marks.Investigator}
}

func orConway(name string) string { return cmp.Or(name, "B3/S23") }

// ruleInForce returns the rule by which the pattern is read.
func (d *decoder) ruleInForce() string { return cmp.Or(d.override, d.pattern.Rule, d.fallback) }

// noteState keeps the first line on which each state occurs.
func (d *decoder) noteState(state uint8, line int) { note(&d.stateLines[state], line, true) }

// settle checks the states against the rule, and keeps or drops marks.
func (d *decoder) settle() error {
	name := d.ruleInForce()
	inForce := d.factsOf(name)
	facts := inForce
	if _, hasMarks := rule.As[marks.Rule](inForce.rules); !hasMarks && !isTable(gameoflife.Rules(inForce.rules)) && d.factsOf(d.pattern.Rule).marked {
		name = d.pattern.Rule // marks stay marks, whatever rule they are run under
		facts = d.factsOf(name)
	}
	fault, faultLine := 0, math.MaxInt
	for state, line := range &d.stateLines {
		if line != 0 && line < faultLine && (state >= facts.states || facts.marked && !inForce.marked && state == marks.Wall) {
			fault, faultLine = state, line
		}
	}
	switch {
	case fault >= facts.states:
		return syntaxError(faultLine, "a cell has state %d, but the rule %s has only 0 to %d", fault, quote(orConway(name)), facts.states-1)
	case fault != 0:
		return syntaxError(faultLine, "the pattern has walls (state %d of the rule %s), and would run differently without them under %s",
			marks.Wall, quote(name), quote(d.override))
	}
	keeps := inForce.marked && (d.parser.Marks || d.stateLines[marks.Wall] != 0 || d.wasRunWithMarks())
	if d.pattern.Rule = cmp.Or(d.override, d.pattern.Rule); keeps && quad.Tree(d.pattern.Board).Root().MaxState() > 1 {
		d.pattern.Rule = name // even the fallback, as such cells mean nothing without it
	}
	if d.pattern.Rule != "" {
		d.pattern.remember(inForce.rules, inForce.err)
	}
	if keeps || !facts.marked {
		return nil
	}
	return d.dropMarks(name, inForce)
}

// wasRunWithMarks reports whether the file is of an unfinished run that kept its marks, as it must go on to.
func (d *decoder) wasRunWithMarks() bool {
	comments := d.pattern.Comments
	return d.pattern.Format == Macrocell && len(comments) > 0 && strings.HasPrefix(comments[len(comments)-1], format.Unfinished) &&
		d.factsOf(d.pattern.Rule).marked
}

// dropMarks leaves the live cells of a pattern whose marks are those of the named rule.
func (d *decoder) dropMarks(name string, inForce ruleFacts) error {
	if tree := quad.Tree(d.pattern.Board); tree.Root().MaxState() > 1 {
		if err := d.checkFits(2 * tree.Bytes()); err != nil {
			return err
		}
		d.pattern.Board = gameoflife.Board(tree.Odd())
	}
	if rules, err := gameoflife.ParseRules(d.pattern.Rule); err == nil {
		d.pattern.SetRules(rules)
	}
	if inForce.marked {
		d.notice("the marks of the rule %s%s", quote(name), format.MarksDropped)
	} else {
		d.notice("the marks of the rule %s%s, as %s has no marks", quote(name), format.MarksDropped, quote(d.override))
	}
	return nil
}

func (d *decoder) notice(format string, args ...any) {
	d.pattern.Notices = append(d.pattern.Notices, fmt.Sprintf(format, args...))
}

// defaultCorner returns the top left cell of a frame that has no position. On a
// bounded grid it is centred, as in Golly, or else put in the grid's corner.
func (d *decoder) defaultCorner(width, height int64) (x, y int64) {
	grid := rule.GridOf(d.ruleInForce())
	if facts := d.factsOf(d.ruleInForce()); facts.err == nil {
		grid = facts.rules.Grid() // a long range may make it larger than it is written
	}
	return cornerOn(grid, width, height)
}

func cornerOn(grid rule.Grid, width, height int64) (x, y int64) {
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
