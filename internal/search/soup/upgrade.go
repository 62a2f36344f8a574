package soup

import (
	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// hexagonal returns the rule of a spelling, if that is a hexagonal one.
func hexagonal(spelling string) (r lifelike.Rule, ok bool) {
	rules, err := gameoflife.ParseRules(spelling)
	if err == nil {
		r, err = rule.Rule(rules).LifeLike()
	}
	return r, err == nil && r.Hexagonal()
}

// HasNewCodes reports whether the first release gave other apgcodes to a rule's objects.
// It knew 4 of the 12 orientations of a hexagonal grid, so an object had up to three.
func HasNewCodes(spelling string) bool {
	_, ok := hexagonal(spelling)
	return ok
}

// Upgrade gives the objects in a tally of the first release their present codes, and returns how many codes that changes.
// Each old code kept its lowest soups, so the lowest of their union are those that a new search would keep.
func (t *Tally) Upgrade(spelling string) (renamed int) {
	r, ok := hexagonal(spelling)
	if !ok {
		return 0
	}
	resolver, old := ash.NewResolver(r), t.Objects
	t.Objects = nil
	for code, f := range old {
		canonical := resolver.Canonical(code)
		if canonical != code {
			renamed++
		}
		entry(&t.Objects, canonical).add(f.Count, SamplesKept, f.Soups...)
	}
	return renamed
}
