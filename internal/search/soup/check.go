package soup

import (
	"fmt"
	"strings"

	"github.com/gameoflife/gameoflife/object"
)

// MostSoups is the most that a tally can count. No search gets that far.
const MostSoups = 1_000_000_000_000_000_000

// Check refuses a tally, from a file or the network, that cannot be the census of the soups from first up to end.
func (t Tally) Check(first, end int64) error {
	// Far more of one object than any soup leaves. It keeps the sums from overflowing.
	const mostInASoup = 1 << 20
	if t.Soups < 0 || t.Soups > MostSoups || t.Soups != end-first {
		return fmt.Errorf("it counts %d soups", t.Soups)
	}
	for code, f := range t.Objects {
		if !strings.Contains(code, "_") || strings.Trim(code, "_0123456789abcdefghijklmnopqrstuvwxyz") != "" {
			return fmt.Errorf("%.40q is no apgcode", code)
		}
		if !possible(f, first, end, SamplesKept) || f.Count/mostInASoup > t.Soups {
			return fmt.Errorf("its entry for %.40s is impossible", code)
		}
	}
	left := t.Soups
	for kind, f := range t.Unsettled {
		if kind != string(object.Grows) && kind != string(object.Unknown) {
			return fmt.Errorf("%.40q is no kind of unsettled soup", kind)
		}
		if !possible(f, first, end, UnsettledKept) || f.Count > left || int64(len(f.Soups)) != min(f.Count, UnsettledKept) {
			return fmt.Errorf("its entry for %q is impossible", kind)
		}
		left -= f.Count
	}
	return nil
}

// possible reports whether f has a fitting number of samples, in order and within the range.
func possible(f *Finds, first, end, kept int64) bool {
	if f == nil || len(f.Soups) == 0 || int64(len(f.Soups)) > min(f.Count, kept) {
		return false
	}
	last := first - 1
	for _, number := range f.Soups {
		if number <= last {
			return false
		}
		last = number
	}
	return last < end
}
