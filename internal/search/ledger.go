package search

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gameoflife/gameoflife/internal/search/soup"
	"github.com/gameoflife/gameoflife/internal/search/state"
)

const (
	// rareAfter is the number of soups in which the common objects have all turned up.
	rareAfter = 10_000
	// unsettledReported is how many unsettled soups of a kind are news. Some rules have little else.
	unsettledReported = 10

	// SavePeriod is how often to call [Ledger.Checkpoint].
	SavePeriod = time.Second
)

// Find is news of a soup: it holds a rare object for the first time, or it did not settle.
type Find struct {
	Soup      int64
	Apgcode   string // empty if the soup did not settle
	Unsettled string // its kind, if so
}

// Ledger adds up batches in order. Only Done may be called from several goroutines.
type Ledger struct {
	Job Job
	// Found, if set, hears of finds, in the order of their soups.
	Found func(Find)
	// Renamed is the number of codes that Open had to bring up to date.
	Renamed int

	total soup.Tally
	done  atomic.Int64
	held  map[int64]soup.Tally // batches that wait for earlier ones, by their first soup

	folder   *state.Folder // nil if nothing is saved
	saved    int64
	nextSave time.Time
}

// NewLedger returns an empty ledger that is kept in memory alone.
func NewLedger(job Job) *Ledger { return &Ledger{Job: job, held: map[int64]soup.Tally{}} }

// Open returns the ledger that is kept in a folder, which it makes if need be, and locks until Close.
func Open(dir string, job Job) (*Ledger, error) {
	f, err := state.Lock(dir, state.Job(job))
	if err != nil {
		return nil, err
	}
	l := NewLedger(job)
	if l.total, l.Renamed, err = f.Load(); err != nil {
		f.Unlock()
		return nil, err
	}
	l.folder, l.saved = f, l.total.Soups
	l.done.Store(l.total.Soups)
	return l, nil
}

// Close frees the folder. It does not save.
func (l *Ledger) Close() {
	if l.folder != nil {
		l.folder.Unlock()
	}
}

// Done returns the number of soups in the total.
func (l *Ledger) Done() int64 { return l.done.Load() }

// Saved returns the number of soups that a crash would not undo.
func (l *Ledger) Saved() int64 { return l.saved }

// Total returns the census of the first Done soups. The next Add changes it.
func (l *Ledger) Total() soup.Tally { return l.total }

// Has reports whether the batch that starts at the given soup is in.
func (l *Ledger) Has(first int64) bool {
	_, held := l.held[first]
	return held || first < l.total.Soups
}

// Add takes the tally of the batch that starts at the given soup, unless that is in already.
// Different batches must not overlap.
func (l *Ledger) Add(first int64, t soup.Tally) {
	if l.Has(first) {
		return
	}
	l.held[first] = t
	for {
		next, ok := l.held[l.total.Soups]
		if !ok {
			break
		}
		delete(l.held, l.total.Soups)
		if l.Found != nil {
			for _, find := range l.findsIn(next) {
				l.Found(find)
			}
		}
		l.total.Add(next)
	}
	l.done.Store(l.total.Soups)
}

// findsIn returns the finds in the batch that is to be folded next.
func (l *Ledger) findsIn(t soup.Tally) (finds []Find) {
	for code, f := range t.Objects {
		if l.total.Objects[code] == nil && f.Soups[0] >= rareAfter {
			finds = append(finds, Find{Soup: f.Soups[0], Apgcode: code})
		}
	}
	for kind, f := range t.Unsettled {
		room := unsettledReported
		if before := l.total.Unsettled[kind]; before != nil {
			room = max(room-len(before.Soups), 0)
		}
		for _, number := range f.Soups[:min(room, len(f.Soups))] {
			finds = append(finds, Find{Soup: number, Unsettled: kind})
		}
	}
	slices.SortFunc(finds, func(a, b Find) int {
		return cmp.Or(cmp.Compare(a.Soup, b.Soup), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	return finds
}

// Save puts the total on disk, if the ledger has a folder.
func (l *Ledger) Save() error {
	if l.folder == nil || l.saved == l.total.Soups {
		return nil
	}
	began := time.Now()
	if err := l.folder.Save(l.total); err != nil {
		return err
	}
	l.saved, l.nextSave = l.total.Soups, began.Add(20*time.Since(began))
	return nil
}

// Checkpoint saves, unless saving would take more than a twentieth of the time.
func (l *Ledger) Checkpoint() error {
	if time.Now().Before(l.nextSave) {
		return nil
	}
	return l.Save()
}
