package ash

import (
	"image"
	"strconv"

	"github.com/gameoflife/gameoflife/internal/format/apgcode"
	"github.com/gameoflife/gameoflife/internal/geometry"
)

// Namer finds the apgcode of an object from all its phases.
type Namer struct {
	Orientations geometry.OrientationSet // those that the rule allows

	phases, population int
	best               string
}

// Add takes the next phase. As on Catagolue, one that is too large to name is passed over.
func (n *Namer) Add(phase Shape) {
	const largestArea, longestCode = 40_000, 1280
	n.phases, n.population = n.phases+1, len(phase)
	size := phase.Bounds().Size().Add(image.Pt(2, 2))
	if size.X > largestArea || size.Y > largestArea || size.X*size.Y > largestArea {
		return
	}
	points := make([]image.Point, len(phase))
	for i, c := range phase {
		points[i] = c.Point
	}
	code := apgcode.Wechsler(points, n.Orientations)
	if len(code) <= longestCode && (n.best == "" || len(code) < len(n.best) || len(code) == len(n.best) && code < n.best) {
		n.best = code
	}
}

// Code returns the apgcode, which starts with ov_ and holds no cells if every phase was too large.
func (n *Namer) Code(moves bool) string {
	kind := "p" + strconv.Itoa(n.phases)
	if moves {
		kind = "q" + strconv.Itoa(n.phases)
	} else if n.phases == 1 {
		kind = "s" + strconv.Itoa(n.population)
	}
	if n.best == "" {
		return "ov_" + kind
	}
	return "x" + kind + "_" + n.best
}
