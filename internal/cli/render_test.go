package cli

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"os/exec"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/render"
)

func TestGIFFramesTheWholeRun(t *testing.T) {
	needLife(t)
	for flags, frames := range map[string]int{"-n 40": 41, "-n 40 --every 7": 7, "-n 0": 1, "-n 400": 135} {
		file, err := exec.CommandContext(t.Context(), "life", strings.Fields("render glider --cell 1 --format gif "+flags)...).Output()
		if err != nil {
			t.Fatal(flags, err)
		}
		run, err := gif.DecodeAll(bytes.NewReader(file))
		if err != nil {
			t.Fatal(flags, err)
		}
		if len(run.Image) != frames {
			t.Errorf("%s: got %d frames, want %d", flags, len(run.Image), frames)
		}
		screen, ink := image.NewRGBA(run.Image[0].Rect), render.Themes()[0].Ink
		for i, frame := range run.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			if cells := bytes.Count(screen.Pix, []byte{ink.R, ink.G, ink.B, ink.A}); cells != 5 {
				t.Fatalf("%s: frame %d shows %d cells of a glider", flags, i, cells)
			}
		}
	}
}
