package ash

import (
	"image"
	"slices"

	"github.com/gameoflife/gameoflife/internal/engine/sparse"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Resolver splits boards of one rule, which must be without B0 or bounds. It is for one goroutine.
type Resolver struct {
	sparse.Stepper
	hexagonal    bool
	states       int
	table        lifelike.Table
	orientations []geometry.Linear // those that leave the rule as it is

	// Proceed, if set, is called now and then. Once it returns false, nothing is found.
	Proceed func() bool
	// Work counts what has been done, in cells ticked.
	Work int64

	known      map[string]verdict
	knownBytes int

	// Scratch.
	now, next, footprint, merged, sorted Shape
	recent                               Shape // of the footprint, and not yet in it
	groups                               groups
	roots, ends                          []int32
	key                                  []byte
	placed                               []Placed
}

// verdict is what is known of a shape: its cluster, or else that it does not recur within tried ticks.
type verdict struct {
	*Cluster
	tried int
}

// NewResolver returns a resolver for a rule.
func NewResolver(r lifelike.Rule) *Resolver {
	return &Resolver{Stepper: sparse.NewStepper(r), states: r.States(), hexagonal: r.Hexagonal(), table: r.Table(false), orientations: r.Orientations()}
}

func (r *Resolver) stopped() bool { return r.Proceed != nil && !r.Proceed() }

// spend counts some work, and reports whether to go on.
func (r *Resolver) spend(work int) bool {
	r.Work += int64(work)
	return !r.stopped()
}

// Resolve splits a board, looking so many ticks ahead; it finds no longer period.
// The list of clusters is valid until the next call.
func (r *Resolver) Resolve(board Shape, ticks int) Ash {
	if !r.trace(board, ticks) {
		return Ash{Unsettled: len(board)}
	}
	ash := r.recogniseAll(board, ticks)
	ash.Settled = ash.Unsettled == 0 && r.neverMeet(ash.Clusters, ticks)
	return ash
}

// ResolveLater is Resolve for the board so many ticks later, which it also cuts by where its cells have
// been. That keeps a ship whole whose dying sparks lie off its path, as a Cordership's do.
func (r *Resolver) ResolveLater(board Shape, ticks int) Ash {
	if !r.trace(board, 2*ticks) {
		return Ash{Unsettled: len(board)}
	}
	for _, board = range r.Phases(board, ticks+1) {
		if r.stopped() {
			return Ash{Unsettled: len(board)}
		}
	}
	ash := r.recogniseAll(board, ticks)
	ash.Settled = ash.Unsettled == 0 && r.neverMeet(ash.Clusters, ticks)
	return ash
}

// recogniseAll cuts a board that has been traced.
func (r *Resolver) recogniseAll(board Shape, ticks int) Ash {
	ash, start := Ash{Clusters: r.placed[:0]}, 0
	for _, end := range r.gather(board) {
		if shape := r.sorted[start:end]; len(shape) > 0 {
			if c := r.Recognise(shape, ticks); c != nil {
				ash.Clusters = append(ash.Clusters, Placed{c, shape[0].Point})
			} else {
				ash.Unsettled += len(shape)
			}
		}
		start = int(end)
	}
	r.placed = ash.Clusters
	return ash
}

// Whole is Resolve for a board that is known to recur, taken as one cluster.
func (r *Resolver) Whole(board Shape, period int) Ash {
	c := r.Recognise(board, period)
	if c == nil {
		return Ash{Unsettled: len(board)}
	}
	return Ash{Clusters: []Placed{{c, board[0].Point}}, Settled: true}
}

// trace finds every place that is not dead within some ticks. It gives up on a
// board that spreads more than a settled one could.
func (r *Resolver) trace(board Shape, ticks int) bool {
	most := 4*len(board) + 1<<18
	r.now, r.footprint = append(r.now[:0], board...), append(r.footprint[:0], board...)
	// A ship's trail would be copied in every tick, so a long one takes new places in batches.
	const longTrail = 8
	r.recent = r.recent[:0]
	copied := 0
	for tick := range ticks {
		if len(r.footprint) > most || !r.spend(len(r.now)+len(r.recent)/4) {
			return false
		}
		r.now, r.next = r.Step(r.next, r.now), r.now
		fresh := r.now
		if len(r.footprint) > longTrail*len(r.now) || len(r.recent) > 0 {
			r.recent, r.merged = r.recent.Union(r.merged, r.now), r.recent
			if copied += len(r.recent); copied < len(r.footprint) && tick < ticks-1 {
				continue
			}
			fresh, r.recent, copied = r.recent, r.recent[:0], 0
		}
		r.footprint, r.merged = r.footprint.Union(r.merged, fresh), r.footprint
	}
	return true
}

// gather sorts the board into r.sorted by the part of the footprint that each
// cell lies in, and returns where each part ends.
func (r *Resolver) gather(board Shape) []int32 {
	// Cells three apart have no neighbour in common.
	r.Work += int64(len(r.footprint))
	r.groups = r.groups.reset(len(r.footprint))
	r.groups.joinNear(r.footprint, 2)
	r.roots, r.ends = r.roots[:0], append(r.ends[:0], make([]int32, len(r.footprint)+1)...)
	i := 0
	for _, c := range board {
		for r.footprint[i].Point != c.Point {
			i++
		}
		root := r.groups.root(i)
		r.roots = append(r.roots, int32(root))
		r.ends[root+1]++
	}
	for i := range r.footprint {
		r.ends[i+1] += r.ends[i]
	}
	r.sorted = slices.Grow(r.sorted[:0], len(board))[:len(board)]
	for i, c := range board {
		r.sorted[r.ends[r.roots[i]]] = c
		r.ends[r.roots[i]]++
	}
	return r.ends
}

// Recognise returns the cluster of a shape that, alone, recurs within some ticks; else nil.
func (r *Resolver) Recognise(s Shape, ticks int) *Cluster {
	const mostBytes, bytesEach = 16 << 20, 200
	r.key = s.AppendKey(r.key[:0])
	v := r.known[string(r.key)]
	if v.Cluster == nil && v.tried < ticks {
		key := string(r.key)
		if v = (verdict{r.study(s, ticks), ticks}); r.stopped() {
			return nil
		}
		if r.knownBytes += len(key) + bytesEach + v.keptBytes(); r.known == nil || r.knownBytes > mostBytes {
			r.known, r.knownBytes = map[string]verdict{}, 0
		}
		r.known[key] = v
	}
	if v.Cluster == nil || v.Period > ticks {
		return nil
	}
	return v.Cluster
}

func (r *Resolver) study(s Shape, ticks int) *Cluster {
	period, move := r.recurrence(s, ticks)
	if period == 0 {
		return nil
	}
	c := &Cluster{Period: period, Move: move, hull: emptyHull()}
	first := slices.Clone(s)
	for i := range first {
		first[i].Point = s[i].Sub(s[0].Point)
	}
	for phase, cells := range r.Phases(first, period) {
		c.keep(phase, cells)
		c.Populations = append(c.Populations, len(cells))
		c.hull.add(cells.Bounds(), c.velocity(), phase)
	}
	path := c.Path(0)
	c.radius = max(-path.Min.X, -path.Min.Y, path.Max.X, path.Max.Y)
	if r.states == 2 {
		c.Objects = r.split(s, c)
	}
	return c
}

// recurrence returns the period of a shape, or 0 if that is more than some ticks.
func (r *Resolver) recurrence(s Shape, ticks int) (period int, move image.Point) {
	for phase, cells := range r.Phases(s, ticks+1) {
		if move, ok := s.OffsetTo(cells); ok && phase > 0 {
			return phase, move
		}
		if len(cells) == 0 || !r.spend(len(cells)) {
			break
		}
	}
	return 0, image.Point{}
}
