package cli

import (
	"bytes"
	"testing"

	"github.com/gameoflife/gameoflife/internal/play/render"
)

func TestGIFFramesTheWholeRun(t *testing.T) {
	needLife(t)
	for flags, frames := range map[string]int{"-n 40": 41, "-n 40 --every 7": 7, "-n 0": 1, "-n 400": 135} {
		shown, ink := screens(t, "glider --cell 1 "+flags), render.Themes()[0].Ink
		if len(shown) != frames {
			t.Errorf("%s: got %d frames, want %d", flags, len(shown), frames)
		}
		for i, screen := range shown {
			if cells := bytes.Count(screen.Pix, []byte{ink.R, ink.G, ink.B, ink.A}); cells != 5 {
				t.Fatalf("%s: frame %d shows %d cells of a glider", flags, i, cells)
			}
		}
	}
}
