package cli

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/play/render"
)

// screens returns what a viewer shows for each frame of a GIF that life renders.
func screens(t *testing.T, args string) (shown []*image.RGBA) {
	t.Helper()
	file, err := exec.CommandContext(t.Context(), "life", strings.Fields("render --format gif "+args)...).Output()
	if err != nil {
		t.Fatal(args, err)
	}
	run, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(args, err)
	}
	screen := image.NewRGBA(run.Image[0].Rect)
	for _, frame := range run.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		shown = append(shown, &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
	}
	return shown
}

func TestGIFIsOnePeriodWhereThereIsOne(t *testing.T) {
	needLife(t)
	for args, frames := range map[string]int{
		"block": 1, "pulsar": 3, "glider": 4, "weekender": 7, "pentadecathlon --every 3": 5, "glider --every 3": 4,
		"blinker --rule B3/S23:T8,8": 2, "pulsar --window 0,0,5,5": 3,
		"glider --size 4x4": 16, // a pixel is four cells wide
		"glider --to 9":     10,
		"r-pentomino":       gifTicks + 1, "gosper": gifTicks + 1, "glider --window 0,0,9,9": gifTicks + 1,
		"block --rule B03/S23": gifTicks + 1,
	} {
		if !strings.Contains(args, "--size") {
			args += " --cell 1"
		}
		if got := len(screens(t, args)); got != frames {
			t.Errorf("%s: got %d frames, want %d", args, got, frames)
		}
	}
}

// With a stride of a period and one, frame i is generation i some whole periods later.
// So the two GIFs agree only if the picture, grid lines and all, repeats with the period.
func TestLoopsLeadIntoThemselves(t *testing.T) {
	needLife(t)
	for args, stride := range map[string]string{"glider --cell 8": "5", "lwss --cell 6": "5", "pulsar --cell 5": "4", "sir-robin --cell 6": "7"} {
		first, later := screens(t, args+" --grid"), screens(t, args+" --grid --every "+stride)
		if !slices.EqualFunc(first, later, func(a, b *image.RGBA) bool { return bytes.Equal(a.Pix, b.Pix) }) {
			t.Errorf("%s: later periods look different from the first", args)
		}
	}
}

func TestGridSlidesEvenlyUnderAShip(t *testing.T) {
	needLife(t)
	const cell, step = 8, 2 // a glider goes a cell to the left in four frames
	shown := screens(t, "glider --grid --cell 8")
	firstLine := func(screen *image.RGBA) int {
		for x := range cell {
			if screen.RGBAAt(x, 1) == render.Themes()[0].Line {
				return x
			}
		}
		t.Fatal("no grid line")
		return 0
	}
	for i, screen := range shown {
		if moved := (firstLine(shown[(i+1)%len(shown)]) - firstLine(screen) + cell) % cell; moved != step {
			t.Errorf("after frame %d the grid moves %d pixels right, want %d", i, moved, step)
		}
	}
}
