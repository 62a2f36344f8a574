package editor

import (
	"image"
	"testing"
	"testing/synctest"

	"github.com/gameoflife/gameoflife"
)

func TestThePenLandsWhereTheUserSawIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := openPage(t)
		p.do(command{Op: "builtin", Text: "glider"})
		p.do(command{Op: "selectAll"})
		seen := p.do(command{Op: "follow"})
		if !seen.Following || seen.Selection != nil {
			t.Fatalf("following %v, with the selection %v", seen.Following, seen.Selection)
		}
		x, y := p.editor.view.CellAt(40, 40)
		first := image.Pt(int(x.Int64()), int(y.Int64()))

		p.do(command{Op: "goto", Text: "400"}) // the screen has yet to show this
		p.do(command{Op: "hold", Frame: seen.Frame})
		p.do(command{Op: "stroke", X: 40, Y: 40, State: 1, First: true})
		p.do(command{Op: "stroke", X: 40, Y: 56, State: 1})
		p.do(command{Op: "release"})
		p.do(command{Op: "stroke", X: 56, Y: 40, State: 1, First: true})
		want := gameoflife.NewBoard(first, first.Add(image.Pt(0, 1)), first.Add(image.Pt(1, 0)))
		if got := p.editor.session.State().Board.Crop(image.Rect(-50, -50, 50, 50)); !got.Equal(want) {
			t.Errorf("drew\n%vwant\n%v", got, want)
		}
		if s := p.do(command{Op: "step"}); s.Lost || s.Columns == 0 || s.Left > 200 {
			t.Errorf("after the gesture the glider is not followed: %+v", s)
		}
	})
}
