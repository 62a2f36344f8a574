package editor

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"image"
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/pattern"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fakePage is a Transport, and the page at its other end. It needs a synctest bubble.
type fakePage struct {
	*testing.T
	editor   *Editor
	commands chan []byte
	frames   chan status
	refusals chan refusal
	serial   int64
}

func (p *fakePage) Receive() ([]byte, error) {
	if message, open := <-p.commands; open {
		return message, nil
	}
	return nil, io.EOF
}

func (p *fakePage) SendText(message []byte) error {
	var r refusal
	err := json.Unmarshal(message, &r)
	p.refusals <- r
	return err
}

func (p *fakePage) SendFrame(_ context.Context, message []byte) error {
	var s status
	err := json.Unmarshal(message[4:][:binary.LittleEndian.Uint32(message)], &s)
	p.frames <- s
	return err
}

// openPage shows the R-pentomino with cells 16 pixels wide, and returns the first frame.
func openPage(t *testing.T) (*fakePage, status) {
	e, err := New(playback.NewPool(gameoflife.Options{Threads: 1}), pattern.Pattern{Board: picture(t, ".OO OO. .O.")}, 1024)
	must(t, err)
	p := &fakePage{T: t, editor: e, commands: make(chan []byte), frames: make(chan status, 100), refusals: make(chan refusal, 100)}
	served := make(chan error)
	go func() { served <- e.Serve(context.Background(), p) }()
	t.Cleanup(func() {
		close(p.commands)
		if err := <-served; !errors.Is(err, io.EOF) {
			t.Errorf("Serve returned %v", err)
		}
		e.Close()
	})
	return p, p.do(command{Op: "resize", X: 400, Y: 400, By: 1})
}

func picture(t *testing.T, rows string) gameoflife.Board {
	p, err := pattern.Read(strings.NewReader(strings.ReplaceAll(rows, " ", "\n")))
	must(t, err)
	return p.Board
}

func (p *fakePage) send(c command) {
	p.serial++
	c.Serial = p.serial
	message, err := json.Marshal(c)
	must(p, err)
	p.commands <- message
	synctest.Wait()
}

// do sends a command, shows the frames that follow, and returns the last, with any colours of those before.
func (p *fakePage) do(c command) (last status) {
	for p.send(c); len(p.frames) > 0; synctest.Wait() {
		colours := last.Colours
		if last = <-p.frames; last.Colours == nil {
			last.Colours = colours
		}
		p.commands <- []byte(`{"op":"shown"}`)
	}
	return last
}

// at aims a command at a cell.
func at(op string, x, y int, first bool) command {
	return command{Op: op, X: float64(184 + 16*x), Y: float64(184 + 16*y), State: 1, First: first}
}

func (p *fakePage) request(name, body string, params map[string]string) (text, notice string) {
	p.Helper()
	reply, err := p.editor.Answer(p.Context(), Request{name, params, strings.NewReader(body)})
	must(p, err)
	var b bytes.Buffer
	must(p, reply.Write(&b))
	return b.String(), reply.Notice
}

func (p *fakePage) holds(want gameoflife.Board) {
	p.Helper()
	if got := p.editor.session.State().Board; !got.Equal(want) {
		p.Fatalf("the game holds\n%vwant\n%v", got, want)
	}
}

func TestFramesWaitToBeShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := openPage(t)
		for range 10 {
			p.send(command{Op: "pan", X: 1})
		}
		if len(p.frames) != framesInFlight {
			t.Errorf("%d frames are in flight", len(p.frames))
		}
		if last := p.do(command{Op: "wait"}); last.Serial != p.serial {
			t.Errorf("the last frame reflects command %d of %d", last.Serial, p.serial)
		}
	})
}

func TestARefusalNamesItsCommand(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := openPage(t)
		p.do(command{Op: "delete"})
		if got := <-p.refusals; got != (refusal{p.serial, errNoSelection.Error()}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestStatusHasWordsAndColours(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, first := openPage(t)
		if first.Words != (words{"0", "5", "1:16", ""}) || len(first.Colours["light"]) != 2 {
			t.Errorf("at first: %v, %v", first.Words, first.Colours)
		}
		if s := p.do(command{Op: "selectAll"}); s.Words.Selected != "3 × 3" || s.Colours != nil {
			t.Errorf("with a selection: %v, %v", s.Words, s.Colours)
		}
		if s := p.do(command{Op: "resize", X: 800, Y: 800, By: 2}); s.Words.Zoom != "1:8" {
			t.Errorf("on a dense screen the zoom is %s", s.Words.Zoom)
		}
		if s := p.do(command{Op: "rule", Text: "/2/3"}); len(s.Colours["dark"]) != 3 || s.Colours["dark"][2] != [3]uint8{0xfb, 0xb0, 0x40} {
			t.Errorf("Brian's Brain has the colours %v", s.Colours)
		}
	})
}

func TestEditing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := openPage(t)
		p.do(at("stroke", 0, 3, true))
		p.do(at("stroke", 2, 3, false))
		p.holds(picture(t, ".OO OO. .O. OOO"))
		p.do(command{Op: "undo"})
		for _, step := range [][2]string{
			{"rotateRight", ".O. OOO ..O"}, {"flipAcross", ".O. OOO O.."}, {"flipDown", "O.. OOO .O."}, {"rotateLeft", ".O. .OO OO."},
		} {
			p.do(command{Op: step[0]})
			p.holds(picture(t, step[1]))
		}

		t.Log("drag the top row across the rest, and copy it")
		for _, c := range []command{
			at("drag", 0, 0, true), at("drag", 2, 0, false), at("drag", 1, 0, true), at("drag", 1, 1, false), at("drag", 1, 3, false),
		} {
			p.do(c)
		}
		p.holds(picture(t, "... .OO OO. .O."))
		copied, _ := p.request("save", "", map[string]string{"format": "rle", "selection": ""})
		p.do(command{Op: "delete"})
		p.request("paste", copied, map[string]string{"x": "184", "y": "184"})
		p.holds(picture(t, "O.. .OO OO."))
	})
}

func TestFiles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := openPage(t)
		row := gameoflife.NewBoard(image.Pt(0, 0), image.Pt(1, 0), image.Pt(2, 0))
		p.request("open", "x = 3, y = 1, rule = B36/S23\n3o!", map[string]string{"name": "row.rle"})
		p.holds(row)
		if text, notice := p.request("save", "", map[string]string{"format": "rle"}); !strings.Contains(text, "row.rle") || notice != "" {
			t.Errorf("saved %q, with the notice %q", text, notice)
		}
		if _, notice := p.request("save", "", map[string]string{"format": "life106"}); !strings.Contains(notice, "rule") {
			t.Errorf("dropping the rule gave the notice %q", notice)
		}
		if _, err := p.editor.Answer(p.Context(), Request{Name: "open", Body: strings.NewReader(strings.Repeat("o", 2000))}); !errors.Is(err, pattern.ErrInputLimit) {
			t.Errorf("a large file gave %v", err)
		}
		p.holds(row)
		if list, _ := p.request("patterns", "", nil); !strings.Contains(list, `"name":"glider"`) {
			t.Errorf("the patterns are %.80s", list)
		}
	})
}

func TestSoupsAreCentredAndCutToTheGrid(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := openPage(t)
		p.do(command{Op: "rule", Text: "B3/S23:T4,0"})
		s := p.do(command{Op: "random", X: 7, By: 1})
		if bounds, _ := p.editor.session.State().Board.Bounds(); bounds != image.Rect(-2, -3, 2, 4) || s.Population != "28" {
			t.Errorf("the soup has %s cells in %v", s.Population, bounds)
		}
	})
}
