package ash

import (
	"image"
	"math"
)

// hull is a box that, moving steadily at a cluster's velocity, always holds it.
// Its sides are cell centres, by axis.
type hull struct{ low, high [2]float64 }

func emptyHull() hull {
	return hull{[2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}}
}

// add widens the hull to hold a box at the given time.
func (h *hull) add(box image.Rectangle, velocity [2]float64, time int) {
	for axis, span := range [2][2]int{{box.Min.X, box.Max.X - 1}, {box.Min.Y, box.Max.Y - 1}} {
		moved := velocity[axis] * float64(time)
		h.low[axis], h.high[axis] = min(h.low[axis], float64(span[0])-moved), max(h.high[axis], float64(span[1])-moved)
	}
}

func (c *Cluster) velocity() [2]float64 {
	return [2]float64{float64(c.Move.X) / float64(c.Period), float64(c.Move.Y) / float64(c.Period)}
}

// Path returns a box, about the cluster's first cell, that holds it for some ticks.
func (c *Cluster) Path(ticks int) image.Rectangle {
	var low, high [2]int
	for axis, speed := range c.velocity() {
		moved := speed * float64(ticks)
		low[axis] = int(math.Floor(c.hull.low[axis] + min(moved, 0)))
		high[axis] = int(math.Ceil(c.hull.high[axis]+max(moved, 0))) + 1
	}
	return image.Rect(low[0], low[1], high[0], high[1])
}

// MayMeet reports false if it is certain that two clusters never come close enough to share a neighbour.
func MayMeet(a, b Placed) bool {
	offset := b.At.Sub(a.At)
	if a.Move == b.Move && a.Move == (image.Point{}) && max(offset.X, -offset.X, offset.Y, -offset.Y) > a.radius+b.radius+2 {
		return false
	}
	return hullsMayMeet(a.Cluster, b.Cluster, offset)
}

func hullsMayMeet(a, b *Cluster, offset image.Point) bool {
	from, until := meeting(a, b, offset, 0)
	return from <= until
}

// Together reports whether two clusters have the same velocity.
func (c *Cluster) Together(other *Cluster) bool {
	return c.Move.Mul(other.Period) == other.Move.Mul(c.Period)
}

// meeting returns the times, from the earliest on, at which two hulls are near. If there are none, from is after until.
func meeting(a, b *Cluster, offset image.Point, earliest float64) (from, until float64) {
	// Cells two apart can interact. The rest is for rounding.
	reach := 2.5 + 1e-9*(math.Abs(float64(offset.X))+math.Abs(float64(offset.Y)))
	va, vb := a.velocity(), b.velocity()
	from, until = earliest, math.Inf(1)
	for axis, offset := range [2]int{offset.X, offset.Y} {
		// They are near on this axis while b has moved, relative to a, by least to most.
		least := a.hull.low[axis] - b.hull.high[axis] - float64(offset) - reach
		most := a.hull.high[axis] - b.hull.low[axis] - float64(offset) + reach
		switch speed := vb[axis] - va[axis]; {
		case speed > 0:
			from, until = max(from, least/speed), min(until, most/speed)
		case speed < 0:
			from, until = max(from, most/speed), min(until, least/speed)
		case least > 0 || most < 0:
			return 1, 0
		}
	}
	return from, until
}

// neverMeet reports whether clusters that stay apart for some ticks do so for ever.
func (r *Resolver) neverMeet(clusters []Placed, ticks int) bool {
	const pairsPerCell = 4 // that take as long
	for i, ship := range clusters {
		if ship.Move == (image.Point{}) {
			continue // two that stay have shown all their places
		}
		for j, other := range clusters {
			if j <= i && other.Move != (image.Point{}) {
				continue
			}
			// Two that fly together repeat all that they have done, once both periods fit.
			if ship.Together(other.Cluster) && ship.Period/GCD(ship.Period, other.Period)*other.Period <= ticks {
				continue
			}
			if MayMeet(ship, other) {
				return false
			}
		}
		if !r.spend(len(clusters) / pairsPerCell) {
			return false
		}
	}
	return true
}

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
