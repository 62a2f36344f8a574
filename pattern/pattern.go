// Package pattern reads and writes Life pattern files.
//
// [Read] tells the format from the content, and takes files as people save and
// paste them. What it cannot read for certain, it refuses with a [SyntaxError].
// [Write] fails rather than lose a cell.
package pattern

import (
	"errors"
	"fmt"
	"image"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Pattern is a board and what a file says about it.
type Pattern struct {
	Board      gameoflife.Board
	Rule       string          // as written, or the base of a rule whose marks were dropped; "" if the file has none
	Generation *big.Int        // nil is 0
	Frame      image.Rectangle // the rectangle that the file drew, dead margins included; empty if none
	Name       string
	Author     string
	Comments   []string
	Format     Format   // that it came in
	Notices    []string // what reading changed, which the user should be told

	own gameoflife.Rules // rules whose name does not say all: a table, or one with marks
	// fault says why the rule called faulty cannot run, since only the reader knew where tables are.
	fault  error
	faulty string
}

// Rules returns the rules that p.Rule names; "" is Conway's. They may be a table
// that the file or its bundle defines, or that the [Reader] found.
// It fails for a rule that cannot run, though the file could be read.
func (p Pattern) Rules() (gameoflife.Rules, error) {
	if p.fault != nil && p.Rule == p.faulty {
		return gameoflife.Rules{}, p.fault
	}
	r, err := rule.Rule(p.own).Parser().Parse(orConway(p.Rule))
	return gameoflife.Rules(r), err
}

// SetRules makes these the pattern's rules. To set p.Rule does as well for
// most, but would lose a table's definition, or the marks of a History rule.
func (p *Pattern) SetRules(rules gameoflife.Rules) {
	p.Rule = rules.String()
	p.remember(rule.Rule(rules), nil)
}

// CutToGrid drops the cells that lie outside the rule's bounded grid, as Golly does when it opens
// a file, since a game refuses them. It returns a notice for the user, or "" if there were none.
func (p *Pattern) CutToGrid() (notice string) {
	rules, err := p.Rules()
	grid, cells := rule.Rule(rules).Grid(), quad.Tree(p.Board)
	if err != nil || grid.Topology == rule.Unbounded || cells.Root() == nil {
		return ""
	}
	box := grid.Box(cells.Box().Union(geometry.FromRectangle(p.Frame)))
	if box.Holds(cells.Box()) {
		return ""
	}
	kept := cells.Crop(box)
	p.Board = gameoflife.Board(kept)
	p.Frame, _ = geometry.FromRectangle(p.Frame).Intersect(box).Rectangle()
	return fmt.Sprintf("the cells outside the grid of rule %.80s are cut off, which leaves %s of %s",
		rules, roughly(kept.Population()), roughly(cells.Population()))
}

// remember keeps what p.Rule has been found to mean.
func (p *Pattern) remember(r rule.Rule, fault error) {
	p.own, p.fault, p.faulty = gameoflife.Rules{}, fault, ""
	if parser := r.Parser(); fault != nil {
		p.faulty = p.Rule
	} else if parser.Marks || parser.Own != nil {
		p.own = gameoflife.Rules(r)
	}
}

// SyntaxError says why a file is not a pattern, and where.
type SyntaxError struct {
	Line  int // counted from 1
	Cause string
}

// Error returns the line and the cause.
func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

func syntaxError(line int, format string, args ...any) error {
	return &SyntaxError{Line: line, Cause: fmt.Sprintf(format, args...)}
}

// ErrInputLimit is wrapped by the error for input longer than [Reader.InputLimit].
var ErrInputLimit = errors.New("input limit reached")

// ErrAmbiguous is wrapped by the error for content that fits two formats. [Reader.Format] settles it.
var ErrAmbiguous = errors.New("the format is ambiguous")
