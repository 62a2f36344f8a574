package editor

import (
	"errors"
	"image"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

// A piece laid across a joined edge must live as it would in the open.
func TestAWrappedPieceRunsAsOne(t *testing.T) {
	tick := func(t *rapid.T, cells quad.Tree, rules gameoflife.Rules) quad.Tree {
		game, err := gameoflife.NewGame(gameoflife.Board(cells), &gameoflife.Options{Rules: rules, Engine: gameoflife.Sweep})
		if err != nil || game.Tick() != nil {
			t.Fatal(err)
		}
		return quad.Tree(game.Board())
	}
	lifetest.Check(t, func(t *rapid.T) {
		suffix := rapid.SampledFrom([]string{"T20,20", "T20+3,20", "T20,20-2", "T20,0", "K20*,20", "K20,20*+1", "C20,20", "S20"}).Draw(t, "grid")
		rules := gameoflife.Rules(lifetest.MustRule("B3/S23:" + suffix))
		edge := rapid.SampledFrom([][2]int64{{-13, -3}, {7, -3}, {-3, -13}, {-3, 7}}).Draw(t, "edge")
		piece := lifetest.Soup(6, 6, 0.5, rapid.Uint64().Draw(t, "soup")).Translate(big.NewInt(edge[0]), big.NewInt(edge[1]))
		before, errBefore := wrap(piece, gridOf(rules))
		after, errAfter := wrap(tick(t, piece, gameoflife.Rules{}), gridOf(rules))
		if err := errors.Join(errBefore, errAfter); err != nil || !tick(t, before, rules).Equal(after) {
			t.Fatalf("it runs differently (%v)", err)
		}
	})
}

func TestNothingFallsOffAGridSilently(t *testing.T) {
	u := newUser(t, "B3/S23:P10,10", 0)
	defer u.Close()
	u.paste(gliderRLE, 30, -5)
	if u.selected() != image.Rect(2, -5, 5, -2) {
		t.Errorf("a paste beyond the edge went to %v", u.selected())
	}
	if err := u.obey(command{Op: "nudge", X: 1}); !errors.Is(err, errOffGrid) {
		t.Errorf("a move over the edge gave %v", err)
	}
	u.sweep("stroke", image.Pt(3, 3), image.Pt(8, 3))
	u.isTold("beyond the grid's edge")
	u.press("rule :T10,10")
	if _, err := u.tryPaste("11o!", image.Point{}); !errors.Is(err, errOverlaps) {
		t.Errorf("a paste wider than a torus gave %v", err)
	}
	u.sees(0, 7, "B3/S23:T10,10")
}

func TestACopyLiesOnItsGrid(t *testing.T) {
	u := newUser(t, "B3/S23:T10,10", 0)
	defer u.Close()
	copying := map[string]string{"format": "rle", "selection": ""}
	u.sweep("drag", image.Pt(0, 0), image.Pt(2, 2))
	if text, err := u.ask("save", "", copying); err == nil {
		t.Errorf("an empty selection was copied as %q", text)
	}
	for _, piece := range []string{"10o9$o!", "o11bo!"} {
		u.press("clear")
		u.paste(piece, 4, 4)
		text, err := u.ask("save", "", copying)
		must(t, err)
		p, err := pattern.Read(strings.NewReader(text))
		must(t, err)
		_, err = gameoflife.NewGame(p.Board, &gameoflife.Options{Rules: u.now().Rules})
		if err != nil || p.Board.Population().Cmp(u.now().Board.Population()) != 0 {
			t.Errorf("%s was copied as %q: %v", piece, text, err)
		}
	}
}
