// Package table reads Golly's rule files, which define a rule of up to 256
// states by a table of transitions or by a decision tree.
//
// A table is kept as plain rows: one for each binding of a written row's
// variables and each image under its symmetries, in the order in which they are
// tried. Only permute is not written out, as it has up to 8! images.
//
// A place is an index into a cell's 3x3 square, in reading order:
//
//	0 1 2
//	3 4 5
//	6 7 8
package table

import (
	"fmt"
	"image/color"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

// Centre is the place of the cell itself.
const Centre = 4

// Rule is a rule that a file defines. Two are equal when their names and texts
// are. Empty space stays empty under every one. The zero value is no rule.
type Rule struct{ def *definition }

type definition struct {
	name, source string
	states       int
	neighbours   []int
	keeps        geometry.OrientationSet
	colours      []color.RGBA
	names        []string

	tree *Tree // or else:

	rows     []Row
	permutes bool
	index    func() *index
}

// Error says what is wrong with a rule file.
type Error struct {
	Line  int // from 1, or 0 if no one line is at fault
	Cause error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

// String returns the rule's name.
func (r Rule) String() string { return r.def.name }

// Source returns a rule file that reads back to an equal rule. Its first line is "@RULE NAME".
func (r Rule) Source() string { return r.def.source }

// States returns the number of cell states.
func (r Rule) States() int { return r.def.states }

// Hexagonal reports whether the neighbours are all but NE and SW.
func (r Rule) Hexagonal() bool { return len(r.def.neighbours) == 6 }

// Neighbours returns the places that the rule reads, besides the centre.
func (r Rule) Neighbours() []int { return slices.Clone(r.def.neighbours) }

// Keeps reports whether an orientation is known to leave the rule as it is. It
// goes by the symmetries that a table declares, and a tree declares none.
func (r Rule) Keeps(o geometry.Orientation) bool { return r.def.keeps.Has(o) }

// Colours returns each state's colour, or nil if the file gives none. A state that it leaves out is transparent.
func (r Rule) Colours() []color.RGBA { return slices.Clone(r.def.colours) }

// Names returns each state's name, or nil if the file gives none. A state that it leaves out has "".
func (r Rule) Names() []string { return slices.Clone(r.def.names) }

// Tree returns the rule's tree, which must not be changed, or nil if it has rows instead.
func (r Rule) Tree() *Tree { return r.def.tree }

// Rows returns a table's rows, which must not be changed. The first that
// matches decides, and with none the cell stays as it is.
func (r Rule) Rows() []Row { return r.def.rows }

// Permutes reports whether a row matches the neighbours in any order.
func (r Rule) Permutes() bool { return r.def.permutes }

// Next returns the next state of the centre of a square.
func (r Rule) Next(square *[9]uint8) uint8 {
	if r.def.tree != nil {
		return r.def.tree.next(square)
	}
	return r.def.index().next(square)
}

// inUse holds each definition by its source, so that equal rules share one and == can compare them.
var inUse sync.Map

func intern(def *definition) Rule {
	source, mine := def.source, weak.Make(def)
	for {
		held, found := inUse.LoadOrStore(source, mine)
		if !found {
			runtime.AddCleanup(def, func(source string) { inUse.CompareAndDelete(source, mine) }, source)
			return Rule{def}
		}
		if pointer, ok := held.(weak.Pointer[definition]); ok {
			if earlier := pointer.Value(); earlier != nil {
				return Rule{earlier}
			}
		}
		inUse.CompareAndDelete(source, held)
	}
}
