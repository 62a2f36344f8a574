// Package suggest finds the name that a mistyped word was meant to be.
package suggest

import (
	"slices"
	"strings"
	"unicode"
)

// minPrefix is the fewest letters that count as the start of a longer name.
const minPrefix = 4

// Closest returns the candidate that word most resembles, and false if none is
// near. Only letters and digits count, in either case. A candidate is near if
// about a third of the word or less is mistyped, or else if it starts with the
// word. Of two that are as near, the earlier wins.
func Closest(word string, candidates []string) (string, bool) {
	typed := []rune(Fold(word))
	if len(typed) == 0 {
		return "", false
	}
	allowed := (len(typed) + 1) / 3
	best, least := "", allowed+2
	for _, candidate := range candidates {
		name := []rune(Fold(candidate))
		cost := allowed + 2
		if len(typed) >= minPrefix && len(name) > len(typed) && slices.Equal(name[:len(typed)], typed) {
			cost = allowed + 1
		}
		if max(len(name)-len(typed), len(typed)-len(name)) <= allowed {
			if d := distance(typed, name); d <= allowed {
				cost = d
			}
		}
		if cost < least {
			best, least = candidate, cost
		}
	}
	return best, least <= allowed+1
}

// Fold returns the letters and digits of s, in lower case.
func Fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// Key returns what tells one name from another: its letters and digits, in lower case,
// and any signs before or after them. So "day-night" is "Day & Night", but "Life+" is not "Life".
func Key(name string) string {
	name = strings.TrimFunc(name, func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark, unicode.Ps, unicode.Pe) || strings.ContainsRune(".,;_`", r)
	})
	isSign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	rest := strings.TrimLeftFunc(name, isSign)
	return name[:len(name)-len(rest)] + Fold(rest) + rest[len(strings.TrimRightFunc(rest, isSign)):]
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			replace := old[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
