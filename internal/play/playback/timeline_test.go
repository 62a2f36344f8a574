package playback

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/play/playtest"
)

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toggle(b gameoflife.Board, at image.Point) gameoflife.Board {
	if b.At(at) != gameoflife.Dead {
		return b.Subtract(gameoflife.NewBoard(at))
	}
	return b.Overlay(gameoflife.NewBoard(at))
}

func click(s *Session, merge bool, at image.Point) error {
	return s.Edit(merge, func(m *Moment) error { m.Board = toggle(m.Board, at); return nil })
}

func exported(t rapid.TB, s *Session) string {
	t.Helper()
	var text bytes.Buffer
	must(t, s.Export(&text))
	return text.String()
}

// trial is a session and its model.
type trial struct {
	*rapid.T
	s     *Session
	model *playtest.Model
	loads int
}

func (t *trial) number(low, high int) int { return rapid.IntRange(low, high).Draw(t.T, "n") }

// soup spans several leaves, so that a click on it is kept as a patch.
func (t *trial) soup() gameoflife.Board {
	return gameoflife.Board(lifetest.Soup(100, 6, 0.4, uint64(t.number(0, 99))))
}

func (t *trial) agree() {
	t.Helper()
	got, want := settled(t, t.s), t.model.Now()
	if got.Err != nil || got.Generation.Int64() != want.Generation || got.Rules != want.Rules || !got.Board.Equal(want.Board) {
		t.Fatalf("generation %v of %v (%v) is\n%vwant %d of %v\n%v", got.Generation, got.Rules, got.Err, got.Board, want.Generation, want.Rules, want.Board)
	}
	if got.CanUndo != (len(t.model.Undos) > 0) || got.CanRedo != (len(t.model.Redos) > 0) {
		t.Fatalf("Undo is %v and Redo %v", got.CanUndo, got.CanRedo)
	}
}

// move does not wait, so that commands overtake the worker.
func (t *trial) move() {
	switch m := t.model; t.number(0, 3) {
	case 0:
		t.s.Step()
		m.GoTo(m.Generation + 1)
	case 1:
		t.s.Back()
		m.GoTo(m.Generation - 1)
	case 2:
		goal := int64(t.number(0, 60))
		t.s.GoTo(big.NewInt(goal))
		m.GoTo(goal)
	case 3:
		t.s.Reset()
		m.Reset()
	}
}

func (t *trial) stroke() {
	for i := range t.number(1, 3) {
		at, now := image.Pt(t.number(0, 99), t.number(0, 5)), t.model.Now()
		must(t, click(t.s, i > 0, at))
		t.model.Edit(i > 0, toggle(now.Board, at), now.Rules)
		t.model.GoTo(t.model.Generation + int64(t.number(0, 2))) // as on a running game
		t.s.GoTo(big.NewInt(t.model.Generation))
		t.agree()
	}
}

func (t *trial) act() {
	m := t.model
	switch t.number(0, 11) {
	case 0, 1, 2:
		for range t.number(1, 4) {
			t.move()
		}
	case 3, 4, 5:
		t.stroke()
	case 6: // which may change nothing
		rules := gameoflife.Rules(lifetest.MustRule([]string{"Life", "HighLife"}[t.number(0, 1)]))
		must(t, t.s.Edit(false, func(m *Moment) error { m.Rules = rules; return nil }))
		m.Edit(false, m.Now().Board, rules)
	case 7:
		t.loads++
		seed := playtest.Made{Generation: int64(t.number(0, 9)), Board: t.soup()}
		must(t, t.s.Load(Moment{Board: seed.Board, Generation: big.NewInt(seed.Generation)}, About{Name: fmt.Sprint(t.loads)}))
		m.Load(seed)
	case 8:
		for range t.number(1, 3) {
			t.s.Undo()
			m.Undo()
		}
	case 9:
		t.s.Redo()
		m.Redo()
	case 10:
		t.s.command(func(*State) { // every cache may go
			budget := t.s.history.budget
			t.s.history = history{budget: -1}
			t.s.trimBoards()
			t.s.history.budget = budget
		})
	case 11:
		other := open(t, gameoflife.Board{}, gameoflife.Options{})
		defer other.Close()
		must(t, importText(other, exported(t, t.s)))
		copied := trial{T: t.T, s: other, model: &playtest.Model{Place: m.Place, Undos: make([]playtest.Place, 1)}}
		if len(m.Edits) > 1 || m.Now().Board.Population().Sign() > 0 {
			copied.visitEdits()
		}
	}
}

// visitEdits resets its way back to the seed, and then leaps over every edit at once.
func (t *trial) visitEdits() {
	t.agree()
	end := t.model.Edits[len(t.model.Edits)-1].Generation + 2
	for i := range len(t.model.Edits) + 2 {
		if i%(len(t.model.Edits)+1) == 0 {
			t.s.GoTo(big.NewInt(end))
			t.model.GoTo(end)
		} else {
			t.s.Reset()
			t.model.Reset()
		}
		t.agree()
	}
}

func TestAnyActionsMatchThePlainModel(t *testing.T) {
	lifetest.Check(t, func(rt *rapid.T) {
		t := &trial{T: rt}
		seed := t.soup()
		t.s, t.model = open(t, seed, gameoflife.Options{Threads: 1}), playtest.New(playtest.Made{Board: seed})
		defer t.s.Close()
		for range 14 {
			t.act()
			t.agree()
			samples := t.s.State().Samples
			sample := samples[t.number(0, 99)%len(samples)]
			if want := t.model.At(sample.Generation.Int64()).Board.Population(); sample.Population.Cmp(want) != 0 {
				t.Fatalf("the graph has %v cells at generation %v, want %v", sample.Population, sample.Generation, want)
			}
		}
		for t.visitEdits(); len(t.model.Undos) > 0; t.agree() {
			t.s.Undo()
			t.model.Undo()
		}
	})
}

func TestAFastRunMeetsEveryEdit(t *testing.T) {
	seed := gameoflife.Board(lifetest.Soup(100, 6, 0.4, 1))
	s, model := open(t, seed, gameoflife.Options{}), playtest.New(playtest.Made{Board: seed})
	defer s.Close()
	for _, generation := range []int64{3, 4, 17} {
		s.GoTo(big.NewInt(generation))
		model.GoTo(generation)
		settled(t, s)
		must(t, s.Edit(false, func(m *Moment) error {
			m.Board = m.Board.Overlay(glider.Translate(image.Pt(int(5*generation), 2)))
			model.Edit(false, m.Board, m.Rules)
			return nil
		}))
	}
	s.GoTo(new(big.Int))
	s.SetSpeed(12) // 64 generations to a frame
	s.Run(true)
	got := await(t, s, func(state State) bool { return state.Generation.Int64() > 17 })
	for i, want := range []int64{0, 3, 4, 17, 81} {
		if sample := got.Samples[i]; sample.Generation.Int64() != want || sample.Population.Cmp(model.At(want).Board.Population()) != 0 {
			t.Errorf("frame %d is generation %v with %v cells, want generation %d", i, sample.Generation, sample.Population, want)
		}
	}
}

func TestClicksOnALargeSoupCanAllBeUndone(t *testing.T) {
	const clicks = 40
	seed := gameoflife.Board(lifetest.Soup(1000, 1000, 0.5, 1)) // a board is half of the room for edits
	s := open(t, seed, gameoflife.Options{MemoryLimit: 2 << 20, Threads: 1})
	defer s.Close()
	var boards []gameoflife.Board
	for i := range clicks {
		s.Step()
		boards = append(boards, settled(t, s).Board)
		must(t, click(s, false, image.Pt(20*i, 20*i)))
	}
	for i := clicks - 1; i >= 0; i-- {
		if s.Undo(); !settled(t, s).Board.Equal(boards[i]) {
			t.Fatalf("the board before click %d is lost", i)
		}
	}
	if notice := s.TakeNotice(); notice != "" {
		t.Error(notice)
	}
}

func TestUndoStepsGiveWayWithANotice(t *testing.T) {
	s := open(t, glider, gameoflife.Options{MemoryLimit: 1 << 20})
	defer s.Close()
	replace := func(side int, soup uint64) error {
		return s.Edit(false, func(m *Moment) error { m.Board = gameoflife.Board(lifetest.Soup(side, side, 0.5, soup)); return nil })
	}
	for soup := range uint64(30) {
		must(t, replace(256, soup))
	}
	if notice := s.TakeNotice(); !strings.Contains(notice, "undone") || s.held.bytes > s.editRoom() {
		t.Errorf("%d bytes are held, and the notice is %q", s.held.bytes, notice)
	}
	before := s.State().Board
	if err := replace(1200, 1); !errors.Is(err, gameoflife.ErrMemoryLimit) || !s.State().Board.Equal(before) {
		t.Errorf("an edit too large to hold gave %v", err)
	}
	if s.Undo(); !s.State().Board.Equal(gameoflife.Board(lifetest.Soup(256, 256, 0.5, 28))) {
		t.Error("the latest step was not kept")
	}
}
