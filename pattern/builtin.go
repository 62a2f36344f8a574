package pattern

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gameoflife/gameoflife/internal/names"
	"github.com/gameoflife/gameoflife/internal/suggest"
)

// Classic describes a built-in pattern. The discoverers and years, like the
// cells, are those of Stephen Silver's Life Lexicon.
type Classic struct {
	Name        string // as in "gosper-glider-gun"
	Kind        string // "still life", "oscillator", "spaceship", "gun", "puffer" or "methuselah"
	Description string // one line
	Discoverer  string // "" if not known
	Year        int    // of the discovery; 0 if not known
}

// Builtins lists the patterns that [Builtin] knows, with those of one kind together.
func Builtins() []Classic {
	classics := make([]Classic, len(names.Classics))
	for i, b := range &names.Classics {
		classics[i] = Classic(b.Facts)
	}
	return classics
}

// Builtin returns a classic pattern of Conway's rule, with its top left corner at (0, 0).
// Letter case, spaces and punctuation within the name do not matter, and common other
// names work too: "Gosper glider gun", "R_pentomino", "lightweight spaceship".
// The error for an unknown name suggests a near one, if there is any.
func Builtin(name string) (Pattern, error) {
	wanted := suggest.Key(name)
	var spellings, proper []string
	for _, b := range &names.Classics {
		for _, spelling := range append(strings.Fields(b.Aliases), suggest.Fold(b.Name)) {
			if spelling == wanted {
				return classicPattern(b)
			}
			spellings, proper = append(spellings, spelling), append(proper, b.Name)
		}
	}
	if near, ok := suggest.Closest(name, spellings); ok {
		return Pattern{}, fmt.Errorf("no built-in pattern is named %.60q; did you mean %q?", name, proper[slices.Index(spellings, near)])
	}
	return Pattern{}, fmt.Errorf("no built-in pattern is named %.60q", name)
}

func classicPattern(b names.Classic) (Pattern, error) {
	p, err := Reader{Format: RLE}.Read(strings.NewReader("x = 0, y = 0, rule = B3/S23\n" + b.Cells + "!"))
	if err != nil {
		return Pattern{}, err
	}
	p.Frame, _ = p.Board.Bounds()
	p.Name, p.Author, p.Comments = b.Name, b.Discoverer, []string{b.Description + "."}
	if b.Year != 0 {
		p.Comments = append(p.Comments, fmt.Sprintf("Found in %d.", b.Year))
	}
	return p, nil
}
