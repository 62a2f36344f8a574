package cli

import (
	"encoding/json"
	"testing"

	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/search"
	soups "github.com/gameoflife/gameoflife/internal/search/soup"
)

func TestUnsettledSoupsAreListed(t *testing.T) {
	job := search.Job{Root: "k", Rule: "B36/S23"}
	tally := soups.Tally{
		Soups:     9000,
		Objects:   map[string]*soups.Finds{"xs4_33": {Count: 1200, Soups: []int64{0, 2}}},
		Unsettled: map[string]*soups.Finds{"grows": {Count: 1, Soups: []int64{7}}, "unknown": {Count: 3, Soups: []int64{8, 9}}},
	}
	const want = `9,000 soups of root k in B36/S23 left 1,200 objects of 1 kind.

Count  Name  Apgcode  Sample soups
1,200  -     xs4_33   k0 k2

1 soup growing, and left out of the counts:
  k7

3 soups not settled within the limit, and left out of the counts; the first 2:
  k8 k9
`
	if got := describeSearch(job, tally); got != want {
		t.Errorf("got\n%s", got)
	}
	const wantJSON = `{"root":"k","rule":"B36/S23","symmetry":"C1","soups":9000,"objects":{"xs4_33":1200},"samples":{"xs4_33":["k0","k2"]},` +
		`"unsettled":{"grows":{"count":1,"soups":["k7"]},"unknown":{"count":3,"soups":["k8","k9"]}}}`
	if got, err := json.Marshal(newSearchJSON(job, tally)); string(got) != wantJSON {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAFindTellsHowToRunItsSoup(t *testing.T) {
	symmetry, err := random.ParseSymmetry("D4_+2")
	if err != nil {
		t.Fatal(err)
	}
	for job, want := range map[search.Job]string{
		{Root: "k", Rule: "B3/S23"}:                      "soup:k7 has the first xs4_33 (block)",
		{Root: "k", Rule: "B3/S23", Symmetry: symmetry}:  "soup:k7 --symmetry D4_+2 has the first xs4_33 (block)",
		{Root: "k", Rule: "B36/S23", Symmetry: symmetry}: "soup:k7 --symmetry D4_+2 --rule B36/S23 has the first xs4_33",
	} {
		if got := describeFind(job, search.Find{Soup: 7, Apgcode: "xs4_33"}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
