package editor

import (
	"errors"
	"image"
	"maps"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/kept"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/pattern"
)

// testStore is a folder that counts writes, and can fail or stall.
type testStore struct {
	kept.Folder
	mu      sync.Mutex
	writes  int
	failure error
	stall   chan struct{}
}

func newStore(t *testing.T) *testStore { return &testStore{Folder: kept.Folder(t.TempDir())} }

func (s *testStore) Write(name string, data []byte) error {
	if s.stall != nil {
		<-s.stall
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writes++; s.failure != nil {
		return s.failure
	}
	return s.Folder.Write(name, data)
}

func (s *testStore) failWith(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failure = err
}

// after lets time pass, and returns the writes so far.
func (s *testStore) after(d time.Duration) int {
	time.Sleep(d)
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.writes
}

// keptGame starts from a blinker, unless the store has the game.
type keptGame struct {
	*testing.T
	*Editor
}

func openKept(t *testing.T, store kept.Store, id string) keptGame {
	e, err := New(playback.NewPool(gameoflife.Options{Threads: 1}), pattern.Pattern{Board: picture(t, "OOO")}, 1024)
	must(t, err)
	e.KeepIn(store, id)
	t.Cleanup(e.Close)
	return keptGame{t, e}
}

func (g keptGame) do(c command) { must(g, g.change(func() error { return g.obey(c) })) }

// drawBlock adds the nth of a row of still lifes.
func (g keptGame) drawBlock(n int) {
	block := gameoflife.NewBoard(image.Pt(5*n, 9), image.Pt(5*n+1, 9), image.Pt(5*n, 10), image.Pt(5*n+1, 10))
	must(g, g.change(func() error {
		return g.edit(false, func(m *playback.Moment) error { m.Board = m.Board.Overlay(block); return nil })
	}))
}

func (g keptGame) ask(name, file string) error {
	_, err := g.Answer(g.Context(), Request{Name: name, Params: map[string]string{"file": file}})
	return err
}

func (g keptGame) population() string { return g.session.State().Board.Population().String() }

func listed(t *testing.T, store kept.Store) (entries []kept.Entry, populations []string) {
	entries, err := kept.List(store)
	must(t, err)
	for _, e := range entries {
		populations = append(populations, e.Population)
	}
	return entries, populations
}

func TestWhenAGameIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newStore(t)
		g := openKept(t, store, "a")
		g.do(command{Op: "toggle"})
		if must(t, g.Keep()); store.after(keepInterval*3/2) != 0 {
			t.Error("a game that only ran was kept")
		}
		for n := range 10 {
			g.drawBlock(n)
		}
		if state := g.keeper.describe().State; state != "pending" || store.after(time.Second) != 1 {
			t.Errorf("ten quick edits were %s, and took %d writes", state, store.after(0))
		}
		g.do(command{Op: "pan", X: 1})
		if store.after(time.Second) != 1 || store.after(keepInterval) != 2 {
			t.Errorf("running on took %d writes", store.after(0))
		}
		g.do(command{Op: "toggle"})
		if store.after(time.Second) != 3 || store.after(time.Hour) != 3 {
			t.Errorf("pausing took %d writes", store.after(0))
		}
		want, got := g.session.State(), openKept(t, store, "a").session.State()
		if !got.Board.Equal(want.Board) || got.Generation.Cmp(want.Generation) != 0 || store.after(time.Hour) != 3 {
			t.Errorf("got generation %v, want %v; %d writes", got.Generation, want.Generation, store.after(0))
		}
	})
}

func TestKeepingThatStallsOrFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newStore(t)
		store.stall = make(chan struct{})
		g := openKept(t, store, "a")
		g.drawBlock(0)
		store.after(time.Second)
		g.drawBlock(1) // does not wait for the store
		close(store.stall)
		store.after(time.Second)

		store.failWith(errors.New("the disk is full"))
		g.drawBlock(2)
		store.after(time.Second)
		_, populations := listed(t, store)
		if d := g.keeper.describe(); d.State != "failed" || d.Problem != "the disk is full" || !slices.Equal(populations, []string{"11"}) {
			t.Errorf("%+v, with %v kept", d, populations)
		}
		store.failWith(nil)
		store.after(keepInterval)
		if _, populations = listed(t, store); g.keeper.describe().State != "kept" || !slices.Equal(populations, []string{"15"}) {
			t.Errorf("afterwards %v are kept", populations)
		}
	})
}

func TestADrawingOutlivesWhatIsOpenedOverIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newStore(t)
		g := openKept(t, store, "a")
		g.drawBlock(0)
		for _, name := range []string{"acorn", "toad", "glider"} {
			store.after(time.Second)
			g.do(command{Op: "builtin", Text: name})
		}
		store.after(time.Second)
		if _, populations := listed(t, store); !slices.Equal(populations, []string{"5", "7"}) {
			t.Errorf("%v are kept", populations)
		}
	})
}

// Tabs draw, reopen each other's games and are killed. Every drawing must stay within some kept game.
func TestNoTabLosesAnothersWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, random := newStore(t), rand.New(rand.NewPCG(1, 2))
		tabs, drawn := map[string]keptGame{}, map[int]bool{}
		for n := range 60 {
			id := string(rune('a' + random.IntN(3)))
			g, open := tabs[id]
			if !open {
				g = openKept(t, store, id)
				tabs[id] = g
			}
			switch entries, _ := listed(t, store); random.IntN(4) {
			case 0:
				g.Close()
				delete(tabs, id)
			case 1:
				if len(entries) > 0 {
					must(t, g.ask("reopen", entries[random.IntN(len(entries))].File))
				}
			default:
				g.drawBlock(n)
				drawn[n] = true
			}
			store.after(time.Second)
		}
		entries, _ := listed(t, store)
		reader := openKept(t, store, "reader")
		for _, entry := range entries {
			must(t, reader.ask("reopen", entry.File))
			board := reader.session.State().Board
			maps.DeleteFunc(drawn, func(n int, _ bool) bool { return board.Crop(image.Rect(5*n, 9, 5*n+1, 10)).Population().Sign() > 0 })
		}
		if len(drawn) > 0 {
			t.Errorf("lost the blocks %v", drawn)
		}
	})
}

func TestADamagedGameIsReportedAndLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newStore(t)
		g := openKept(t, store, "a")
		g.drawBlock(0)
		must(t, g.Keep())
		g.Close()
		entries, _ := listed(t, store)
		path := filepath.Join(string(store.Folder), entries[0].File)
		file, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(path, file[:len(file)-3], 0o600))

		g = openKept(t, store, "a")
		if notice := strings.Join(g.takeNotices(), "; "); !strings.Contains(notice, "damaged") || g.population() != "3" {
			t.Errorf("population %s, with the notice %q", g.population(), notice)
		}
		if err := g.ask("reopen", entries[0].File); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("reopening gave %v", err)
		}
		g.drawBlock(1)
		must(t, g.Keep())
		_, err = os.Stat(path)
		must(t, err)
	})
}

// The sample is never made anew: what users have kept must go on opening.
func TestAGameKeptInVersion1Opens(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS("testdata/kept")))
	g := openKept(t, kept.Folder(folder), "sample")
	state := g.session.State()
	if g.population() != "13" || state.Generation.Cmp(big.NewInt(20)) != 0 || state.Rules.String() != "B36/S23" || state.About.Name != "glider" {
		t.Fatalf("got %q, generation %v of %v:\n%v", state.About.Name, state.Generation, state.Rules, state.Board)
	}
	for _, want := range []string{"13", "9"} {
		if g.do(command{Op: "reset"}); g.population() != want {
			t.Errorf("Reset gave %s cells, want %s", g.population(), want)
		}
	}
}
