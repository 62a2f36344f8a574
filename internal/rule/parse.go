package rule

import (
	"fmt"
	"strings"
)

// Parse reads a rule string.
func Parse(s string) (Rule, error) {
	birth, survival, ok := strings.Cut(strings.ToUpper(s), "/")
	if !ok || !strings.HasPrefix(birth, "B") || !strings.HasPrefix(survival, "S") ||
		strings.Trim(birth[1:], "12345678")+strings.Trim(survival[1:], "012345678") != "" {
		return Rule{}, fmt.Errorf("rule %q is not of the form B3/S23", s)
	}
	return Rule{TableOf(func(n Neighbourhood) bool {
		if n&Centre != 0 {
			return strings.ContainsRune(survival, rune('0'+n.Neighbours()))
		}
		return strings.ContainsRune(birth, rune('0'+n.Neighbours()))
	}).xor(conway)}, nil
}

// String returns the canonical spelling.
func (r Rule) String() string {
	table := r.Table(false)
	counts := func(centre Neighbourhood) (digits string) {
		var n Neighbourhood
		for i, next := range [...]Neighbourhood{0, NW, N, NE, W, E, SW, S, SE} {
			if n |= next; table.Has(n | centre) {
				digits += fmt.Sprint(i)
			}
		}
		return digits
	}
	return "B" + counts(0) + "/S" + counts(Centre)
}
