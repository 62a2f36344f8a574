package raster

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
)

func TestSixNeighboursAreEquallyFar(t *testing.T) {
	c := Camera{Hexagonal: true}
	for _, step := range [][2]float64{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}} {
		if far := math.Hypot(c.Slant(step[0], step[1])); math.Abs(far-1) > 1e-9 {
			t.Errorf("neighbour %v is %v away", step, far)
		}
	}
}

func TestAPixelShowsTheNearestHexagonAndThePenHitsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		c := Camera{Width: 1 + random.IntN(60), Height: 1 + random.IntN(60), Zoom: 6 * random.Float64(), Hexagonal: true}
		c = c.Pan(random.NormFloat64()*100, random.NormFloat64()*100)
		x, y := c.CellAt(float64(random.IntN(c.Width))+0.5, float64(random.IntN(c.Height))+0.5)
		var f Frame
		f.Draw(gameoflife.NewBoard(image.Pt(int(x.Int64()), int(y.Int64()))), c)
		f.Hexagons(c, func(pixel, sample int, depth float64) {
			if depth < 0.01 {
				return
			}
			right, down := float64(pixel%c.Width)+0.5, float64(pixel/c.Width)+0.5
			distance := func(dx, dy int64) float64 {
				middleX, middleY, _, _ := c.Place(geometry.NewBox(x.Int64()+dx, y.Int64()+dy, 1, 1))
				return math.Hypot(middleX-right, middleY-down)
			}
			nearest := distance(0, 0) < min(distance(1, 0), distance(1, 1), distance(0, 1), distance(-1, 0), distance(-1, -1), distance(0, -1))
			hitX, hitY := c.CellAt(right, down)
			if hit, shown := hitX.Cmp(x) == 0 && hitY.Cmp(y) == 0, f.Samples[sample] == 1; hit != nearest || shown != nearest {
				t.Fatalf("%+v at (%v, %v): nearest %v, hit %v, shown %v", c, right, down, nearest, hit, shown)
			}
		})
	}
}
