package ash

import "image"

// groups is a union-find forest. A group's root is its lowest member.
type groups []int32

func (g groups) reset(members int) groups {
	g = g[:0]
	for i := range members {
		g = append(g, int32(i))
	}
	return g
}

func (g groups) root(i int) int {
	for int(g[i]) != i {
		g[i] = g[g[i]]
		i = int(g[i])
	}
	return i
}

func (g groups) join(i, j int) {
	i, j = g.root(i), g.root(j)
	g[max(i, j)] = int32(min(i, j))
}

// joinNear joins the cells of a shape that are within reach of each other, on both axes.
func (g groups) joinNear(s Shape, reach int) {
	var above [2]int // for each earlier row, the first cell that may be near
	for i, c := range s {
		if i > 0 && s[i-1].Y == c.Y && c.X-s[i-1].X <= reach {
			g.join(i-1, i)
		}
		for up := range reach {
			y, j := c.Y-1-up, above[up]
			for s[j].Y < y || s[j].Y == y && s[j].X < c.X-reach {
				j++
			}
			for above[up] = j; s[j].Y == y && s[j].X <= c.X+reach; j++ {
				g.join(i, j)
			}
		}
	}
}

// around calls visit for the nine places of the 3x3 square about p, in reading order.
func around(p image.Point, visit func(i int, q image.Point)) {
	for i := range 9 {
		visit(i, p.Add(image.Pt(i%3-1, i/3-1)))
	}
}
