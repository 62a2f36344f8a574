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
)

// Pattern is a board and what a file says about it.
type Pattern struct {
	Board      gameoflife.Board
	Rule       string          // as written, or the base of a History or Super rule; "" if the file has none
	Generation *big.Int        // nil is 0
	Frame      image.Rectangle // the rectangle that the file drew, dead margins included; empty if none
	Name       string
	Author     string
	Comments   []string
	Format     Format   // that it came in
	Notices    []string // what reading changed, which the user should be told
}

// Rules returns the rules that p.Rule names; "" is Conway's.
// It fails for a rule that cannot run, though the file could be read.
func (p Pattern) Rules() (gameoflife.Rules, error) { return gameoflife.ParseRules(orConway(p.Rule)) }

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
