// Package names holds the common names of objects of Conway's rule, and the built-in patterns.
package names

import (
	"iter"

	"github.com/gameoflife/gameoflife/internal/suggest"
)

// Of returns the name of an apgcode, or "" if none is known.
func Of(apgcode string) string {
	for i := range table {
		if table[i].apgcode == apgcode {
			return table[i].name
		}
	}
	return ""
}

// Lookup finds an object by its name. An exact spelling wins; failing that, only
// letters and digits count, in either case, and signs at its ends.
func Lookup(name string) (apgcode, properName string, ok bool) {
	folded := suggest.Key(name)
	for code, known := range All() {
		if known == name {
			return code, known, true
		}
		if !ok && suggest.Key(known) == folded {
			apgcode, properName, ok = code, known, true
		}
	}
	return apgcode, properName, ok
}

// All yields each apgcode with its name: still lifes by population, then oscillators and spaceships by period.
func All() iter.Seq2[string, string] {
	return func(yield func(apgcode, name string) bool) {
		for i := range table {
			if !yield(table[i].apgcode, table[i].name) {
				return
			}
		}
	}
}
