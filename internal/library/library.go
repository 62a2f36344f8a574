// Package library finds and lists every pattern that has a name: the built-in
// patterns, and the objects that have a common name.
package library

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format/apgcode"
	"github.com/gameoflife/gameoflife/internal/names"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/internal/suggest"
	"github.com/gameoflife/gameoflife/pattern"
)

// ByName returns a built-in pattern, or else an object that has a common name.
func ByName(word string) (pattern.Pattern, error) {
	p, err := pattern.Builtin(word)
	if code, name, ok := names.Lookup(word); ok && err != nil {
		p, err = ByCode(code)
		p.Name, p.Rule, p.Format = name, gameoflife.Rules{}.String(), pattern.RLE
	}
	return p, err
}

// ByCode returns the object that an apgcode spells, with the code for its name.
func ByCode(code string) (pattern.Pattern, error) {
	cells, err := apgcode.Decode(code)
	return pattern.Pattern{Board: gameoflife.Board(cells), Name: code, Format: pattern.Apgcode}, err
}

// Entry is a pattern that ByName knows. Any fact but its name, kind and description may be missing.
type Entry struct {
	pattern.Classic

	Builtin bool
	Aliases []string // in lower case without punctuation
	Apgcode string
	Period  int
	Board   gameoflife.Board
}

// All lists each pattern once, the built-in ones first.
func All() ([]Entry, error) {
	var entries []Entry
	builtins := map[string]int{} // from each spelling to its entry
	for i, c := range &names.Classics {
		p, err := pattern.Builtin(c.Name)
		if err != nil {
			return nil, err
		}
		e := Entry{Classic: pattern.Classic(c.Facts), Builtin: true, Aliases: strings.Fields(c.Aliases), Board: p.Board}
		e.Period = statedPeriod(c.Description)
		for _, spelling := range append(strings.Fields(c.Aliases), suggest.Fold(c.Name)) {
			builtins[spelling] = i
		}
		entries = append(entries, e)
	}
	for code, name := range names.All() {
		kind, period := classOf(code)
		if i, ok := builtins[suggest.Fold(name)]; ok {
			entries[i].Apgcode, entries[i].Period = code, period
			continue
		}
		p, err := ByCode(code)
		if err != nil {
			return nil, err
		}
		e := Entry{Apgcode: code, Period: period, Board: p.Board}
		e.Name, e.Kind, e.Description = name, kind, report.Counted(p.Board.Population().Int64(), "cell")
		if period > 1 {
			e.Description = fmt.Sprintf("Period %d: %s", period, e.Description)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// classOf reads an apgcode's prefix. A still life's has its population where others have their period.
func classOf(code string) (kind string, period int) {
	prefix, _, _ := strings.Cut(code, "_")
	period, _ = strconv.Atoi(prefix[2:])
	switch prefix[:2] {
	case "xp":
		return "oscillator", period
	case "xq":
		return "spaceship", period
	}
	return "still life", 1
}

// statedPeriod finds the period in the description of an oscillator or a gun, which may have no apgcode. Else it is 0.
func statedPeriod(description string) (period int) {
	for _, lead := range []string{"Period ", "every "} {
		if _, rest, ok := strings.Cut(description, lead); ok {
			_, _ = fmt.Sscanf(rest, "%d", &period) // other words may follow the lead
		}
	}
	return period
}
