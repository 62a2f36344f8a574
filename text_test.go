package gameoflife_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"maps"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format/macrocell"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

// textOf returns a board's text, having checked that both readers get the board back from it.
func textOf(t rapid.TB, b gameoflife.Board) []byte {
	t.Helper()
	text, err := b.MarshalText()
	if err != nil {
		t.Fatal(err)
	}
	again := gameoflife.NewBoard(image.Pt(7, 7))
	if err := again.UnmarshalText(text); err != nil || !again.Equal(b) {
		t.Fatalf("%v: got\n%vwant\n%v", err, again, b)
	}
	if p, err := pattern.Read(bytes.NewReader(text)); err != nil || !p.Board.Equal(b) {
		t.Fatalf("as a file, %v: got\n%vwant\n%v", err, p.Board, b)
	}
	return text
}

func TestBoardTextIsExactAndCanonical(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) image.Point {
		return image.Pt(rapid.IntRange(-70, 70).Draw(t, "x"), rapid.IntRange(-70, 70).Draw(t, "y"))
	})
	lifetest.Check(t, func(t *rapid.T) {
		highest := rapid.SampledFrom([]uint8{1, 2, 255}).Draw(t, "highest")
		state := rapid.Map(rapid.Uint8Range(1, highest), func(s uint8) gameoflife.Cell { return gameoflife.Cell(s) })
		b := gameoflife.Board{}.With(maps.All(rapid.MapOf(point, state).Draw(t, "cells")))
		// The same cells, in a tree that is cut along other lines.
		shift := point.Draw(t, "shift")
		twin := gameoflife.Board{}.With(b.Translate(shift).Cells(image.Rect(-200, -200, 200, 200))).Translate(shift.Mul(-1))
		x, y := lifetest.Offset().Draw(t, "x"), lifetest.Offset().Draw(t, "y")
		far := func(b gameoflife.Board) gameoflife.Board { return gameoflife.Board(quad.Tree(b).Translate(x, y)) }
		if one, other := textOf(t, far(b)), textOf(t, far(twin)); !bytes.Equal(one, other) {
			t.Fatalf("equal boards give\n%s\nand\n%s", one, other)
		}
	})
}

func TestTextOfAnAncientGun(t *testing.T) {
	gun, err := pattern.Read(strings.NewReader("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"))
	if err != nil {
		t.Fatal(err)
	}
	game, err := gameoflife.NewGame(gun.Board, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := game.AdvanceTo(t.Context(), new(big.Int).Lsh(big.NewInt(1), 100)); err != nil {
		t.Fatal(err)
	}
	if text := textOf(t, game.Board()); len(text) > 1<<20 || game.Board().Population().IsInt64() {
		t.Errorf("%v cells take %d bytes", game.Board().Population(), len(text))
	}
}

func TestRulesAsKeys(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		want := map[gameoflife.Rules]int{{}: 1, gameoflife.Rules(lifetest.Rule().Draw(t, "rule")): 2}
		text, err := json.Marshal(want)
		var got map[gameoflife.Rules]int
		if err := errors.Join(err, json.Unmarshal(text, &got)); err != nil || !maps.Equal(got, want) {
			t.Fatalf("%s: got %v, %v", text, got, err)
		}
	})
}

func TestBadTextChangesNothing(t *testing.T) {
	want := gameoflife.NewBoard(image.Pt(1, 2))
	for text, cause := range map[string]string{
		"":                        "starts with [M2]",
		"3o!":                     "starts with [M2]",
		"[M2]\n*$\nwords\n":       "line 3: not a macrocell node",
		"[M2]\n*$\n4 1 0 0 0\n*$": "line 4: the file breaks off",
		"[M2]\n5000 0 0 0 0\n":    "depth limit",
		"[M2]\n*$\n4 2 0 0 0\n" + strings.Repeat("\n", 300): "line 3: node 2 refers",
	} {
		b := want
		if err := b.UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) || !b.Equal(want) {
			t.Errorf("%q: got %v\n%v", text, err, b)
		}
	}
	if _, err := macrocell.Decode([]byte("[M2]\n*$\n4 1 0 0 0\n"+strings.Repeat("5 2 0 0 0\n", 1<<16)), 1<<20); !errors.Is(err, gameoflife.ErrMemoryLimit) {
		t.Errorf("past the memory limit: got %v", err)
	}
	rules, _ := gameoflife.ParseRules("B36/S23")
	if err := rules.UnmarshalText([]byte("B9")); err == nil || rules.String() != "B36/S23" {
		t.Errorf("got %v, %v", rules, err)
	}
}

func FuzzUnmarshalText(f *testing.F) {
	for _, text := range []string{"[M2]\n", "[M2] (life)\r\n#R B3/S23\r\n.*$***$\r\n4 1 0 0 1\r\n", "[M2]\n1 0 255 1 0\n2 1 0 0 1", "B2-a/S12", "345/2/4:T9,9"} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var b gameoflife.Board
		if b.UnmarshalText(text) == nil {
			textOf(t, b)
		}
		var rules, again gameoflife.Rules
		if rules.UnmarshalText(text) == nil {
			text, _ := rules.MarshalText()
			if err := again.UnmarshalText(text); err != nil || again != rules {
				t.Fatalf("%s came back as %v, %v", text, again, err)
			}
		}
	})
}
