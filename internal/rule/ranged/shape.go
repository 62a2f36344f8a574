package ranged

// The letters that follow N.
const (
	box          = 'M'
	diamond      = 'N'
	circle       = 'C'
	euclidean    = '2'
	checkerboard = 'B'
	aligned      = 'D'
	cross        = '+'
	saltire      = 'X'
	star         = '*'
	hash         = '#'
	hexagon      = 'H'
	asterisk     = 'A'
	tripod       = '3'
	triangle     = 'L'
	gaussian     = 'G'
	custom       = '@'
	weighted     = 'W'

	shapes = "MNC2BD+X*#HA3LG@W"
)

// largestRadius returns the greatest R that a shape may have.
func largestRadius(shape byte) int {
	switch shape {
	case triangle:
		return 250
	case gaussian:
		return 50
	}
	return 500
}

func (d *Definition) reach() int {
	if d.shape == triangle {
		return 2 * d.radius
	}
	return d.radius
}

// Weight returns the weight of the cell at an offset from an even cell. That of
// (0, 0) is whatever makes the shape regular, and Own puts it right.
func (d *Definition) Weight(x, y int) int {
	r := d.radius
	switch {
	case abs(x) > d.reach() || abs(y) > r:
		return 0
	case d.weights != nil:
		return int(d.weights[(y+r)*(2*r+1)+x+r])
	case d.shape == gaussian:
		return (r + 1 - abs(x)) * (r + 1 - abs(y))
	case holds(d.shape, r, x, y):
		return 1
	}
	return 0
}

// Boxed reports whether the shape is NM.
func (d *Definition) Boxed() bool { return d.shape == box }

// Own returns what a live cell adds to its own count, beyond Weight(0, 0).
func (d *Definition) Own() (own int) {
	if d.middle {
		own = 1
	}
	if d.shape == gaussian || d.shape == weighted {
		return own
	}
	return own - d.Weight(0, 0)
}

// holds reports whether a named shape has an offset that is within its reach.
func holds(shape byte, r, x, y int) bool {
	switch shape {
	case diamond:
		return abs(x)+abs(y) <= r
	case circle:
		return x*x+y*y <= r*r+r
	case euclidean:
		return x*x+y*y <= r*r
	case checkerboard:
		return (x+y)%2 != 0
	case aligned:
		return (x+y)%2 == 0
	case cross:
		return x == 0 || y == 0
	case saltire:
		return abs(x) == abs(y)
	case star:
		return x == 0 || y == 0 || abs(x) == abs(y)
	case hash:
		return abs(x) == 1 || abs(y) == 1
	case hexagon:
		return abs(x-y) <= r
	case asterisk:
		return x == 0 || y == 0 || x == y
	case tripod:
		return x == 0 && y <= 0 || y == 0 && x < 0 || x == y && x > 0
	case triangle:
		return abs(x)+abs(y) <= 2*r || y < 0 && abs(x)+abs(y) == 2*r+1
	}
	return shape == box
}

// addUp sets the sums of the weights.
func (d *Definition) addUp() {
	if d.shape == box {
		d.positive = (2*d.radius + 1) * (2*d.radius + 1)
		return
	}
	for p := range d.square() {
		weight := d.Weight(p.X, p.Y)
		d.positive += max(weight, 0)
		d.negative += min(weight, 0)
	}
}

func abs(n int) int { return max(n, -n) }
