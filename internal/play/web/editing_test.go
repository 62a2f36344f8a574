package web

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

// drag goes between two cells of a fitted 3x3 pattern, which are 16 pixels wide.
func (p browserTab) drag(from, to image.Point) {
	p.Helper()
	mouse := func(kind input.DispatchMouseEventType, at image.Point, buttons int64) {
		_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: kind, X: float64(944 + 16*at.X), Y: float64(524 + 16*at.Y), Button: "left", Buttons: buttons, ClickCount: 1,
		})
		must(p, err)
	}
	mouse(chromedp.MousePressed, from, 1)
	mouse(chromedp.MouseMoved, from.Add(to).Div(2), 1)
	mouse(chromedp.MouseMoved, to, 1)
	mouse(chromedp.MouseReleased, to, 0)
}

func (p browserTab) control(key string) {
	p.Helper()
	_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: "rawKeyDown", Modifiers: 2, Key: key, WindowsVirtualKeyCode: int64(strings.ToUpper(key)[0]),
	})
	must(p, err)
}

// holds checks the game's cells, positions included.
func (p browserTab) holds(want gameoflife.Board) {
	p.Helper()
	text := evaluate[string](p, `import("./link.js").then(link => link.request("save", {format: "life106"})).then(r => r.text())`)
	if got, err := pattern.Read(strings.NewReader(text)); err != nil || !got.Board.Equal(want) {
		p.Fatalf("the game holds %q (%v), want\n%v", text, err, want)
	}
}

func (p browserTab) says(id, text string) {
	p.Helper()
	p.until(fmt.Sprintf("document.getElementById(%q).checkVisibility() && document.getElementById(%[1]q).textContent.includes(%q)", id, text))
}

func TestEditingInThePage(t *testing.T) { onBothPages(t, rPentomino(), testEditingInThePage) }

func testEditingInThePage(t *testing.T, p browserTab) {
	t.Log("cut needs a selection")
	p.control("x")
	p.says("toast", "Nothing is selected")

	t.Log("select the top row, and drag it over the rest")
	p.do(chromedp.KeyEvent("s"))
	p.drag(image.Pt(0, 0), image.Pt(2, 0))
	p.shows("selected", "3 × 1")
	p.drag(image.Pt(1, 0), image.Pt(1, 4))
	rest := gameoflife.NewBoard(image.Pt(0, 1), image.Pt(1, 1), image.Pt(1, 2))
	moved := rest.Overlay(gameoflife.NewBoard(image.Pt(1, 4), image.Pt(2, 4)))
	p.holds(moved)

	t.Log("copy, cut, undo and redo")
	p.control("c")
	p.says("toast", "Copied the selection")
	p.holds(moved)
	p.control("x")
	p.says("toast", "Cut the selection")
	p.holds(rest)
	p.control("z")
	p.holds(moved)
	p.control("z")
	p.holds(rPentomino())
	p.control("y")
	p.holds(moved)
	p.do(chromedp.Click(chromedp.CSS("[data-action=redo]")))
	p.holds(rest)

	t.Log("paste from the clipboard, which outlives the page")
	if !p.standalone {
		p.do(chromedp.Reload())
		p.shows("population", "3")
	}
	p.control("v")
	p.shows("selected", "2 × 1")

	t.Log("drop a file")
	file := filepath.Join(t.TempDir(), "row.rle")
	must(t, os.WriteFile(file, []byte("x = 7, y = 1\n7o!"), 0o600))
	hold := func(kind input.DispatchDragEventType) {
		_, err := chromedp.Call(p.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: kind, X: 600, Y: 400, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: []string{file}, DragOperationsMask: 1},
		})
		must(t, err)
	}
	hold("dragEnter")
	hold("dragOver")
	p.says("drop", "Drop a pattern")
	hold("drop")
	p.shows("name", "row.rle")
	p.shows("population", "7")
	p.until(`document.getElementById("drop").hidden`)

	t.Log("a file dropped on the Paste dialog is pasted, and does not replace the game")
	p.do(chromedp.Click(chromedp.CSS("[data-action=paste]")))
	p.until(`document.getElementById("paste-dialog").open`)
	p.dropOn("paste-text", `new File(["2o$2o!"], "block.rle")`)
	p.shows("selected", "2 × 2")
	p.shows("name", "row.rle")
	p.until(`!document.querySelector("dialog[open]") && !document.activeElement.closest("dialog")`)
	p.control("z")
	p.shows("population", "7")

	if p.standalone {
		return
	}
	t.Log("lose the connection, and find the game again")
	evaluate[bool](p, `{ const send = WebSocket.prototype.send;
		WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close() }; true }`)
	p.do(chromedp.KeyEvent("f"))
	p.says("offline", "lost")
	p.until(`document.getElementById("offline").hidden`)
	p.do(chromedp.KeyEvent(" "))
	p.shows("population", "15")

	t.Log("lose the game to another tab, and take it back")
	evaluate[bool](p, `!!(window.rival = new WebSocket(new URL("socket?game=" + sessionStorage.game, location.href)))`)
	p.says("offline", "another tab")
	p.do(chromedp.Click(chromedp.CSS("#reconnect")))
	p.until(`document.getElementById("offline").hidden`)
	p.do(chromedp.KeyEvent("b"))
	p.shows("population", "7")
}

func TestIdentifyingInThePage(t *testing.T) { onBothPages(t, rPentomino(), testIdentifyingInThePage) }

func testIdentifyingInThePage(t *testing.T, p browserTab) {
	const closed = `!document.querySelector("dialog[open]")`
	p.do(chromedp.KeyEvent("i"))
	p.says("identity", "1103 generations")
	p.says("census", "Settles after 1,103 generations into 25 objects.")
	p.until(`/^8.*xs4_33$/.test(document.querySelector("#objects tr").textContent)`)
	p.do(chromedp.KeyEvent("i"))
	p.until(closed)

	t.Log("only the selection")
	p.do(chromedp.KeyEvent("s"))
	p.drag(image.Pt(1, 0), image.Pt(1, 2))
	p.shows("selected", "1 × 3")
	p.do(chromedp.Click(chromedp.CSS("[data-action=identify]")))
	p.says("identity", "xp2_7")
	p.shows("subject", "The selection at generation 0")
	p.do(chromedp.KeyEvent("\x1b"))
	p.until(closed)

	t.Log("a source")
	p.open("x = 5, y = 6, rule = /2/3\n2.2A$.A2BA$.A2B$3.B$BA2BA$.3A!")
	p.shows("population", "18")
	p.do(chromedp.KeyEvent("i"))
	p.says("identity", "each rake period")
	p.do(chromedp.KeyEvent("\x1b"))
	p.until(closed)

	t.Log("a rule without a census")
	p.open("x = 2, y = 2, rule = 23/3/3\n2A$2A!")
	p.shows("population", "4")
	p.do(chromedp.KeyEvent("i"))
	p.says("identity", "still life")
	p.says("census", "a census needs two states")
}
