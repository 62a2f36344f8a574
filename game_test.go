package gameoflife

import (
	"context"
	"errors"
	"image"
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"
)

func TestBadOptionsAreNamed(t *testing.T) {
	for cause, opts := range map[string]Options{
		"generation":   {Generation: big.NewInt(-1)},
		"threads":      {Threads: -1},
		"memory limit": {MemoryLimit: -1},
		`"warp"`:       {Engine: "warp"},
	} {
		if _, err := NewGame(glider, &opts); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %s", err, cause)
		}
	}
}

func TestStatesBeyondTheRulesAreRefused(t *testing.T) {
	seed := glider.With(maps.All(map[image.Point]Cell{{9, 9}: 5}))
	eachEngine(t, func(t *testing.T, engine Engine) {
		if _, err := NewGame(seed, &Options{Engine: engine}); err == nil || !strings.Contains(err.Error(), "state 5") {
			t.Errorf("got %v", err)
		}
	})
}

func TestEmptyBoardStaysEmpty(t *testing.T) {
	eachEngine(t, func(t *testing.T, engine Engine) {
		game := newGame(t, Board{}, Options{Engine: engine})
		must(t, game.Advance(t.Context(), 100))
		if !game.Board().Equal(Board{}) || game.Generation().Int64() != 100 {
			t.Errorf("generation %v holds %v", game.Generation(), game.Board())
		}
	})
}

func TestGameOnlyRunsForward(t *testing.T) {
	game := newGame(t, glider, Options{Generation: big.NewInt(10)})
	ctx := t.Context()
	if game.Advance(ctx, -1) == nil || game.AdvanceTo(ctx, big.NewInt(9)) == nil || game.AdvanceTo(ctx, nil) == nil {
		t.Error("a step back was accepted")
	}
	if game.Generation().Int64() != 10 || !game.Board().Equal(glider) {
		t.Error("a refused step changed the game")
	}
}

func TestNumbersAreCopied(t *testing.T) {
	start, target := big.NewInt(10), big.NewInt(14)
	var last Stats
	game := newGame(t, glider, Options{Generation: start, Progress: func(s Stats) { last = s }})
	start.SetInt64(99)
	game.Generation().SetInt64(99)
	must(t, game.AdvanceTo(t.Context(), target))
	if last.Generation.Int64() != 14 || last.Engine == Auto || last.Memory <= 0 {
		t.Errorf("the last report is %+v", last)
	}
	last.Generation.SetInt64(99)
	if target.Int64() != 14 || game.Generation().Int64() != 14 || !game.Board().Equal(glider.Translate(image.Pt(1, 1))) {
		t.Errorf("the target is %v and the generation %v, want 14", target, game.Generation())
	}
}

func TestPlayerStrides(t *testing.T) {
	var seen []int64
	player := Player{Seed: glider, Options: Options{Generation: big.NewInt(100)}, Stride: big.NewInt(8)}
	must(t, player.Play(t.Context(), func(generation *big.Int, b Board) bool {
		if moved := 2 * len(seen); !b.Equal(glider.Translate(image.Pt(moved, moved))) {
			t.Errorf("generation %v is wrong", generation)
		}
		seen = append(seen, generation.Int64())
		return len(seen) < 3
	}))
	if want := []int64{100, 108, 116}; !slices.Equal(seen, want) {
		t.Errorf("saw %v, want %v", seen, want)
	}
}

func TestPlayerStopsOnErrors(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	watch := func(*big.Int, Board) bool {
		cancel()
		return true
	}
	if err := (Player{Seed: glider}).Play(ctx, watch); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel: %v", err)
	}
	if err := (Player{Stride: new(big.Int)}).Play(ctx, watch); err == nil || !strings.Contains(err.Error(), "stride") {
		t.Errorf("with a stride of 0: %v", err)
	}
}

func TestRules(t *testing.T) {
	rules, err := ParseRules("23/3")
	if err != nil || rules != (Rules{}) || rules.String() != "B3/S23" || rules.States() != 2 {
		t.Errorf("got %v, %v; want Conway's", rules, err)
	}
}
