package soup

import "slices"

// A Tally keeps only the lowest soup numbers, so that it stays small and does
// not depend on the order in which soups were run.
const (
	SamplesKept   = 3
	UnsettledKept = 1000
)

// Finds is how often something was found, and the lowest numbers of the soups that held it.
type Finds struct {
	Count int64   `json:"count"`
	Soups []int64 `json:"soups"`
}

func (f *Finds) add(count int64, kept int, soups ...int64) {
	f.Count += count
	for _, soup := range soups {
		if len(f.Soups) == kept && soup >= f.Soups[kept-1] {
			continue
		}
		if i, found := slices.BinarySearch(f.Soups, soup); !found {
			f.Soups = slices.Insert(f.Soups, i, soup)
			f.Soups = f.Soups[:min(len(f.Soups), kept)]
		}
	}
}

// Tally is the census of some soups. The zero value is empty.
type Tally struct {
	Soups int64 `json:"soups"`
	// Objects goes by apgcode.
	Objects map[string]*Finds `json:"objects"`
	// Unsettled counts the soups whose kind is "grows" or "unknown". They add nothing to Objects.
	Unsettled map[string]*Finds `json:"unsettled"`
}

func entry(table *map[string]*Finds, key string) *Finds {
	f := (*table)[key]
	if f == nil {
		if *table == nil {
			*table = map[string]*Finds{}
		}
		f = &Finds{}
		(*table)[key] = f
	}
	return f
}

// Add merges in the tally of other soups.
func (t *Tally) Add(other Tally) {
	t.Soups += other.Soups
	for code, f := range other.Objects {
		entry(&t.Objects, code).add(f.Count, SamplesKept, f.Soups...)
	}
	for kind, f := range other.Unsettled {
		entry(&t.Unsettled, kind).add(f.Count, UnsettledKept, f.Soups...)
	}
}
