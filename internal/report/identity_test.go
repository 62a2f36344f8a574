package report

import (
	"fmt"
	"image"
	"math/big"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/object"
	"github.com/gameoflife/gameoflife/pattern"
)

func TestIdentity(t *testing.T) {
	builtin := func(name string) gameoflife.Board {
		p, err := pattern.Builtin(name)
		if err != nil {
			t.Fatal(err)
		}
		return p.Board
	}
	for _, c := range []struct {
		seed  gameoflife.Board
		limit int64
		want  string
	}{
		{gameoflife.Board{}, 0, "kind: empty;"},
		{gameoflife.NewBoard(image.Pt(0, 0)), 0, "kind: dies out;lifespan: 1 generation;"},
		{builtin("block"), 0, "kind: still life;name: block;apgcode: xs4_33;population: 4 cells;bounding box: 2x2;symmetry: D8 (that of a square);"},
		{builtin("beacon"), 0, "period: 2;apgcode: xp2_318c;population: 6 to 8 cells, mean 7;bounding box: 4x4;mod: 2;heat: 2;volatility: 0.25;"},
		{builtin("glider").Rotate(2), 0, "speed: c/4 diagonal;moves: 1 right and 1 down each period;"},
		{builtin("glider"), 0, "moves: 1 left and 1 up each period;"},
		{builtin("r-pentomino"), 0, "kind: settles;lifespan: 1103 generations;final population: 116 cells;"},
		{builtin("gosper-glider-gun"), 0, "kind: grows;period: 30;growth: 5 cells each period;source: gun;gun period: 30;emits: 1 x glider each gun period;evidence: observed for "},
		{builtin("block-laying-switch-engine"), 0, "period: 144;growth: 16 cells each period;source: puffer;puffer period: 288;speed: c/12 diagonal;moves: 24 left and 24 up each puffer period;emits: 8 x block each"},
		{builtin("blinker"), 0, "strict volatility: 0.8;rotor: 4 cells;stator: 1 cell;symmetry: D4+ (two mirrors);minimum rule: B3i/S2i;maximum rule: B2-a345678/S01c2345678;"},
		{builtin("glider"), 0, "volatility: 1;symmetry: C1 (none);minimum rule: B3aijn/S2ae3jnr;"},
		{builtin("acorn"), 100, "kind: unknown;reason: the limit was reached after 100 ticks;"},
	} {
		id, err := object.Identify(t.Context(), c.seed, &object.Options{Limit: c.limit})
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, l := range Identity(id) {
			got.WriteString(l.Label + ": " + l.Text + ";")
		}
		if !strings.Contains(got.String(), c.want) {
			t.Errorf("got  %s\nwant %s", &got, c.want)
		}
	}
}

func TestADirtyPufferNamesItsCommonestObjects(t *testing.T) {
	source := &object.Source{Kind: object.Puffer, Motion: object.Motion{Period: big.NewInt(4), DX: big.NewInt(2), DY: new(big.Int)}}
	for i := range int64(10) {
		source.Emits = append(source.Emits, object.Count{Apgcode: fmt.Sprint("code", i), Count: 10 - i})
	}
	lines := Recurrence(big.NewInt(8), object.Motion{}, false, source)
	if first, last := lines[0].Text, lines[len(lines)-1].Text; !strings.HasSuffix(first, "the puffer itself has that period, and a shorter one") ||
		!strings.HasSuffix(last, "3 x code7, 3 other objects each puffer period") {
		t.Errorf("got %v", lines)
	}
}

func TestCensus(t *testing.T) {
	two := []object.Count{{Count: 1}, {Count: 2}}
	for want, ash := range map[string]object.Ash{
		"Dies after 1 generation, and leaves nothing.":    {Kind: object.Dies, Lifespan: 1},
		"Periodic from the start: 1 object.":              {Kind: object.StillLife, Objects: two[:1]},
		"Settles after 1,103 generations into 3 objects.": {Kind: object.Settles, Lifespan: 1103, Objects: two},
		"Not settled within the limit, so no count is final.\nAfter 9 generations it has 0 objects and 5 unsettled cells.": {Kind: object.Unknown, Ticks: 9, Unsettled: 5},
	} {
		if got := Census(ash); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
