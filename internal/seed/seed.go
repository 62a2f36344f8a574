// Package seed turns what a user calls a pattern (a file, a pipe, a name, an
// apgcode or a soup) into that pattern and its rules.
package seed

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math/big"
	"os"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/table"
	"github.com/gameoflife/gameoflife/pattern"
)

// Stdin is the word for standard input.
const Stdin = "-"

// Seed is a pattern that is ready to play. Its Generation is never nil, and its
// Rule is canonical if it can be run, and else as written.
type Seed struct {
	pattern.Pattern

	Source  string // what messages call it
	Rules   gameoflife.Rules
	RuleErr error       // why the rule cannot be run; the pattern can still be described or converted
	File    fs.FileInfo // what it was read from; nil if it was made from its name
	HasRule bool        // the pattern or the loader named one, so Rules is not just the default
	Tables  fs.FS       // where its table was looked for, and any other should be
	Bundled bool        // its file is a zip bundle
	Cut     bool        // it has lost cells to CutToGrid
	Origin  *Origin     // nil unless it is the partial file of a run
}

// Loader finds seeds. The zero value is ready to use.
type Loader struct {
	Reader pattern.Reader // its Rule and MemoryLimit hold for seeds that have no file too
	// RuleDirs are searched for tables after the seed's own folder, and before Golly's.
	RuleDirs []string
	// MissingTable is the way out when none of them has it.
	MissingTable string
	// Density and RandomSeed choose among the soups of one size; nil is the default.
	Density    *float64
	RandomSeed *uint64
	// Symmetry is that of a soup:ID.
	Symmetry random.Symmetry
	// Reading, if set, is called before a file is read, and its result afterwards.
	Reading func(*os.File, fs.FileInfo) (done func())

	chosen table.Rule // that Reader.Rule names, whatever else has that name
}

// UsageError is a word that is wrongly written, whatever files there are.
type UsageError struct{ error }

// SourceOf returns what messages call the seed of a word.
func SourceOf(word string) string {
	if word == Stdin {
		return "standard input"
	}
	return word
}

// Load returns the seed that a word names: of a file, its first pattern. An error names the source.
func (l Loader) Load(word string) (*Seed, error) {
	if s, err := l.named(word); s != nil || err != nil {
		return s, err
	}
	l = l.in(word)
	in, err := l.open(word)
	if err != nil {
		return nil, err
	}
	defer in.close()
	l.Reader.Member = in.member
	p, err := l.Reader.Read(in.Reader)
	if choice, ok := errors.AsType[*format.ChoiceError](err); ok && word != Stdin && len(choice.Members) > 0 {
		return nil, fmt.Errorf("%s: %w; name one as if the bundle were a folder, as in %q", in.path, err, in.path+"/"+choice.Members[0])
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", SourceOf(word), cause(err))
	}
	s := l.ready(p, SourceOf(word), in)
	if l.Reader.Rule != "" && s.RuleErr != nil {
		return nil, s.RuleErr
	}
	return s, nil
}

// All returns every seed that a word names, to be gone through once. The error
// for a bad one among them does not name the source.
func (l Loader) All(word string) (iter.Seq2[*Seed, error], error) {
	if s, err := l.named(word); s != nil || err != nil {
		return func(yield func(*Seed, error) bool) { yield(s, nil) }, err
	}
	l = l.in(word)
	in, err := l.open(word)
	if err != nil {
		return nil, err
	}
	l.Reader.Member = in.member
	return func(yield func(*Seed, error) bool) {
		defer in.close()
		for p, err := range l.Reader.All(in.Reader) {
			if err != nil && !yield(nil, cause(err)) || err == nil && !yield(l.ready(p, SourceOf(word), in), nil) {
				return
			}
		}
	}, nil
}

// Made readies a pattern that has no file. Having no place of its own either, it goes to the middle of a bounded grid.
func (l Loader) Made(p pattern.Pattern, source string) *Seed {
	l = l.in("")
	s := l.ready(p, source, &input{})
	if l.Reader.Rule != "" {
		l.applyRule(s)
	}
	if rule.Rule(s.Rules).Grid().Topology != rule.Unbounded {
		s.Translate(s.Box().ToCentre())
	}
	return s
}

func (l Loader) ready(p pattern.Pattern, source string, in *input) *Seed {
	p.Generation = cmp.Or(p.Generation, new(big.Int))
	s := &Seed{Pattern: p, Source: source, File: in.info, Bundled: in.bundled, HasRule: p.Rule != "", Tables: l.Reader.RuleParser.Tables}
	s.takeOrigin()
	if s.Rules, s.RuleErr = p.Rules(); s.RuleErr == nil {
		s.Rule = s.Rules.String()
	}
	return s
}

// CutToGrid readies a file's pattern to run: see [pattern.Pattern.CutToGrid]. One that was made from its name is left whole, to be refused.
func (s *Seed) CutToGrid() (notice string) {
	if s.File != nil {
		notice = s.Pattern.CutToGrid()
		s.Cut = s.Cut || notice != ""
	}
	return notice
}

// Box returns the box of the cells and the frame together.
func (s *Seed) Box() geometry.Box {
	return quad.Tree(s.Board).Box().Union(geometry.FromRectangle(s.Frame))
}

// Translate moves the cells and the frame.
func (s *Seed) Translate(dx, dy *big.Int) {
	s.change(quad.Tree(s.Board).Translate(dx, dy), geometry.FromRectangle(s.Frame).Translate(dx, dy))
}

// Orient turns or reflects the cells and the frame about cell (0, 0).
func (s *Seed) Orient(o geometry.Orientation) {
	s.change(quad.Tree(s.Board).Oriented(o), geometry.FromRectangle(s.Frame).Oriented(o))
}

// Crop keeps the cells, and the part of the frame, that lie in a box.
func (s *Seed) Crop(box geometry.Box) {
	s.change(quad.Tree(s.Board).Crop(box), geometry.FromRectangle(s.Frame).Intersect(box))
}

// change drops a frame that lies beyond int.
func (s *Seed) change(cells quad.Tree, frame geometry.Box) {
	s.Board = gameoflife.Board(cells)
	s.Frame, _ = frame.Rectangle()
}
