package pattern_test

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

// behaviour is what a classic is known to do.
type behaviour struct {
	period     int // for a methuselah, its lifespan
	far, aside int // cells moved in a period, along and across
	cells      int // a still life's population, a gun's gain in a period, a methuselah's final population
}

var behaviours = map[string]behaviour{
	"block": {cells: 4}, "beehive": {cells: 6}, "loaf": {cells: 7}, "boat": {cells: 5}, "tub": {cells: 4},
	"ship": {cells: 6}, "pond": {cells: 8}, "barge": {cells: 6}, "long-boat": {cells: 7}, "mango": {cells: 8},
	"eater-1": {cells: 7}, "snake": {cells: 6}, "aircraft-carrier": {cells: 6},

	"blinker": {period: 2}, "toad": {period: 2}, "beacon": {period: 2}, "clock": {period: 2}, "pulsar": {period: 3},
	"mold": {period: 4}, "octagon-2": {period: 5}, "unix": {period: 6}, "figure-8": {period: 8},
	"koks-galaxy": {period: 8}, "tumbler": {period: 14}, "pentadecathlon": {period: 15},
	"queen-bee-shuttle": {period: 30}, "twin-bees-shuttle": {period: 46},

	"glider": {4, 1, 1, 0}, "lwss": {4, 2, 0, 0}, "mwss": {4, 2, 0, 0}, "hwss": {4, 2, 0, 0},
	"schick-engine": {12, 6, 0, 0}, "dart": {3, 1, 0, 0}, "canada-goose": {4, 1, 1, 0}, "spider": {5, 1, 0, 0},
	"loafer": {7, 1, 0, 0}, "weekender": {7, 2, 0, 0}, "copperhead": {10, 1, 0, 0}, "sir-robin": {6, 2, 1, 0},

	"gosper-glider-gun": {30, 0, 0, 5}, "new-gun": {46, 0, 0, 5}, "b-52-bomber": {104, 0, 0, 10}, "simkin-glider-gun": {120, 0, 0, 10},

	"puffer-1": {128, 64, 0, 0}, "puffer-train": {140, 70, 0, 0}, "blinker-puffer": {8, 4, 0, 0}, "pufferfish": {12, 6, 0, 0},
	"block-laying-switch-engine": {288, 24, 24, 0}, "noahs-ark": {1344, 112, 112, 0},

	"herschel": {128, 0, 0, 24}, "diehard": {130, 0, 0, 0}, "b-heptomino": {148, 0, 0, 28}, "pi-heptomino": {173, 0, 0, 55},
	"thunderbird": {243, 0, 0, 46}, "r-pentomino": {1103, 0, 0, 116}, "acorn": {5206, 0, 0, 633},
	"rabbits": {17331, 0, 0, 1744}, "lidka": {29053, 0, 0, 1625},
}

func TestBuiltinsBehaveAsDescribed(t *testing.T) {
	proofs := map[string]func(trial){
		"still life": trial.staysStill, "oscillator": trial.recurs, "spaceship": trial.recurs,
		"gun": trial.fires, "puffer": trial.puffs, "methuselah": trial.settles,
	}
	if len(pattern.Builtins()) != len(behaviours) {
		t.Errorf("%d built-ins, but %d behaviours", len(pattern.Builtins()), len(behaviours))
	}
	for _, classic := range pattern.Builtins() {
		t.Run(classic.Name, func(t *testing.T) {
			want, known := behaviours[classic.Name]
			p, err := pattern.Builtin(classic.Name)
			if err != nil || !known || p.Name != classic.Name || p.Author != classic.Discoverer || p.Frame.Min != (image.Point{}) {
				t.Fatalf("got %+v, %v; its behaviour is known: %v", p, err, known)
			}
			if testing.Short() && want.period > 1200 {
				t.Skip("a long run")
			}
			game, err := gameoflife.NewGame(p.Board, nil)
			if err != nil {
				t.Fatal(err)
			}
			proofs[classic.Kind](trial{t, want, p, game})
		})
	}
}

// trial is a classic being put to the proof.
type trial struct {
	t    *testing.T
	want behaviour
	seed pattern.Pattern
	game *gameoflife.Game
}

func (r trial) advance(ticks int) gameoflife.Board {
	if err := r.game.Advance(r.t.Context(), int64(ticks)); err != nil {
		r.t.Fatal(err)
	}
	return r.game.Board()
}

func (r trial) populationAfter(ticks int) int { return int(r.advance(ticks).Population().Int64()) }

// says checks that the description holds the figures that were proved.
func (r trial) says(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !strings.Contains(r.seed.Comments[0], text) {
		r.t.Errorf("%q does not say %q", r.seed.Comments[0], text)
	}
}

func (r trial) saysSpeed() {
	far, period := r.want.far, r.want.period
	switch {
	case far == 0:
		r.says("Period %d:", period)
	case r.want.aside == far:
		r.says("c/%d diagonal:", period/far)
	case r.want.aside > 0:
		r.says("(%d,%d)c/%d:", far, r.want.aside, period)
	case period%far == 0:
		r.says("c/%d:", period/far)
	default:
		r.says("%dc/%d:", far, period)
	}
}

func (r trial) staysStill() {
	if next := r.advance(1); !next.Equal(r.seed.Board) || r.populationAfter(0) != r.want.cells {
		r.t.Errorf("it became\n%v", next)
	}
}

// recurs checks when the seed's shape first comes back, and where.
func (r trial) recurs() {
	r.saysSpeed()
	for ticks := 1; ticks <= r.want.period; ticks++ {
		now := r.advance(1)
		box, _ := now.Bounds()
		if !now.Equal(r.seed.Board.Translate(box.Min)) {
			continue
		}
		x, y := max(box.Min.X, -box.Min.X), max(box.Min.Y, -box.Min.Y)
		if got := (behaviour{period: ticks, far: max(x, y), aside: min(x, y)}); got != r.want {
			r.t.Errorf("got %+v, want %+v", got, r.want)
		}
		return
	}
	r.t.Errorf("it is not back after %d generations", r.want.period)
}

// fires checks that the gun's frame first repeats after its period, and that each period adds its gliders.
func (r trial) fires() {
	r.says("every %d generations", r.want.period)
	gun := maps.Collect(r.advance(2 * r.want.period).Cells(r.seed.Frame))
	for range 3 {
		before := r.populationAfter(0)
		for ticks := 1; ticks <= r.want.period; ticks++ {
			if same := maps.Equal(gun, maps.Collect(r.advance(1).Cells(r.seed.Frame))); same != (ticks == r.want.period) {
				r.t.Fatalf("after %d generations, the gun repeats: %v", ticks, same)
			}
		}
		if gain := r.populationAfter(0) - before; gain != r.want.cells {
			r.t.Errorf("it gained %d cells, want %d", gain, r.want.cells)
		}
	}
}

// puffs checks that a window which moves at the puffer's speed sees the same
// cells after each period, while the whole pattern grows.
func (r trial) puffs() {
	r.saysSpeed()
	periods := 2 + 1000/r.want.period
	first := r.advance(periods * r.want.period)
	second := r.advance(r.want.period)
	later := r.advance(4 * r.want.period)
	if later.Population().Cmp(second.Population()) <= 0 {
		r.t.Error("it leaves nothing behind")
	}
	step := image.Pt(r.want.far, r.want.aside)
	for range 4 {
		step = image.Pt(-step.Y, step.X)
		head := func(b gameoflife.Board, periods int) map[image.Point]gameoflife.Cell {
			return maps.Collect(b.Translate(step.Mul(-periods)).Cells(r.seed.Frame.Inset(-40)))
		}
		if h := head(first, periods); len(h) > 0 && maps.Equal(h, head(second, periods+1)) && maps.Equal(h, head(later, periods+5)) {
			return
		}
	}
	r.t.Errorf("it does not move as %+v in any direction", r.want)
}

// settles checks that the pattern is only ash and gliders at its lifespan, and not a generation sooner.
func (r trial) settles() {
	const wait = 1200 // a multiple of every period in the ash
	r.says("%v cells", r.seed.Board.Population())
	r.says("generation %d.", r.want.period)
	before, at := r.advance(r.want.period-1), r.advance(1)
	if got := r.populationAfter(0); got != r.want.cells {
		r.t.Errorf("it has %d cells, want %d", got, r.want.cells)
	}
	if onlyGlidersMove(before, r.advance(wait-1), wait/4) {
		r.t.Error("it settles sooner")
	}
	if !onlyGlidersMove(at, r.advance(1), wait/4) {
		r.t.Error("it settles later")
	}
}

// onlyGlidersMove reports whether later has the same cells as now, each in its place or that far along a diagonal.
func onlyGlidersMove(now, later gameoflife.Board, far int) bool {
	moves := []image.Point{{}, {far, far}, {far, -far}, {-far, far}, {-far, -far}}
	box, _ := now.Bounds()
	for p := range now.Cells(box) {
		if !slices.ContainsFunc(moves, func(by image.Point) bool { return later.At(p.Add(by)) == gameoflife.Live }) {
			return false
		}
	}
	return now.Population().Cmp(later.Population()) == 0
}

func TestBuiltinNames(t *testing.T) {
	for typed, want := range map[string]string{
		"Gosper Glider Gun": "gosper-glider-gun", "glider_gun": "gosper-glider-gun", "Kok’s galaxy": "koks-galaxy",
		"Rpentomino": "r-pentomino", "Light-weight spaceship": "lwss", "die hard": "diehard", "Octagon II": "octagon-2",
	} {
		if p, err := pattern.Builtin(typed); err != nil || p.Name != want {
			t.Errorf("%q is %q, %v; want %q", typed, p.Name, err, want)
		}
	}
	for typed, want := range map[string]string{
		"gilder": `did you mean "glider"?`, "fishook": `did you mean "eater-1"?`, "queen bee": `did you mean "queen-bee-shuttle"?`,
		"elephant": `named "elephant"`, "": `named ""`,
	} {
		if _, err := pattern.Builtin(typed); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", typed, err, want)
		}
	}
}
