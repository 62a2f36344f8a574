package cli

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"runtime"
	"slices"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/internal/search"
	soups "github.com/gameoflife/gameoflife/internal/search/soup"
	"github.com/gameoflife/gameoflife/internal/seed"
	"github.com/gameoflife/gameoflife/object"
)

// objectName returns an object's common name. Only those of Conway's rule have one.
func objectName(job search.Job, apgcode string) string {
	if job.Rule != (gameoflife.Rules{}).String() {
		return ""
	}
	return object.Name(apgcode)
}

func describeUnsettled(kind string) string {
	if kind == string(object.Grows) {
		return "growing"
	}
	return "not settled within the limit"
}

// soupArguments returns what another command needs, to run a soup as the search did.
func soupArguments(job search.Job, id string) string {
	windows := runtime.GOOS == "windows"
	words := quote(seed.SoupPrefix+id, windows)
	if job.Symmetry != random.C1 {
		words += " --symmetry " + job.Symmetry.String()
	}
	if job.Rule != (gameoflife.Rules{}).String() {
		words += " --rule " + quote(job.Rule, windows)
	}
	return words
}

func describeFind(job search.Job, find search.Find) string {
	word := soupArguments(job, job.ID(find.Soup))
	if find.Apgcode == "" {
		return word + " is " + describeUnsettled(find.Unsettled)
	}
	text := word + " has the first " + find.Apgcode
	if name := objectName(job, find.Apgcode); name != "" {
		text += " (" + name + ")"
	}
	return text
}

// rankObjects lists a tally's objects, the most common first.
func rankObjects(job search.Job, t soups.Tally) (objects []object.Count) {
	for code, f := range t.Objects {
		objects = append(objects, object.Count{Apgcode: code, Name: objectName(job, code), Count: f.Count})
	}
	slices.SortFunc(objects, func(a, b object.Count) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	return objects
}

func soupIDs(job search.Job, f *soups.Finds) []string {
	ids := make([]string, len(f.Soups))
	for i, number := range f.Soups {
		ids[i] = job.ID(number)
	}
	return ids
}

// describeSearch writes the census that a search ends with.
func describeSearch(job search.Job, t soups.Tally) string {
	objects := rankObjects(job, t)
	var total int64
	for _, o := range objects {
		total += o.Count
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s of %v left %s of %s.\n",
		report.Counted(t.Soups, "soup"), job, report.Counted(total, "object"), report.Counted(int64(len(objects)), "kind"))
	if len(objects) > 0 {
		text.WriteString("\n" + objectTable(objects, func(code string) string { return strings.Join(soupIDs(job, t.Objects[code]), " ") }))
	}
	for _, kind := range slices.Sorted(maps.Keys(t.Unsettled)) {
		f := t.Unsettled[kind]
		fmt.Fprintf(&text, "\n%s %s, and left out of the counts", report.Counted(f.Count, "soup"), describeUnsettled(kind))
		if listed := int64(len(f.Soups)); listed < f.Count {
			text.WriteString("; the first " + report.Grouped(big.NewInt(listed)))
		}
		text.WriteString(":\n")
		for line := range slices.Chunk(soupIDs(job, f), 5) {
			text.WriteString("  " + strings.Join(line, " ") + "\n")
		}
	}
	// Without the flag, an id would quietly give another soup.
	if job.Symmetry != random.C1 && t.Soups > 0 {
		text.WriteString("\nTo see a soup: life watch " + soupArguments(job, job.ID(0)) + "\n")
	}
	return text.String()
}

type searchJSON struct {
	Root      string                   `json:"root"`
	Rule      string                   `json:"rule"`
	Symmetry  random.Symmetry          `json:"symmetry"`
	Soups     int64                    `json:"soups"`
	Objects   objectsJSON              `json:"objects"`
	Samples   map[string][]string      `json:"samples"`
	Unsettled map[string]unsettledJSON `json:"unsettled"`
}

type unsettledJSON struct {
	Count int64    `json:"count"`
	Soups []string `json:"soups"`
}

func newSearchJSON(job search.Job, t soups.Tally) searchJSON {
	j := searchJSON{job.Root, job.Rule, job.Symmetry, t.Soups, rankObjects(job, t), map[string][]string{}, map[string]unsettledJSON{}}
	for code, f := range t.Objects {
		j.Samples[code] = soupIDs(job, f)
	}
	for kind, f := range t.Unsettled {
		j.Unsettled[kind] = unsettledJSON{f.Count, soupIDs(job, f)}
	}
	return j
}
