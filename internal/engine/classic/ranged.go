package classic

import "github.com/gameoflife/gameoflife/internal/rule/ranged"

// rangedDecider visits every neighbour of every cell, however many there are.
// The array's first cell must be an even one.
func rangedDecider(r ranged.Rule, odd bool) decider {
	type neighbour struct{ x, y, weight int }
	var neighbours []neighbour
	d := r.Definition()
	for y := -r.Range(); y <= r.Range(); y++ {
		for x := -r.Range(); x <= r.Range(); x++ {
			if weight := d.Weight(x, y); weight != 0 {
				neighbours = append(neighbours, neighbour{x, y, weight})
			}
		}
	}
	// The array holds how each cell differs from the background.
	var before, after uint8
	if d.Background(odd) {
		before = live
	}
	if d.Background(!odd) {
		after = live
	}
	var worth [256]int
	for state := range worth {
		worth[state] = d.Worth(uint8(state) ^ before)
	}
	return func(cells [][]uint8, x, y int) uint8 {
		count, down := 0, 1
		if r.Triangular() && (x+y)%2 == 1 {
			down = -1
		}
		for _, n := range neighbours {
			count += n.weight * worth[cells[y+down*n.y][x+n.x]]
		}
		return d.Next(cells[y][x]^before, count) ^ after
	}
}
