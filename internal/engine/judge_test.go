package engine

import (
	"math/big"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gameoflife/gameoflife/internal/engine/kernel"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// course runs auto, calling meanwhile at each poll. It returns the engines in
// the order of their turns, and the ticks that were left as each turn began.
func course(t *testing.T, seed quad.Tree, c Config, ticks int64, meanwhile func()) (names []string, lefts []int64) {
	t.Helper()
	a, left := start(t, "", seed, c).(*auto), big.NewInt(ticks)
	defer a.Free()
	err := a.Advance(left, func() bool {
		if a.moving == nil && (names == nil || a.Name() != names[len(names)-1]) {
			names, lefts = append(names, a.Name()), append(lefts, left.Int64())
		}
		meanwhile()
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return names, lefts
}

// onEachClock runs a test in real time, on a clock that stands still, and on one that loses a minute at each poll.
// HashLife must have one thread, as an idle helper would nap its way through each of those minutes.
func onEachClock(t *testing.T, test func(t *testing.T, meanwhile func())) {
	test(t, func() {})
	synctest.Test(t, func(t *testing.T) { test(t, func() {}) })
	synctest.Test(t, func(t *testing.T) { test(t, func() { time.Sleep(time.Minute) }) })
}

func TestTheClockDoesNotMoveTheHandover(t *testing.T) {
	var handovers []int64
	onEachClock(t, func(t *testing.T, meanwhile func()) {
		names, lefts := course(t, lifetest.Soup(100, 100, 0.5, 1), Config{Threads: 1, Memory: plenty}, 1<<30, meanwhile)
		if !slices.Equal(names, []string{"tiles", "hashlife"}) {
			t.Fatalf("a long run took the course %v", names)
		}
		handovers = append(handovers, lefts[1])
	})
	if slices.Min(handovers) != slices.Max(handovers) {
		t.Errorf("HashLife took over with %v ticks left", handovers)
	}
}

func TestBoilingSoupsStayOnTiles(t *testing.T) {
	for _, spelling := range []string{"B3/S23", "B36/S23", "B3/S2-i34q", "345/2/4"} {
		seed, c := lifetest.Soup(512, 512, 0.5, 1), Config{Rule: lifetest.MustRule(spelling), Threads: 2, Memory: plenty}
		onEachClock(t, func(t *testing.T, meanwhile func()) {
			if names, _ := course(t, seed, c, 256, meanwhile); !slices.Equal(names, []string{"tiles"}) {
				t.Errorf("a soup under %s took the course %v", spelling, names)
			}
		})
	}
}

func TestASoupThatIsDyingDownStaysOnTiles(t *testing.T) {
	if !slices.Contains(kernel.Levels(), "avx2") {
		t.Skip("with narrower vectors tiles cost so much more that HashLife deserves a trial")
	}
	t.Setenv("LIFE_CPU", "avx2")
	for seed := range uint64(3) {
		names, _ := course(t, lifetest.Soup(1024, 1024, 0.5, seed), Config{Threads: 2, Memory: plenty}, 8192, func() {})
		if !slices.Equal(names, []string{"tiles"}) {
			t.Errorf("soup %d took the course %v", seed, names)
		}
		if testing.Short() {
			break
		}
	}
}

func TestARegularPatternStaysOnHashLife(t *testing.T) {
	seed := lifetest.Soup(20, 20, 0.5, 1)
	for shift := range uint(5) {
		far, zero := new(big.Int).Lsh(big.NewInt(256), shift), new(big.Int)
		seed = seed.Overlay(seed.Translate(far, zero))
		seed = seed.Overlay(seed.Translate(zero, far))
	}
	onEachClock(t, func(t *testing.T, meanwhile func()) {
		if names, _ := course(t, seed, Config{Threads: 1, Memory: plenty}, 4000, meanwhile); !slices.Equal(names, []string{"hashlife"}) {
			t.Errorf("it took the course %v", names)
		}
	})
}

// lostTrial returns a judge who has just seen HashLife's first leap cut short, and what that leap cost.
func lostTrial(t *testing.T) (j *judge, loss float64) {
	t.Helper()
	root, left := lifetest.Soup(64, 64, 0.5, 1).Root(), big.NewInt(1<<20)
	j = &judge{leaves: root.Leaves(), leafCost: 1e-7, horizon: 1}
	j.started(true, root)
	for j.resume(left, 0); !j.tilesAreDue(left, big.NewInt(64)); j.charge(loss) {
		if loss += 0.001; loss > j.horizon/4 {
			t.Fatal("a leap that never ends was not cut short")
		}
	}
	j.pause(left, loss)
	j.started(false, root)
	return j, loss
}

func TestALeapCutShortDelaysTheNextTrial(t *testing.T) {
	const leaves, tick = 4, 4e-7 // as HashLife was judged
	for _, slowdown := range []float64{1, 10} {
		j, loss := lostTrial(t)
		left := big.NewInt(1 << 40)
		for j.resume(left, 0); !j.hashLifeIsDue(left, leaves/2, func() float64 { return 0 }); {
			left.Sub(left, big.NewInt(1000))
			j.charge(j.stint + 1000*tick*slowdown)
		}
		if waited := j.stint > 4*loss; waited != (slowdown == 1) {
			t.Errorf("tiles at %v times their cost ran %.3f s after a loss of %.3f s", slowdown, j.stint, loss)
		}
	}
}
