package search

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/search/soup"
	"github.com/gameoflife/gameoflife/object"
	"github.com/gameoflife/gameoflife/pattern"
)

var testJob = Job{Root: "k_test", Rule: "B3/S23"}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantCensus compares a ledger with one pool's census of so many soups.
func wantCensus(t *testing.T, l *Ledger, soups int64) {
	t.Helper()
	want, err := new(Runner).Census(t.Context(), l.Job, Batch{End: soups})
	must(t, err)
	if !reflect.DeepEqual(l.Total(), want) {
		t.Errorf("the total of %d soups is not the census of the first %d", l.Done(), soups)
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	for _, threads := range []int{1, 2, 5} {
		l := NewLedger(testJob)
		must(t, Run(t.Context(), l, 131, Machine{Threads: threads}))
		wantCensus(t, l, 131)
	}
}

func TestASoupThatOutgrowsTheMemoryIsUnsettled(t *testing.T) {
	const tooLittle, enough = 1 << 19, 4 << 20 // an eighth of which is too little
	for memory, kind := range map[int64]string{tooLittle: "unknown", enough: "grows"} {
		for _, threads := range []int{1, 8} {
			l := NewLedger(Job{Root: "a", Rule: "B2/S"})
			must(t, Run(t.Context(), l, 1, Machine{Threads: threads, Memory: memory}))
			if got, want := l.Total().Unsettled, map[string]*soup.Finds{kind: {Count: 1, Soups: []int64{0}}}; !reflect.DeepEqual(got, want) {
				t.Errorf("%d bytes, %d threads: got %v, want it to be %s", memory, threads, got, kind)
			}
		}
	}
}

func TestAStoppedSearchIsSaved(t *testing.T) {
	dir := t.TempDir()
	l, err := Open(dir, testJob)
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		for l.Done() == 0 && ctx.Err() == nil {
			runtime.Gosched()
		}
		stop()
	}()
	if err := Run(ctx, l, Endless, Machine{Threads: 2}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	l.Close()
	again, err := Open(dir, testJob)
	must(t, err)
	defer again.Close()
	wantCensus(t, again, l.Done())
}

func TestBatchesCountOnceInAnyOrder(t *testing.T) {
	const size, batches = rareAfter / 2, 5
	tally := func(i int64) soup.Tally {
		return soup.Tally{
			Soups: size,
			Objects: map[string]*soup.Finds{
				"xs4_33":                       {Count: 7, Soups: []int64{i * size}},
				"xs1_" + string(rune('a'+i/2)): {Count: 1, Soups: []int64{i*size + 1}},
			},
		}
	}
	lifetest.Check(t, func(t *rapid.T) {
		arrivals := append(rapid.SliceOf(rapid.Int64Range(0, batches-1)).Draw(t, "duplicates"), 0, 1, 2, 3, 4)
		l := NewLedger(testJob)
		var finds []Find
		l.Found = func(f Find) { finds = append(finds, f) }
		for _, i := range rapid.Permutation(arrivals).Draw(t, "order") {
			l.Add(i*size, tally(i))
		}
		blocks := l.Total().Objects["xs4_33"]
		if l.Done() != size*batches || len(l.held) != 0 || blocks.Count != 7*batches || !slices.Equal(blocks.Soups, []int64{0, size, 2 * size}) {
			t.Fatalf("%d soups, %d held, blocks %v", l.Done(), len(l.held), blocks)
		}
		if want := []Find{{Soup: 2*size + 1, Apgcode: "xs1_b"}, {Soup: 4*size + 1, Apgcode: "xs1_c"}}; !slices.Equal(finds, want) {
			t.Fatalf("found %v, want %v", finds, want)
		}
	})
}

func TestAStuckBatchHoldsBackAWindowAtMost(t *testing.T) {
	batches, outcomes := make(chan Batch), make(chan outcome)
	l, ended := NewLedger(testJob), make(chan error)
	ctx, stop := context.WithCancel(t.Context())
	go func() { ended <- dispatch(ctx, l, Endless, 2, batches, outcomes) }()
	finish := func(b Batch) { outcomes <- outcome{Batch: b, tally: soup.Tally{Soups: b.Soups()}, took: batchTime} }
	stuck := <-batches
	var last Batch
	for range Window - 1 {
		last = <-batches
		finish(last)
	}
	select {
	case b := <-batches:
		t.Errorf("%v is beyond the window", b)
	case <-time.After(50 * time.Millisecond):
	}
	finish(stuck)
	if next := <-batches; next.First != last.End || l.Done() != last.End {
		t.Errorf("went on with %v after %d soups, want %d", next, l.Done(), last.End)
	}
	stop()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

const stateName = "search.json"

func fixture(t testing.TB) string {
	text, err := os.ReadFile(filepath.Join("testdata", "version1", stateName))
	must(t, err)
	return string(text)
}

func folderWith(t *testing.T, text string) string {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, stateName), []byte(text), 0o600))
	return dir
}

// Every later release must pass this with the fixture as it is.
func TestAFolderOfVersion1Resumes(t *testing.T) {
	fromAnEditor := "\ufeff" + strings.ReplaceAll(fixture(t), ",", ",\r\n  ")
	for _, text := range []string{fixture(t), fromAnEditor} {
		l, err := Open(folderWith(t, text), testJob)
		must(t, err)
		wantCensus(t, l, 37)
		must(t, Run(t.Context(), l, 100, Machine{Threads: 2}))
		wantCensus(t, l, 100)
		l.Close()
	}
}

func jobIn(t *testing.T, rule, symmetry string) Job {
	s, err := random.ParseSymmetry(symmetry)
	must(t, err)
	return Job{Root: testJob.Root, Rule: rule, Symmetry: s}
}

func wantVersion(t *testing.T, dir string, version int) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, stateName))
	must(t, err)
	if !strings.HasPrefix(string(text), fmt.Sprintf(`{"version":%d,`, version)) {
		t.Errorf("got %.80s, want version %d", text, version)
	}
}

func TestOnlyWhatTheFirstReleaseWouldSpoilHasVersion2(t *testing.T) {
	for job, version := range map[Job]int{testJob: 1, jobIn(t, "B3/S23", "D2_+1"): 2, jobIn(t, "B3/S23", "8x32"): 2, jobIn(t, "B2/S34H", "C1"): 2} {
		dir := t.TempDir()
		for _, soups := range []int64{5, 12} {
			l, err := Open(dir, job)
			must(t, err)
			wantVersion(t, dir, version)
			must(t, Run(t.Context(), l, soups, Machine{Threads: 1}))
			wantVersion(t, dir, version)
			wantCensus(t, l, soups)
			l.Close()
		}
	}
}

func TestAPlainSearchIsStoredAsTheFirstReleaseDid(t *testing.T) {
	dir := t.TempDir()
	l, err := Open(dir, testJob)
	must(t, err)
	defer l.Close()
	must(t, Run(t.Context(), l, 37, Machine{Threads: 1}))
	if text, _ := os.ReadFile(filepath.Join(dir, stateName)); string(text) != fixture(t) {
		t.Errorf("got %s", text)
	}
}

func TestHexagonalCodesOfVersion1AreMerged(t *testing.T) {
	text, err := os.ReadFile(filepath.Join("testdata", "version1-hexagonal.json"))
	must(t, err)
	dir, job := folderWith(t, string(text)), Job{Root: "k_hex", Rule: "B2/S34H"}
	l, err := Open(dir, job)
	must(t, err)
	defer l.Close()
	// The file has the domino as xp2_3 666 times, and as xp2_12 328 times.
	if objects := l.Total().Objects; objects["xp2_3"].Count != 666+328 || objects["xp2_12"] != nil || l.Renamed == 0 {
		t.Errorf("%d codes were renamed, and it has %v and %v", l.Renamed, objects["xp2_3"], objects["xp2_12"])
	}
	wantCensus(t, l, 300)
	wantVersion(t, dir, 1)
	must(t, Run(t.Context(), l, 400, Machine{Threads: 2}))
	wantCensus(t, l, 400)
	wantVersion(t, dir, 2)
}

// The runner is shared, as a worker's is when one search follows another.
func TestEverySymmetryCountsItsOwnSoups(t *testing.T) {
	const soups = 3
	var runner Runner
	for _, s := range random.Symmetries() {
		job, want := jobIn(t, testJob.Rule, s.String()), map[string]int64{}
		for number := range int64(soups) {
			board, err := pattern.Soup(job.ID(number), s.String())
			must(t, err)
			ash, err := object.Census(t.Context(), board, nil)
			must(t, err)
			for _, c := range ash.Objects {
				want[c.Apgcode] += c.Count
			}
		}
		got, err := runner.Census(t.Context(), job, Batch{End: soups})
		must(t, err)
		if !maps.EqualFunc(got.Objects, want, func(f *soup.Finds, count int64) bool { return f.Count == count }) {
			t.Errorf("%v: the counts are not %v", s, want)
		}
	}
}

func TestFoldersThatAreRefused(t *testing.T) {
	good := fixture(t)
	for _, tt := range []struct {
		text string
		job  Job
		want string
	}{
		{good, Job{Root: "other", Rule: testJob.Rule}, `root "k_test", not "other"`},
		{good, Job{Root: testJob.Root, Rule: "B36/S23"}, "rule B3/S23, not B36/S23"},
		{good, jobIn(t, testJob.Rule, "D8_1"), "symmetry C1, not D8_1"},
		{`{"version":3,"sha256":[]}`, testJob, "version 3"},
		{"", testJob, "damaged"},
		{"{}", testJob, "no version"},
		{good[:len(good)/2], testJob, "damaged"},
		{strings.Replace(good, `"soups":37`, `"soups":38`, 1), testJob, "checksum"},
	} {
		dir := folderWith(t, tt.text)
		if _, err := Open(dir, tt.job); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want %q", err, tt.want)
		}
		if after, _ := os.ReadFile(filepath.Join(dir, stateName)); string(after) != tt.text {
			t.Errorf("%s: the file was changed", tt.want)
		}
	}
}

func TestAFolderTakesOneSearchAtATime(t *testing.T) {
	dir := t.TempDir()
	l, err := Open(dir, testJob)
	must(t, err)
	defer l.Close()
	if _, err := Open(dir, testJob); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkRun shows what cutting a search into batches costs one thread.
func BenchmarkRun(b *testing.B) {
	const soups = 20_000
	b.Run("whole", func(b *testing.B) {
		for b.Loop() {
			_, err := new(Runner).Census(b.Context(), testJob, Batch{End: soups})
			must(b, err)
		}
	})
	b.Run("batches", func(b *testing.B) {
		for b.Loop() {
			must(b, Run(b.Context(), NewLedger(testJob), soups, Machine{Threads: 1}))
		}
	})
}
