package terminal

import (
	"image"
	"math/big"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v3"
	"github.com/gdamore/tcell/v3/vt"
	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/play/playback"
)

// forever bounds a wait only so that a broken test ends.
const forever = time.Minute

var glider = gameoflife.NewBoard(image.Pt(1, 0), image.Pt(2, 1), image.Pt(0, 2), image.Pt(1, 2), image.Pt(2, 2))

// scene describes a game and the terminal that it is shown on.
type scene struct {
	board         gameoflife.Board
	rule, name    string
	width, height int
	colours       int
	locale        string
}

func (s scene) open(t *testing.T) (*playback.Session, vt.MockTerm, []tcell.TerminfoScreenOption) {
	t.Helper()
	t.Setenv("LC_ALL", s.locale)
	if s.locale == "" {
		t.Setenv("LC_ALL", "C.UTF-8")
	}
	var options gameoflife.Options
	if s.rule != "" {
		var err error
		if options.Rules, err = gameoflife.ParseRules(s.rule); err != nil {
			t.Fatal(err)
		}
	}
	session, err := playback.New(s.board, playback.About{Name: s.name}, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return session, vt.NewMockTerm(vt.MockOptSize{X: vt.Col(s.width), Y: vt.Row(s.height)}),
		[]tcell.TerminfoScreenOption{tcell.OptTerm("xterm"), tcell.OptColors(s.colours)}
}

// rig drives a viewer by hand, without its loop.
type rig struct {
	*viewer
	t *testing.T
}

func (s scene) rig(t *testing.T) rig {
	t.Helper()
	session, term, options := s.open(t)
	screen, err := tcell.NewTerminfoScreenFromTty(term, options...)
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(screen.Fini)
	return rig{newViewer(screen, session), t}
}

// press types keys, waits for any goal to be reached, and returns the screen.
func (r rig) press(keys string) string {
	for _, key := range keys {
		r.handle(tcell.NewEventKey(tcell.KeyRune, string(key), tcell.ModNone))
	}
	for state := r.session.State(); state.Goal != nil; state = r.session.State() {
		select {
		case <-state.Changed:
		case <-time.After(forever):
			r.t.Fatalf("never reached generation %v", state.Goal)
		}
	}
	r.draw()
	return r.text()
}

func (r rig) text() string {
	var text strings.Builder
	width, height := r.screen.Size()
	for y := range height {
		for x := range width {
			glyph, _, _ := r.screen.Get(x, y)
			text.WriteString(glyph)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (r rig) expect(keys string, wants ...string) {
	r.t.Helper()
	screen := r.press(keys)
	for _, want := range wants {
		if !strings.Contains(screen, want) {
			r.t.Fatalf("after %q, the screen lacks %q:\n%s", keys, want, screen)
		}
	}
}

func TestKeys(t *testing.T) {
	r := scene{board: glider, name: "Glider", width: 120, height: 24, colours: 256}.rig(t)
	r.expect("", "Paused", "Gen 0 ", "Pop 5 ", "B3/S23", "15 gen/s", "1:2", "Glider", "██████")
	r.expect("   ", "Gen 3 ")
	r.expect("b", "Gen 2 ")
	r.expect("+++", "step 2 ")
	r.expect("----------", " 1 gen/s")
	r.expect("]", "1:4")
	r.expect("[[[", "2:1")
	r.expect("g1e6\r", "Gen 1,000,000 ", "Out of view")
	r.expect("g-1\r", "Gen 999,999 ")
	r.expect("g+1\rf", "██")
	r.expect("f", "██████", "1:2")
	r.expect("tg2^100\r", "Gen 1.268e30 ", "follow", "██████")
	r.expect("r", "Gen 0 ", "██████")
	r.expect("g1xq\r", "Go to  1xq", "whole number")
	r.expect("\x7f\x7f2\r", "Gen 12 ")
	r.expect("?", "step back")
	if screen := r.press("\x1b"); strings.Contains(screen, "step back") || r.quit {
		t.Errorf("Esc should close the help, and no more:\n%s", screen)
	}
	r.expect("\r", "Running")
	r.expect("\r", "Paused")
}

func TestGlyphs(t *testing.T) {
	for name, c := range map[string]struct {
		scene
		keys  string
		wants []string
	}{
		"half blocks": {scene{board: glider}, "[", []string{" ▄ ", " ▄▄█ "}},
		"braille":     {scene{board: glider}, "d", []string{"⣿⣿⣿⣿⣿⣿"}},
		"ASCII":       {scene{board: glider, locale: "C", name: "Gödel"}, "d", []string{" ###### ", "G?del", "needs a UTF-8"}},
		"grid":        {scene{board: glider, rule: "B3/S23:T8,6"}, "", []string{"╭" + strings.Repeat("─", 16) + "╮", "██████  │"}},
		"dying":       {scene{board: glider, rule: "/2/3"}, " ", []string{"░░░░░░"}},
		"extinct":     {scene{board: gameoflife.NewBoard(image.Pt(0, 0))}, " ", []string{"No cells are left"}},
		"escapes":     {scene{board: glider, name: "a\x1b[2J\u009b\u202e\nb"}, "", []string{"a?[2J???b"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.width, c.height = 100, 12
			if c.locale != "" && runtime.GOOS == "windows" {
				t.Skip("Windows has no locale")
			}
			c.rig(t).expect(c.keys, c.wants...)
		})
	}
}

// TestEveryCellIsShown reads random boards back from the screen, at a pixel to a cell.
func TestEveryCellIsShown(t *testing.T) {
	r := scene{width: 20, height: 9}.rig(t)
	point := rapid.Custom(func(t *rapid.T) image.Point {
		return image.Pt(rapid.IntRange(-6, 6).Draw(t, "x"), rapid.IntRange(-6, 6).Draw(t, "y"))
	})
	lifetest.Check(t, func(t *rapid.T) {
		board := gameoflife.NewBoard(rapid.SliceOfN(point, 1, 60).Draw(t, "cells")...)
		if err := r.session.Load(playback.Moment{Board: board}, playback.About{}); err != nil {
			t.Fatal(err)
		}
		r.dots = rapid.SampledFrom([]image.Point{halfBlock, braille}).Draw(t, "dots")
		r.layOut()
		r.view.Zoom = 0
		var seen []image.Point
		for y, line := range strings.Split(r.press(""), "\n")[:r.field.Y] {
			for x, glyph := range []rune(line) {
				dots := map[rune]rune{'▀': 1, '▄': 2, '█': 3}[glyph]
				if glyph >= blankBraille {
					dots = glyph - blankBraille
				}
				for bit, at := range []image.Point{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}} {
					if dots>>bit&1 == 1 {
						cellX, cellY := r.camera().CellAt(float64(x*r.dots.X+at.X)+0.5, float64(y*r.dots.Y+at.Y)+0.5)
						seen = append(seen, image.Pt(int(cellX.Int64()), int(cellY.Int64())))
					}
				}
			}
		}
		if got := gameoflife.NewBoard(seen...); !got.Equal(board) {
			t.Fatalf("shown:\n%v\nwant:\n%v", got, board)
		}
	})
}

func TestMouseAndArrows(t *testing.T) {
	r := scene{board: glider, width: 60, height: 17}.rig(t)
	find := func() int { return len([]rune(strings.SplitN(r.press(""), "██████", 2)[0])) }
	mouse := func(x, y int, buttons tcell.ButtonMask) { r.handle(tcell.NewEventMouse(x, y, buttons, 0)) }
	const line = 61
	before := find()
	mouse(10, 5, tcell.ButtonPrimary)
	mouse(16, 7, tcell.ButtonPrimary)
	mouse(16, 7, tcell.ButtonNone)
	mouse(1, 1, tcell.ButtonPrimary)
	if moved := find() - before; moved != 2*line+6 {
		t.Errorf("a drag of 6 columns and 2 lines moved the glider by %d characters", moved)
	}
	r.handle(tcell.NewEventKey(tcell.KeyRight, "", 0))
	r.handle(tcell.NewEventKey(tcell.KeyDown, "", 0))
	if moved := find() - before; moved != 2 {
		t.Errorf("after the arrows, the glider is %d characters from where it began, want 2", moved)
	}
	x, y := r.view.CellAt(5.5, 7)
	mouse(5, 3, tcell.WheelUp)
	if afterX, afterY := r.view.CellAt(5.5, 7); r.view.Zoom != 2 || afterX.Cmp(x) != 0 || afterY.Cmp(y) != 0 {
		t.Errorf("the wheel gave zoom %v, and put (%v, %v) under the pointer in place of (%v, %v)", r.view.Zoom, afterX, afterY, x, y)
	}
}

func TestSmallScreens(t *testing.T) {
	r := scene{board: glider, width: 40, height: 8, colours: 16}.rig(t)
	r.expect("g10^100\r", "Gen 1.000e100 ", "Pop 5 ")
	r.press("h")
	for range 20 {
		r.handle(tcell.NewEventKey(tcell.KeyDown, "", 0))
	}
	r.expect("", "quit", "arrows scroll")
	for _, size := range []image.Point{{1, 1}, {2, 2}, {9, 3}, {3, 30}} {
		r := scene{board: glider, rule: "B3/S23:T9,0", width: size.X, height: size.Y, colours: 256}.rig(t)
		for _, key := range "h d]][[[[[[ftgx\r\x1bq" {
			r.press(string(key))
		}
		if !r.quit {
			t.Errorf("q did not quit at size %v", size)
		}
	}
}

func TestErrorIsShownWhole(t *testing.T) {
	r := scene{board: glider, width: 40, height: 8}.rig(t)
	state := r.session.State()
	state.Err = gameoflife.ErrMemoryLimit
	r.drawStatus(state)
	if text := strings.Join(strings.Fields(r.text()), " "); !strings.Contains(text, state.Err.Error()+"; --memory raises the limit") {
		t.Errorf("the screen says %q", text)
	}
}

func TestExpose(t *testing.T) {
	v := viewer{pixels: []uint8{0, 5, 10}}
	if v.brighten(); string(v.pixels) != string([]uint8{0, halfFull / 2, halfFull}) {
		t.Errorf("a sparse view became %v", v.pixels)
	}
	v.pixels = []uint8{5, 11}
	if v.brighten(); v.pixels[0] != halfFull/2 {
		t.Errorf("a small change elsewhere turned a shade into %v", v.pixels[0])
	}
}

func TestSparkline(t *testing.T) {
	var samples []playback.Sample
	for _, n := range []int64{99, 10, 30, 20} {
		samples = append(samples, playback.Sample{Population: big.NewInt(n)})
	}
	if got := sparkline(samples, 3, []rune("abc")); got != "acb" {
		t.Errorf("sparkline = %q, want acb", got)
	}
}
