package ash

import (
	"image"
	"iter"
	"math"
	"slices"
)

// A replicator becomes copies of itself, and copies that would land in one place cancel. So whatever
// is made of replicators alone is a replicator too, in any phase, once its copies lie far enough apart:
// in twice the time they are twice as far. Nothing here needs to know the smallest one. It tries a small
// head at the rim of what has not settled, and that says how the long line behind it must replicate.

// Copying says that a shape, alone, turns into copies of itself and nothing else.
type Copying struct {
	Ticks   int
	Offsets []image.Point // of the copies
}

// Front is the outer end of what seems to be a line of replicators. Nothing else on the board is in
// its way, or on a course to meet it. If its cells, once Warmup ticks have passed, do replicate as
// Copying says, then that end has escaped.
type Front struct {
	Cells  Shape
	Warmup int // in which sparks, left by copies that have cancelled, die out
	Copying
}

// Only a front this long counts, in cells and in jumps of its head. A blinker that eats the copies
// behind a replicator makes a spaceship of it, but none can keep up across the gaps of a long line.
const leastFrontCells, leastFrontJumps = 128, 8

// frontLook is how far ahead a board is traced. It finds the common oscillators and ships.
const frontLook = 12

// Fronts yields the fronts of a board that are at least so many cells long, and replicate within some ticks.
func (r *Resolver) Fronts(board Shape, length, ticks int) iter.Seq[Front] {
	const mostHeadTicks = 512 // which every head that is only chaos costs
	length = max(length, leastFrontCells)
	return func(yield func(Front) bool) {
		if !spans(board, length) || !r.trace(board, frontLook) {
			return
		}
		parts, periodic := r.sortOut(board, frontLook)
		if !spans(slices.Concat(parts...), length) {
			return
		}
		for _, head := range outermost(parts) {
			warm, c := r.copying(head, min(ticks/leastFrontJumps, mostHeadTicks))
			for _, jump := range c.Offsets {
				if f, ok := r.front(warm, c, jump, parts, periodic, length); ok && f.Ticks <= ticks && !yield(f) {
					return
				}
			}
		}
	}
}

// spans reports whether cells, in any order, reach so far on either axis.
func spans(cells []Cell, length int) bool {
	return extent(cells, image.Pt(1, 0)).length() >= length || extent(cells, image.Pt(0, 1)).length() >= length
}

// sortOut cuts a board that has been traced into its periodic clusters and its other parts.
func (r *Resolver) sortOut(board Shape, ticks int) (parts []Shape, periodic []Placed) {
	start := 0
	for _, end := range r.gather(board) {
		if shape := r.sorted[start:end]; len(shape) > 0 {
			if c := r.Recognise(shape, ticks); c != nil {
				periodic = append(periodic, Placed{c, shape[0].Point})
			} else {
				parts = append(parts, slices.Clone(shape))
			}
		}
		start = int(end)
	}
	return parts, periodic
}

// outermost returns the parts that reach furthest in any of eight directions.
func outermost(parts []Shape) (heads []Shape) {
	var found []int
	around(image.Point{}, func(_ int, direction image.Point) {
		if direction == (image.Point{}) {
			return
		}
		best, reach := 0, math.MinInt
		for i, part := range parts {
			if high := extent(part, direction).high; high > reach {
				best, reach = i, high
			}
		}
		if !slices.Contains(found, best) {
			found, heads = append(found, best), append(heads, parts[best])
		}
	})
	return heads
}

// copying runs a part alone, and returns an early phase that turns into copies within some ticks, if there is one.
func (r *Resolver) copying(part Shape, ticks int) (warm Shape, _ Copying) {
	const warmup, mostCells, mostCopies = 12, 256, 16
	for tick, cells := range r.Phases(part, warmup+ticks+1) {
		if len(cells) == 0 || len(cells) > mostCopies*mostCells || tick <= warmup && len(cells) > mostCells || r.stopped() {
			break
		}
		if tick == warmup {
			warm = slices.Clone(cells)
		} else if tick > warmup {
			if offsets := Copies(warm, cells); len(offsets) > 1 {
				return warm, Copying{tick - warmup, offsets}
			} else if offsets != nil {
				break // it is periodic
			}
		}
	}
	return nil, Copying{}
}

// Copies returns the offsets of the copies of a shape that make up another, or nil if it is not made of them.
func Copies(of, in Shape) (offsets []image.Point) {
	if len(of) == 0 || len(in)%len(of) != 0 {
		return nil
	}
	// The first cell that is left must be the first of a copy.
	for rest := slices.Clone(in); len(rest) > 0; {
		offset, found, left := rest[0].Sub(of[0].Point), 0, rest[:0]
		for _, c := range rest {
			if found < len(of) && c == (Cell{Point: of[found].Add(offset), State: of[found].State}) {
				found++
			} else {
				left = append(left, c)
			}
		}
		if found < len(of) {
			return nil
		}
		offsets, rest = append(offsets, offset), left
	}
	return offsets
}

// front returns the front that lies in the direction of one of a head's jumps, if it is long enough and left alone.
func (r *Resolver) front(head Shape, c Copying, jump image.Point, parts []Shape, periodic []Placed, length int) (Front, bool) {
	if jump == (image.Point{}) {
		return Front{}, false
	}
	along := jump.Div(GCD(max(jump.X, -jump.X), max(jump.Y, -jump.Y)))
	across := image.Pt(-along.Y, along.X)
	// A step along is this many cells on its longer axis, and adds its own square to an extent.
	step := max(along.X, -along.X, along.Y, -along.Y)
	depth := max(length*dot(along, along)/step, leastFrontJumps*dot(jump, along))
	cells := rim(parts, along, extent(head, along).high, depth)
	if cells == nil {
		return Front{}, false
	}

	// The front needs room for the phases of its replicators, and cells two away on both axes can affect those.
	swell, width := 0, extent(head, across)
	for _, phase := range r.Phases(head, c.Ticks) {
		e := extent(phase, across)
		swell = max(swell, e.high-width.high, width.low-e.low)
	}
	margin, frame := swell+4*step, [2]image.Point{along, across}
	course := &Cluster{Period: c.Ticks, Move: image.Pt(dot(jump, along), 0), hull: hullIn(frame, cells, margin)}
	if !r.leaveAlone(periodic, course, frame) {
		return Front{}, false
	}
	return Front{cells, c.Ticks, c.scaled(along, extent(cells, along).length()+2*margin)}, true
}

// rim returns whole parts, from the furthest in a direction inward, until they reach some depth behind
// a tip and a gap follows. It returns nil if they do not, or if the tip is far from being the furthest.
func rim(parts []Shape, along image.Point, tip, depth int) (cells Shape) {
	parts = slices.SortedStableFunc(slices.Values(parts), func(a, b Shape) int { return extent(b, along).high - extent(a, along).high })
	rear := math.MaxInt
	for _, part := range parts {
		e := extent(part, along)
		if e.high > tip+depth {
			return nil
		}
		if rear <= tip-depth && e.high < rear {
			break
		}
		cells, rear = append(cells, part...), min(rear, e.low)
	}
	if rear > tip-depth {
		return nil
	}
	cells.Sort()
	return cells
}

// scaled doubles a copying until it parts the copies of something so long, which has first grown for c.Ticks.
func (c Copying) scaled(along image.Point, length int) Copying {
	var spread span
	for _, offset := range c.Offsets {
		spread = span{min(spread.low, dot(offset, along)), max(spread.high, dot(offset, along))}
	}
	factor, gap := 1, max(spread.length()/(len(c.Offsets)-1), 1)
	for factor*gap < length+spread.length() {
		factor *= 2
	}
	larger := Copying{Ticks: c.Ticks * factor}
	for _, offset := range c.Offsets {
		larger.Offsets = append(larger.Offsets, offset.Mul(factor))
	}
	return larger
}

// leaveAlone reports whether periodic clusters never meet a front, nor each other ahead of it.
func (r *Resolver) leaveAlone(periodic []Placed, front *Cluster, frame [2]image.Point) bool {
	var ahead []Placed
	for _, p := range periodic {
		c := p.inFrame(frame)
		if hullsMayMeet(front, c, image.Point{}) {
			return false
		}
		if c.hull.high[0] >= front.hull.low[0] || c.velocity()[0] > front.velocity()[0] {
			ahead = append(ahead, p)
		}
	}
	return r.neverMeet(ahead, frontLook)
}

// inFrame returns the hull and the motion of a cluster, measured along two other axes.
func (p Placed) inFrame(frame [2]image.Point) *Cluster {
	box := p.Path(0).Add(p.At)
	corners := []Cell{{Point: box.Min}, {Point: box.Max}, {Point: image.Pt(box.Min.X, box.Max.Y)}, {Point: image.Pt(box.Max.X, box.Min.Y)}}
	return &Cluster{Period: p.Period, Move: image.Pt(dot(p.Move, frame[0]), dot(p.Move, frame[1])), hull: hullIn(frame, corners, 0)}
}

// hullIn returns a hull about some cells, measured along two other axes.
func hullIn(frame [2]image.Point, cells []Cell, margin int) (h hull) {
	for axis, direction := range frame {
		e := extent(cells, direction)
		h.low[axis], h.high[axis] = float64(e.low-margin), float64(e.high+margin)
	}
	return h
}

// span is the least and the greatest of some numbers.
type span struct{ low, high int }

func (s span) length() int { return s.high - s.low }

// extent returns the span of some cells' products with a direction.
func extent(cells []Cell, direction image.Point) (s span) {
	for i, c := range cells {
		if d := dot(c.Point, direction); i == 0 {
			s = span{d, d}
		} else {
			s = span{min(s.low, d), max(s.high, d)}
		}
	}
	return s
}

func dot(a, b image.Point) int { return a.X*b.X + a.Y*b.Y }
