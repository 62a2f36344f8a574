package cluster

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/gameoflife/gameoflife/internal/search"
	"github.com/gameoflife/gameoflife/internal/search/soup"
)

// Every later release must pass this with the test data as it is.
func TestAKilledSearchOfVersion1Resumes(t *testing.T) {
	const soups, saved, missing = 3000, 1500, 500
	open := func(t *testing.T, dir string) *search.Ledger {
		ledger, err := search.Open(dir, search.Job{Root: "k_kill", Rule: "B368/S245"})
		must(t, err)
		t.Cleanup(ledger.Close)
		return ledger
	}
	text, err := os.ReadFile("../testdata/version1-uninterrupted.json")
	must(t, err)
	whole := t.TempDir()
	must(t, os.WriteFile(filepath.Join(whole, "search.json"), text, 0o600))
	want := open(t, whole).Total()

	for name, resume := range map[string]func(t *testing.T, dir string, ledger *search.Ledger){
		"alone": func(t *testing.T, _ string, ledger *search.Ledger) {
			must(t, search.Run(t.Context(), ledger, soups, search.Machine{Threads: 2}))
		},
		"with its stored results": func(t *testing.T, dir string, ledger *search.Ledger) {
			host := Host{Address: "127.0.0.1:0", Token: "secret", Store: filepath.Join(dir, "nats")}
			s, err := host.start(t.Context())
			must(t, err)
			t.Cleanup(func() { stop(s) })
			r := connectRig(t, Link{URL: host.url(s), Token: host.Token})
			ended := make(chan error, 1)
			go func() { ended <- Coordinator{Ledger: ledger, Soups: soups, Log: r.log()}.Use(t.Context(), r.link) }()
			queue := run{workQueue: r.findQueue()}
			_, o := r.take(queue)
			if o.Batch != (search.Batch{First: saved, End: saved + missing}) {
				t.Errorf("it asks for %v", o.Batch)
			}
			tally, err := new(search.Runner).Census(t.Context(), o.Job, o.Batch)
			must(t, err)
			r.store(queue, o.key(), encode(result{o, "test", tally}))
			eventually(t, "the one missing batch to complete the search", func() bool { return ledger.Done() == soups })
			must(t, <-ended)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			must(t, os.CopyFS(dir, os.DirFS("../testdata/version1-killed")))
			ledger := open(t, dir)
			if ledger.Done() != saved || ledger.Total().Unsettled["grows"].Count != 10 {
				t.Fatalf("it opens with %d soups, and unsettled %v", ledger.Done(), ledger.Total().Unsettled)
			}
			if resume(t, dir, ledger); !reflect.DeepEqual(ledger.Total(), want) {
				t.Error("the census is not that of an uninterrupted search")
			}
		})
	}
}

func TestAStoredResultOfVersion1GetsPresentCodes(t *testing.T) {
	const stored = `{"version":1,"root":"k","rule":"B2/S34H","first":0,"end":500,"worker":"old",
		"tally":{"soups":500,"objects":{"xp2_3":{"count":5,"soups":[2,4,6]},"xp2_12":{"count":2,"soups":[3,4]}}}}`
	o := order{Job: search.Job{Root: "k", Rule: "B2/S34H"}, Batch: search.Batch{End: 500}}
	r, err := decodeResult(1, o.key(), []byte(stored))
	must(t, err)
	if want := map[string]*soup.Finds{"xp2_3": {Count: 7, Soups: []int64{2, 3, 4}}}; !reflect.DeepEqual(r.Tally.Objects, want) {
		t.Errorf("got %s", encode(r.Tally))
	}
}
