package cli

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format/apgcode"
	"github.com/gameoflife/gameoflife/internal/rule"
	soups "github.com/gameoflife/gameoflife/internal/search/soup"
	"github.com/gameoflife/gameoflife/pattern"
)

// seedHelp is part of the help of every command that takes a seed.
const seedHelp = `SEED is a pattern file, - for piped input, a built-in name (see 'life patterns'),
an apgcode such as xq4_153, a soup such as random:64x64, or a search's soup:ID.`

// maker makes a seed that needs no file.
type maker func(memoryLimit int64) (pattern.Pattern, error)

// named returns the maker of the seed that a word names, or nil if the word is to be opened as a file.
func (f *seedFlags) named(word string) (maker, error) {
	hasFile := isFile(word)
	if size, ok := strings.CutPrefix(strings.ToLower(word), randomPrefix); ok && !hasFile {
		width, height, err := parseSoupSize(size)
		if err != nil {
			return nil, usagef("%.60s: %w", word, err)
		}
		return soup{width, height, *cmp.Or(f.density, new(defaultDensity)), *cmp.Or(f.randomSeed, new(uint64(defaultSeed)))}.pattern, nil
	}
	switch {
	case f.density != nil || f.randomSeed != nil:
		return nil, usagef("--density and --seed are for a soup, as in 'life run random:64x64 --density 0.3 --seed 7'")
	case !hasFile && strings.HasPrefix(strings.ToLower(word), soupPrefix):
		return searchedSoup(word[len(soupPrefix):])
	case hasFile || isPath(word):
		return nil, nil
	case apgcode.Looks(word):
		return func(int64) (pattern.Pattern, error) {
			cells, err := apgcode.Decode(word)
			return pattern.Pattern{Board: gameoflife.Board(cells), Name: word, Format: pattern.Apgcode}, err
		}, nil
	}
	if classic, err := pattern.Builtin(word); err == nil {
		return func(int64) (pattern.Pattern, error) { return classic, nil }, nil
	}
	return nil, nil
}

const soupPrefix = "soup:"

// searchedSoup returns the maker of the soup that a search gives this id.
func searchedSoup(id string) (maker, error) {
	if id == "" {
		return nil, usagef("soup: needs an id, which is a root and a number, as in soup:k_test0")
	}
	return func(int64) (pattern.Pattern, error) {
		return pattern.Pattern{Board: soups.Board(id), Name: soupPrefix + id, Frame: image.Rect(0, 0, soups.Side, soups.Side), Format: pattern.RLE}, nil
	}, nil
}

// isFile reports whether the word is standard input, or anything on disk but a folder.
func isFile(word string) bool {
	if info, err := os.Stat(word); err == nil {
		return word == "-" || !info.IsDir()
	}
	_, err := os.Lstat(word) // a broken link is still meant as a file
	return word == "-" || err == nil
}

// isPath reports whether the word can only mean a file, though a built-in's name ignores punctuation.
func isPath(word string) bool { return strings.ContainsAny(word, `/\.`) }

// missingSeed explains a word that is neither a file nor a name.
func missingSeed(word string) error {
	stem := strings.TrimSuffix(word, filepath.Ext(word))
	classic, err := pattern.Builtin(stem)
	switch {
	case strings.HasPrefix(strings.ToLower(word), "random") && !isPath(word):
		return fmt.Errorf("%s: no such file; for a soup, give its size, as in random:64x64", word)
	case !isPath(word):
		return fmt.Errorf("%s: no such file, and %w", word, advise(err, "'life patterns' lists the built-in patterns."))
	case !isPath(stem) && err == nil:
		return fmt.Errorf("%s: no such file; for the built-in pattern, write %s", word, classic.Name)
	}
	return fmt.Errorf("%s: no such file; name a pattern file, or pipe one in", word)
}

// centreOnGrid moves a seed that has no place of its own to the middle of a bounded grid.
func (s *seed) centreOnGrid() {
	if rule.Rule(s.rules).Grid().Topology == rule.Unbounded {
		return
	}
	box, _ := s.Board.Bounds()
	box = box.Union(s.Frame)
	by := image.Point{}.Sub(box.Min).Sub(box.Size().Div(2))
	s.Board, s.Frame = s.Board.Translate(by), s.Frame.Add(by)
}

// completeSeed offers built-in names and files for the first of n arguments, and files for the rest.
func completeSeed(n int) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
		if len(args) >= n {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		for _, classic := range pattern.Builtins() {
			if len(args) == 0 && strings.HasPrefix(classic.Name, typed) {
				offers = append(offers, cobra.CompletionWithDesc(classic.Name, classic.Description))
			}
		}
		if offers == nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		// A shell looks for files itself only when it is offered nothing.
		files, _ := os.ReadDir(".")
		for _, file := range files {
			if name := file.Name(); strings.HasPrefix(name, typed) && name[0] != '.' && printable(name) == name {
				if file.IsDir() {
					name += "/"
				}
				offers = append(offers, name)
			}
		}
		return offers, cobra.ShellCompDirectiveDefault
	}
}
