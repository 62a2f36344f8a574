package geometry

import "image"

// Linear is a turn or reflection about cell (0, 0), given by where it puts (1, 0)
// and (0, 1). Unlike an Orientation, it can be one of a grid of hexagons.
type Linear struct{ X, Y image.Point }

// Apply returns where the map puts a point.
func (m Linear) Apply(p image.Point) image.Point { return m.X.Mul(p.X).Add(m.Y.Mul(p.Y)) }

// Bounds returns the smallest rectangle that holds some cells, of which there must be one, after the map.
func (m Linear) Bounds(cells []image.Point) image.Rectangle {
	low := m.Apply(cells[0])
	high := low
	for _, c := range cells {
		c = m.Apply(c)
		low, high = image.Pt(min(low.X, c.X), min(low.Y, c.Y)), image.Pt(max(high.X, c.X), max(high.Y, c.Y))
	}
	return image.Rectangle{low, high.Add(image.Pt(1, 1))}
}

// Then returns the map that applies m and then next.
func (m Linear) Then(next Linear) Linear { return Linear{next.Apply(m.X), next.Apply(m.Y)} }

// Linear returns the orientation as a map.
func (o Orientation) Linear() Linear { return Linear{o.Apply(image.Pt(1, 0)), o.Apply(image.Pt(0, 1))} }

// Linear returns the orientations of the set as maps.
func (s OrientationSet) Linear() (maps []Linear) {
	for o := range Orientations {
		if s.Has(o) {
			maps = append(maps, o.Linear())
		}
	}
	return maps
}

// Hexagonal returns the twelve orientations of a grid of hexagons, kept as
// squares that do not touch to the north-east and south-west.
func Hexagonal() (maps []Linear) {
	sixth, turned := Linear{image.Pt(1, 1), image.Pt(-1, 0)}, Orientation(0).Linear()
	for range 6 {
		maps, turned = append(maps, turned, turned.Then(Transpose.Linear())), turned.Then(sixth)
	}
	return maps
}
