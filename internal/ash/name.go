package ash

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife/internal/format/apgcode"
	"github.com/gameoflife/gameoflife/internal/geometry"
)

// Namer finds the apgcode of an object from all its phases.
type Namer struct {
	Orientations []geometry.Linear // those that the rule allows

	phases, population int
	best               string
}

// Add takes the next phase. As on Catagolue, one that is too large to name is passed over.
func (n *Namer) Add(phase Shape) {
	const largestArea, longestCode = 40_000, 1280
	n.phases, n.population = n.phases+1, len(phase)
	if len(phase) == 0 || len(phase) > largestArea {
		return
	}
	points := make([]image.Point, len(phase))
	for i, c := range phase {
		points[i] = c.Point
	}
	// On hexagons, the size of the box depends on the orientation.
	fitting := slices.DeleteFunc(slices.Clone(n.Orientations), func(m geometry.Linear) bool {
		size := m.Bounds(points).Size().Add(image.Pt(2, 2))
		return size.X > largestArea || size.Y > largestArea || size.X*size.Y > largestArea
	})
	if len(fitting) == 0 {
		return
	}
	code := apgcode.Wechsler(points, fitting)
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

// name returns the apgcode, the period and the move of a shape that recurs within some ticks. Else the period is 0.
func (r *Resolver) name(s Shape, ticks int) (code string, period int, move image.Point) {
	period, move = r.recurrence(s, ticks)
	namer := Namer{Orientations: r.orientations}
	for _, cells := range r.Phases(s, period) {
		if !r.spend(len(r.orientations) * len(cells)) {
			break
		}
		namer.Add(cells)
	}
	return namer.Code(move != image.Point{}), period, move
}

// Canonical returns the apgcode of the object that a code shows in any phase and
// orientation. A code without cells, or whose cells do not recur as it says, comes back as it is.
func (r *Resolver) Canonical(code string) string {
	tree, err := apgcode.Decode(code)
	if err != nil {
		return code
	}
	prefix, _, _ := strings.Cut(code, "_")
	stated := 1
	if prefix[1] != 's' {
		stated, _ = strconv.Atoi(prefix[2:])
	}
	box, _ := tree.Bounds()
	if canonical, _, _ := r.name(ShapeOf(tree, box), stated); strings.HasPrefix(canonical, prefix+"_") {
		return canonical
	}
	return code
}
