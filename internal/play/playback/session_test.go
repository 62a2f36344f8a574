package playback

import (
	"errors"
	"image"
	"math/big"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/play/raster"
)

var glider = gameoflife.NewBoard(image.Pt(1, 0), image.Pt(2, 1), image.Pt(0, 2), image.Pt(1, 2), image.Pt(2, 2))

func open(t rapid.TB, seed gameoflife.Board, options gameoflife.Options) *Session {
	t.Helper()
	s, err := New(seed, About{}, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func await(t rapid.TB, s *Session, ready func(State) bool) State {
	t.Helper()
	for {
		state := s.State()
		if ready(state) {
			return state
		}
		select {
		case <-state.Changed:
		case <-time.After(time.Minute):
			t.Fatalf("stuck at generation %v, with the goal %v", state.Generation, state.Goal)
		}
	}
}

func settled(t rapid.TB, s *Session) State {
	t.Helper()
	return await(t, s, func(state State) bool { return state.Goal == nil })
}

func TestAnyCommandsShowTheRightBoard(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		seed := gameoflife.Board(lifetest.Soup(16, 16, 0.4, rapid.Uint64().Draw(t, "soup")))
		s := open(t, seed, gameoflife.Options{Generation: big.NewInt(5)})
		defer s.Close()
		want := int64(5)
		for range 12 {
			switch rapid.IntRange(0, 5).Draw(t, "command") {
			case 0:
				s.Step()
				want++
			case 1, 2:
				s.Back()
				want = max(want-1, 5)
			case 3:
				want = rapid.Int64Range(0, 200).Draw(t, "goal")
				s.GoTo(big.NewInt(want))
				want = max(want, 5)
			case 4:
				s.SetSpeed(8)
				s.Run(true)
				s.Reset()
				want = 5
			default:
				settled(t, s)
			}
		}
		game, err := gameoflife.NewGame(seed, nil)
		if err != nil || game.Advance(t.Context(), want-5) != nil {
			t.Fatal("the oracle failed")
		}
		if got := settled(t, s); got.Generation.Int64() != want || !got.Board.Equal(game.Board()) {
			t.Fatalf("generation %v is\n%vwant generation %d\n%v", got.Generation, got.Board, want, game.Board())
		}
	})
}

func TestBackFromADistantGeneration(t *testing.T) {
	s := open(t, glider, gameoflife.Options{})
	defer s.Close()
	s.GoTo(big.NewInt(4e18))
	for range 8 {
		settled(t, s)
		s.Back()
	}
	if got := settled(t, s); !got.Board.Equal(glider.Translate(image.Pt(1e18-2, 1e18-2))) {
		t.Errorf("generation %v has the glider at the wrong place", got.Generation)
	}
}

func TestHistoryStaysWithinItsBudget(t *testing.T) {
	h := history{budget: 40}
	for g := range int64(10_001) {
		h.insert(keyframe{Moment{Generation: big.NewInt(g)}, 1})
	}
	if h.bytes() > 40 {
		t.Errorf("%d keyframes are kept", len(h.frames))
	}
	for _, age := range []int64{1, 10, 100, 1000} {
		frames := h.until(big.NewInt(10_000 - age))
		if gap := 10_000 - age - frames[len(frames)-1].Generation.Int64(); gap > age {
			t.Errorf("going back by %d means computing %d generations", age, gap)
		}
	}
}

func TestEditsUndoAndRedo(t *testing.T) {
	s := open(t, glider, gameoflife.Options{})
	defer s.Close()
	expect := func(when string, generation int64, want gameoflife.Board) {
		t.Helper()
		if got := settled(t, s); got.Generation.Int64() != generation || !got.Board.Equal(want) {
			t.Fatalf("%s: generation %v is\n%v", when, got.Generation, got.Board)
		}
	}
	draw := func(merge bool, cells ...image.Point) {
		t.Helper()
		if err := s.Edit(merge, func(m *Moment) error { m.Board = m.Board.Overlay(gameoflife.NewBoard(cells...)); return nil }); err != nil {
			t.Fatal(err)
		}
	}
	block := []image.Point{{-9, 0}, {-8, 0}, {-9, 1}, {-8, 1}}
	moved := func(by int) gameoflife.Board { return glider.Translate(image.Pt(by, by)) }
	s.GoTo(big.NewInt(8))
	settled(t, s)
	draw(false, block[:2]...)
	draw(true, block[2:]...)
	s.GoTo(big.NewInt(400))
	settled(t, s)
	s.GoTo(big.NewInt(12))
	edited := moved(3).Overlay(gameoflife.NewBoard(block...))
	expect("back to after the edit", 12, edited)
	s.Undo()
	expect("undo", 8, moved(2))
	s.Redo()
	expect("redo", 12, edited)
	if err := s.Load(Moment{}, About{Name: "nothing"}); err != nil {
		t.Fatal(err)
	}
	s.Undo()
	expect("undo a load", 12, edited)
	s.Undo()
	draw(false, block[0])
	s.Undo()
	expect("undo an edit made after undoing", 8, moved(2))
	s.Undo()
	expect("the load that was undone", 0, gameoflife.Board{})
	s.Undo()
	expect("the drawing that was undone", 12, edited)
	s.Reset()
	expect("reset", 8, moved(2).Overlay(gameoflife.NewBoard(block...)))
	s.Reset()
	expect("reset again", 0, glider)

	if s.Edit(false, func(m *Moment) (err error) { m.Rules, err = gameoflife.ParseRules("B3/S23:T2,2"); return err }) == nil {
		t.Error("a grid too small for the board was accepted")
	}
	expect("a refused edit", 0, glider)
}

func TestAnErrorPausesTheGame(t *testing.T) {
	seeds := gameoflife.Rules(lifetest.MustRule("B2/S"))
	s := open(t, gameoflife.Board(lifetest.Soup(16, 16, 0.3, 1)), gameoflife.Options{Rules: seeds, Engine: gameoflife.Tiles, MemoryLimit: 200 << 10})
	defer s.Close()
	s.SetSpeed(20)
	s.Run(true)
	if got := await(t, s, func(state State) bool { return !state.Running }); !errors.Is(got.Err, gameoflife.ErrMemoryLimit) {
		t.Errorf("got %v, want the memory limit", got.Err)
	}
}

func TestFollowingKeepsThePatternInView(t *testing.T) {
	v := View{Camera: raster.Camera{Width: 200, Height: 100}, FitLimit: 3}
	v.ToggleFollow()
	v.Fit(raster.BoxOf(glider))
	for i, b := range []gameoflife.Board{
		glider.Translate(image.Pt(20, 20)), glider.Translate(image.Pt(-1e18, 5)), glider.Overlay(glider.Translate(image.Pt(1e6, 0))),
	} {
		v.Track(Moment{Board: b, Generation: big.NewInt(int64(i))})
		x, y, w, h := b.Extent()
		left, top := v.PixelOf(x, y)
		if right, bottom := v.PixelOf(w.Add(x, w), h.Add(y, h)); left < 0 || top < 0 || right > 200 || bottom > 100 {
			t.Errorf("the pattern is from (%v,%v) to (%v,%v)", left, top, right, bottom)
		}
	}
}
