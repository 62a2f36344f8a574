package ash

import (
	"image"
	"math"
	"slices"
)

// Traced returns the cells of some clusters so many ticks after their first phase, each as if it were alone.
func (r *Resolver) Traced(clusters []Placed, ticks int) (cells Shape) {
	for _, c := range clusters {
		cells = r.AppendCells(cells, c, ticks)
	}
	cells.Sort()
	return cells
}

// Undisturbed returns for how many ticks, up to most, the clusters of a settled board can
// be traced backward before they would have affected each other. A board that equals
// them at one of those ticks does so at every later one.
func (r *Resolver) Undisturbed(clusters []Placed, most int) int {
	// Only those of different velocities can have been closer than they will ever be.
	type passing struct{ a, b, first, last int }
	var passings []passing
	for i, ship := range clusters {
		if ship.Move == (image.Point{}) || r.stopped() {
			continue
		}
		for j, other := range clusters {
			if j <= i && other.Move != (image.Point{}) || ship.Together(other.Cluster) {
				continue
			}
			if from, until := meeting(ship.Cluster, other.Cluster, other.At.Sub(ship.At), -float64(most)); from <= until {
				passings = append(passings, passing{i, j, int(math.Floor(from)), int(math.Ceil(min(until, 0)))})
			}
		}
	}
	slices.SortFunc(passings, func(a, b passing) int { return b.last - a.last })
	var current []passing
	for tick := -1; tick >= -most && len(passings)+len(current) > 0 && !r.stopped(); tick-- {
		for len(passings) > 0 && passings[0].last >= tick {
			current, passings = append(current, passings[0]), passings[1:]
		}
		current = slices.DeleteFunc(current, func(p passing) bool { return p.first > tick })
		var near []Placed
		taken := map[int]bool{}
		for _, p := range current {
			for _, i := range [2]int{p.a, p.b} {
				if !taken[i] {
					near, taken[i] = append(near, clusters[i]), true
				}
			}
		}
		cells := r.Traced(near, tick)
		overlap := len(slices.CompactFunc(cells, func(a, b Cell) bool { return a.Point == b.Point })) < len(cells)
		if overlap || !slices.Equal(r.Step(nil, cells), r.Traced(near, tick+1)) {
			return -tick - 1
		}
	}
	return most
}
