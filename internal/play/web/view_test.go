package web

import (
	"fmt"
	"image"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/gameoflife/gameoflife"
)

// inkInSight counts the dark pixels of the board that no panel covers.
const inkInSight = `(() => { const board = document.getElementById("board");
	const {data} = board.getContext("2d").getImageData(0, 0, board.width, board.height); let ink = 0;
	for (let i = 0; i < data.length / 4; i++) ink += data[4 * i] < 40 && document.elementFromPoint(i % board.width, Math.floor(i / board.width)) === board;
	return ink })()`

func TestTheViewOnSmallScreens(t *testing.T) {
	const far = 1 << 20
	corners := gameoflife.NewBoard(image.Pt(0, 0), image.Pt(far, 0), image.Pt(0, far), image.Pt(far, far))
	onBothPages(t, corners, func(t *testing.T, p browserTab) {
		for _, screen := range [][2]int64{{320, 568}, {568, 320}, {667, 375}, {844, 390}} {
			t.Log(screen)
			p.do(chromedp.EmulateViewport(screen[0], screen[1]))
			p.until(fmt.Sprintf(`document.getElementById("board").width === %d`, screen[0]))
			p.do(chromedp.KeyEvent("f"))
			p.until(inkInSight + " === 4 * 4 * 4")
			p.until(`[...document.querySelectorAll("body > .panel")].reduce((area, panel) => area + panel.offsetWidth * panel.offsetHeight, 0)
				< 0.3 * innerWidth * innerHeight`)

			// Messages must leave the open menu within reach.
			evaluate[bool](p, `import("./toast.js").then(toast => { toast.complain("A fault."); return document.getElementById("offer").hidden = false })`)
			p.do(chromedp.Click(chromedp.CSS("#more")))
			p.until(`[...document.querySelectorAll(":is(#menu, #tools, #transport, #readout) button:not([hidden], .wide-only)")].every(button => {
				const {x, y, width, height} = button.getBoundingClientRect();
				return Math.min(width, height) >= 24 && button.contains(document.elementFromPoint(x + width / 2, y + height / 2)) })`)
			p.do(chromedp.Click(chromedp.CSS("#toast-close")), chromedp.Click(chromedp.CSS("#more")), chromedp.Click(chromedp.CSS("#offer-close")))
		}

		t.Log("with nothing in sight")
		p.do(chromedp.KeyEvent("]]]]"))
		p.shows("hint-text", "The pattern is out of view.")
		p.do(chromedp.Click(chromedp.CSS("#hint-fit")))
		p.shows("hint-text", "")
		p.do(chromedp.KeyEvent(" "))
		p.shows("hint-text", "No cells are left.")
	})
}

func TestThePenOnHexagons(t *testing.T) {
	onBothPages(t, rPentomino(), func(_ *testing.T, p browserTab) {
		p.open("x = 1, y = 1, rule = B2/S34H\no!")
		p.shows("population", "1")
		p.do(chromedp.KeyEvent("d"))
		for i, at := range []image.Point{{400, 300}, {1503, 207}, {505, 911}, {1411, 803}} {
			p.do(chromedp.MouseClickXY(float64(at.X), float64(at.Y)))
			p.shows("population", fmt.Sprint(i+2))
			// The point itself may be on the line between two cells.
			p.until(fmt.Sprintf(`document.getElementById("board").getContext("2d").getImageData(%d, %d, 5, 5).data.some(value => value < 40)`, at.X-2, at.Y-2))
		}
	})
}
