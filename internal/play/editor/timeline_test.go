package editor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/play/playtest"
	"github.com/gameoflife/gameoflife/pattern"
)

const gliderRLE = "bo$2bo$3o!"

// user works an editor by cells rather than pixels, and waits for each command.
type user struct {
	rapid.TB
	*Editor
}

func newUser(t rapid.TB, rules string, memory int64) user {
	options := gameoflife.Options{Rules: gameoflife.Rules(lifetest.MustRule(rules)), Threads: 1, MemoryLimit: memory}
	e, err := New(playback.NewPool(options), pattern.Pattern{}, 1<<30)
	u := user{t, e}
	u.must(err)
	u.do(command{Op: "resize", X: 800, Y: 800, By: 1})
	return u
}

func (u user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u user) now() playback.State {
	for {
		state := u.session.State()
		if state.Goal == nil {
			return state
		}
		<-state.Changed
	}
}

func (u user) do(commands ...command) {
	u.Helper()
	for _, c := range commands {
		u.must(u.obey(c))
		u.now()
	}
}

func (u user) press(ops ...string) {
	u.Helper()
	for _, op := range ops {
		op, text, _ := strings.Cut(op, " ")
		u.do(command{Op: op, Text: text})
	}
}

func (u user) pixel(at image.Point) (x, y float64) {
	u.view.Zoom = 4
	x, y = u.view.PixelOf(big.NewInt(int64(at.X)), big.NewInt(int64(at.Y)))
	return x + 8, y + 8
}

func (u user) sweep(op string, cells ...image.Point) {
	u.Helper()
	for i, at := range cells {
		x, y := u.pixel(at)
		u.do(command{Op: op, X: x, Y: y, State: 1, First: i == 0})
	}
}

func (u user) ask(name, body string, params map[string]string) (text string, err error) {
	reply, err := u.Answer(context.Background(), Request{name, params, strings.NewReader(body)})
	var b bytes.Buffer
	if err == nil {
		err = reply.Write(&b)
	}
	return b.String() + reply.Notice, err
}

func (u user) tryPaste(text string, at image.Point) (notices string, err error) {
	x, y := u.pixel(at)
	return u.ask("paste", text, map[string]string{"x": strconv.Itoa(int(x)), "y": strconv.Itoa(int(y))})
}

func (u user) paste(text string, x, y int) string {
	u.Helper()
	notices, err := u.tryPaste(text, image.Pt(x, y))
	u.must(err)
	return notices
}

func (u user) sees(generation, population int64, rules string) {
	u.Helper()
	if s := u.now(); s.Generation.Int64() != generation || s.Board.Population().Int64() != population || s.Rules.String() != rules {
		u.Fatalf("generation %v of %v is\n%vwant %d cells at %d of %s", s.Generation, s.Rules, s.Board, population, generation, rules)
	}
}

func (u user) isTold(words string) {
	u.Helper()
	if got := strings.Join(u.takeNotices(), "; "); !strings.Contains(got, words) {
		u.Fatalf("the notice %q lacks %q", got, words)
	}
}

func (u user) selected() (box image.Rectangle) {
	if u.selection != nil {
		box, _ = u.selection.box.Rectangle()
	}
	return box
}

func TestResetReplaysWhatWasBuilt(t *testing.T) {
	u := newUser(t, "Life", 0)
	defer u.Close()
	u.paste(gliderRLE, 0, 0)
	u.press("step", "step")
	u.paste(gliderRLE, 20, 0)
	u.press("goto 30", "rule HighLife", "goto 60", "reset")
	u.sees(30, 10, "B36/S23")
	u.press("reset")
	u.sees(2, 10, "B3/S23")
	u.press("reset", "reset")
	u.sees(0, 5, "B3/S23")
	u.press("goto 2^70", "reset")
	u.sees(30, 10, "B36/S23")
}

func TestUndoAndRedoKeepEditsAndTheSelection(t *testing.T) {
	u := newUser(t, "Life", 0)
	defer u.Close()
	u.paste(gliderRLE, 0, 0)
	u.press("goto 10")
	u.sweep("stroke", image.Pt(-9, 9), image.Pt(-7, 9))
	u.press("goto 20", "undo", "redo", "back", "step")
	u.sees(20, 8, "B3/S23")

	u.press("selectAll")
	all := u.selected()
	u.press("delete", "deselect", "undo")
	if u.selected() != all {
		t.Errorf("Undo selects %v, want %v", u.selected(), all)
	}
	u.do(command{Op: "nudge"}, command{Op: "rule", Text: "Life"})
	u.press("redo")
	u.sees(20, 0, "B3/S23")
	u.press("clear", "undo", "redo", "builtin glider", "undo", "clear", "redo")
	u.sees(0, 5, "B3/S23")
}

func TestAnyEditingMatchesThePlainModel(t *testing.T) {
	const side = 12
	lifetest.Check(t, func(t *rapid.T) {
		n := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
		suffix := []string{"", ":T12,12"}[n(0, 1)]
		rulesOf := func(name string) gameoflife.Rules { return gameoflife.Rules(lifetest.MustRule(name + suffix)) }
		placed := func(at image.Point) image.Point {
			if suffix == "" {
				return at
			}
			return at.Mod(image.Rect(-side/2, -side/2, side/2, side/2))
		}
		u, m := newUser(t, "Life"+suffix, 0), playtest.New(playtest.Made{Rules: rulesOf("Life")})
		defer u.Close()
		for step := range 25 {
			now, at := m.Now(), image.Pt(n(-6, 5), n(-6, 5))
			cells := maps.Collect(now.Board.Cells(image.Rect(-999, -999, 999, 999)))
			edit := func(rules gameoflife.Rules) { m.Edit(false, gameoflife.Board{}.With(maps.All(cells)), rules) }
			switch action := n(0, 10); action {
			case 0, 1:
				length, state := n(0, 4), gameoflife.Live
				if cells[at] == gameoflife.Live {
					state = gameoflife.Dead
				}
				u.sweep("stroke", at, at.Add(image.Pt(length, 0)))
				for x := range length + 1 {
					cells[placed(at.Add(image.Pt(x, 0)))] = state
				}
				edit(now.Rules)
			case 2:
				u.paste("2o$o!", at.X, at.Y)
				for _, offset := range []image.Point{{-1, -1}, {0, -1}, {-1, 0}} {
					cells[placed(at.Add(offset))] = gameoflife.Live
				}
				edit(now.Rules)
				m.Selection = image.Rect(-1, -1, 1, 1).Add(at)
			case 3, 4: // select, and then delete or move
				u.press("deselect")
				u.sweep("drag", at, at.Add(image.Pt(2, 2)))
				m.Selection = image.Rect(0, 0, 3, 3).Add(at)
				piece := maps.Collect(now.Board.Cells(m.Selection))
				maps.DeleteFunc(cells, func(at image.Point, _ gameoflife.Cell) bool { return at.In(m.Selection) })
				by := image.Pt(n(-1, 0), n(-1, 0))
				if action == 3 {
					piece, by = nil, image.Point{}
					u.press("delete")
				} else {
					u.do(command{Op: "nudge", X: float64(by.X), Y: float64(by.Y)})
				}
				for at, state := range piece {
					cells[placed(at.Add(by))] = state
				}
				edit(now.Rules)
				m.Selection = m.Selection.Add(by)
			case 5:
				name := []string{"Life", "HighLife", "Brian's Brain"}[n(0, 2)]
				u.press("rule " + name)
				maps.DeleteFunc(cells, func(_ image.Point, s gameoflife.Cell) bool { return int(s) >= rulesOf(name).States() })
				edit(rulesOf(name))
			case 6:
				_, err := u.ask("open", "#CXRLE Pos=0,0 Gen=2\nx=3,y=1,rule=B3/S23"+suffix+"\n3o!", map[string]string{"name": fmt.Sprint(step)})
				u.must(err)
				m.Load(playtest.Made{Generation: 2, Board: gameoflife.NewBoard(image.Pt(0, 0), image.Pt(1, 0), image.Pt(2, 0)), Rules: rulesOf("Life")})
			case 7, 8:
				m.GoTo(int64(n(0, 12)))
				u.press(fmt.Sprint("goto ", m.Generation), "step", "back")
			default:
				which := n(0, 3)
				u.press([]string{"undo", "undo", "redo", "reset"}[which])
				[]func(){m.Undo, m.Undo, m.Redo, m.Reset}[which]()
			}
			u.matches(m)
		}
		for range slices.Clone(m.Undos) {
			u.press("undo")
			m.Undo()
			u.matches(m)
		}
	})
}

func (u user) matches(m *playtest.Model) {
	u.Helper()
	want := m.Now()
	u.sees(want.Generation, want.Board.Population().Int64(), want.Rules.String())
	if got := u.now(); !got.Board.Equal(want.Board) || u.selected() != m.Selection || got.CanRedo != (len(m.Redos) > 0) {
		u.Fatalf("%v is selected, Redo is %v, and the board\n%vwant %v and\n%v", u.selected(), got.CanRedo, got.Board, m.Selection, want.Board)
	}
}

func TestPastesAreHeldToTheMemoryLimit(t *testing.T) {
	var soup strings.Builder
	must(t, pattern.Write(&soup, pattern.Pattern{Board: gameoflife.Board(lifetest.Soup(1250, 1250, 0.5, 1))}, pattern.RLE))
	for _, apart := range []int{7, 1300} {
		u := newUser(t, "Life", 4<<20)
		defer u.Close()
		accepted := 0
		for i := range 19 {
			if _, err := u.tryPaste(soup.String(), image.Pt(i*apart, 0)); err == nil {
				accepted++
			} else if !errors.Is(err, gameoflife.ErrMemoryLimit) {
				t.Fatal(err)
			}
		}
		if accepted == 0 || apart > 1250 && accepted > 2 {
			t.Errorf("%d pastes, %d apart, were accepted", accepted, apart)
		}
		for _, format := range []string{"rle", "macrocell"} {
			_, err := u.ask("save", "", map[string]string{"format": format})
			must(t, err)
		}
		must(t, u.Export(io.Discard))
	}
}
