package ash

import "slices"

// mostKeptCells is about the most cells, over all its phases, that a cluster keeps. Common ash has under 200.
const mostKeptCells = 1 << 12

// AppendCells appends the cells of a cluster, in row order, so many ticks after
// its first phase. Negative ticks trace it backward, as if it had always been there.
func (r *Resolver) AppendCells(cells Shape, p Placed, ticks int) Shape {
	phase := (ticks%p.Period + p.Period) % p.Period
	at := p.At.Add(p.Move.Mul((ticks - phase) / p.Period))
	shape := p.phases[phase/p.stride]
	if rest := phase % p.stride; rest > 0 {
		for _, later := range r.Phases(shape, rest+1) {
			shape = later
		}
	}
	for _, c := range shape {
		cells = append(cells, Cell{Point: c.Add(at), State: c.State})
	}
	return cells
}

// keep takes the phases of a cluster in turn, the first of which has its first cell at (0, 0).
func (c *Cluster) keep(phase int, cells Shape) {
	if phase == 0 {
		c.stride = min(1+len(cells)*c.Period/mostKeptCells, c.Period)
	}
	if phase%c.stride == 0 {
		c.phases = append(c.phases, slices.Clone(cells))
	}
}

// keptBytes returns the memory that the phases of a cluster take, if there is one.
func (c *Cluster) keptBytes() (bytes int) {
	const bytesPerCell = 24
	if c != nil {
		for _, cells := range c.phases {
			bytes += bytesPerCell * (len(cells) + 1)
		}
	}
	return bytes
}
