package ash

// Pieces groups the cells of a shape that lie within reach of each other, which is 1 or 2.
// For each cell it returns the index of the first cell of its piece.
func Pieces(s Shape, reach int) []int32 {
	g := groups(nil).reset(len(s))
	g.joinNear(s, reach)
	for i := range g {
		g[i] = int32(g.root(i))
	}
	return g
}
