package seed

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gameoflife/gameoflife/internal/format/apgcode"
	"github.com/gameoflife/gameoflife/internal/library"
	"github.com/gameoflife/gameoflife/internal/names"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/suggest"
	"github.com/gameoflife/gameoflife/pattern"
)

// SoupPrefix and the id that a search gives a soup make a word for it.
const SoupPrefix = "soup:"

// Welcome names the pattern that a page starts with if it is given none.
const Welcome = "gosper-glider-gun"

// named makes the seed that a word names. It returns neither seed nor error if the word is to be opened as a file.
func (l Loader) named(word string) (*Seed, error) {
	var p pattern.Pattern
	var err error
	_, name, isObject := names.Lookup(word)
	switch {
	case isFile(word):
		return nil, nil
	case IsRandom(word):
		p, err = l.random(word[len(randomPrefix):])
	case IsSoup(word):
		p, err = l.searched(word[len(SoupPrefix):])
	case isPath(word) && (!isObject || !strings.EqualFold(name, word)):
		return nil, nil
	case apgcode.Looks(word):
		p, err = library.ByCode(word)
	default:
		if p, err = library.ByName(word); err != nil {
			return nil, nil
		}
	}
	if errors.As(err, new(UsageError)) {
		return nil, fmt.Errorf("%.60s: %w", word, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", word, err)
	}
	return l.Made(p, word), nil
}

// IsSoup reports whether a word asks for a soup of a search.
func IsSoup(word string) bool { return hasPrefixFold(word, SoupPrefix) && !isFile(word) }

func (l Loader) searched(id string) (pattern.Pattern, error) {
	if id == "" {
		return pattern.Pattern{}, UsageError{errors.New("it needs an id, which is a root and a number, as in soup:k_test0")}
	}
	name := SoupPrefix + id
	if l.Symmetry != random.C1 {
		name += " --symmetry " + l.Symmetry.String()
	}
	board, err := pattern.Soup(id, l.Symmetry.String())
	return pattern.Pattern{Board: board, Name: name, Frame: l.Symmetry.Frame(), Format: pattern.RLE}, err
}

func hasPrefixFold(word, prefix string) bool {
	return len(word) >= len(prefix) && strings.EqualFold(word[:len(prefix)], prefix)
}

// isFile reports whether the word is standard input, or anything on disk but a folder.
func isFile(word string) bool {
	if info, err := os.Stat(word); err == nil {
		return word == Stdin || !info.IsDir()
	}
	_, err := os.Lstat(word) // a broken link is still meant as a file
	return word == Stdin || err == nil
}

// isPath reports whether the word looks like a file's, since a name ignores punctuation.
func isPath(word string) bool { return strings.ContainsAny(word, `/\.`) }

// UnknownName is the error for a word that is neither a file nor a name.
type UnknownName struct{ error }

// missing explains a word that names nothing.
func missing(word string) error {
	stem := strings.TrimSuffix(word, filepath.Ext(word))
	p, err := library.ByName(stem)
	switch {
	case hasPrefixFold(word, "random") && !isPath(word):
		return fmt.Errorf("%s: no such file; for a soup, give its size, as in random:64x64", word)
	case !isPath(word):
		return UnknownName{fmt.Errorf("%s: no such file, and %w%s", word, err, nearObject(word, err))}
	case !isPath(stem) && err == nil:
		return fmt.Errorf("%s: no such file; for the built-in pattern, write %s", word, p.Name)
	}
	return fmt.Errorf("%s: no such file; name a pattern file, or pipe one in", word)
}

// nearObject suggests an object's name, unless the refusal has suggested a built-in's.
func nearObject(word string, refusal error) string {
	var known []string
	for _, name := range names.All() {
		known = append(known, name)
	}
	if near, ok := suggest.Closest(word, known); ok && !strings.HasSuffix(refusal.Error(), "?") {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}
