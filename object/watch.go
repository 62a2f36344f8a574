package object

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"math/bits"
	"runtime"
	"time"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/engine"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// watcher runs a pattern a tick at a time, and records its population. That
// record only says when a closer look is worth its cost.
type watcher struct {
	Options
	ctx  context.Context
	rule rule.Rule
	seed gameoflife.Board
	// The engine's cells are counted from here, so that they fit in int.
	x, y *big.Int

	engine      engine.Watched
	populations []int64
	work        int64   // but for the resolver's
	allowed     float64 // the work in all at which a proof is given up
	reported    time.Time

	start, mark        pose // the seed, and a later generation that may recur
	markTick           int
	nextReview         int
	nextGrowthTest     int
	nextReplicatorTest int
	resolver           *ash.Resolver // nil unless the rule is Life-like
	nextLongProof      int
	found              Identity
	ash                ash.Ash // if the pattern has been proved to settle that way
	err                error
}

// watch returns a watcher that has found out what it can.
func watch(ctx context.Context, seed gameoflife.Board, opts *Options) (*watcher, error) {
	o, err := opts.checked(seed)
	if err != nil {
		return nil, err
	}
	o.MemoryLimit = cmp.Or(o.MemoryLimit, limit.DefaultMemory())
	w := &watcher{Options: o, ctx: ctx, rule: rule.Rule(o.Rules), seed: seed, nextReview: 8, reported: time.Now()}
	if quad.Tree(seed).Root() == nil {
		w.found.Kind = Empty
		return w, ctx.Err()
	}
	if w.engine, err = w.newEngine(); err != nil {
		return nil, err
	}
	if life, ok := rule.As[lifelike.Rule](w.rule); ok {
		w.resolver = ash.NewResolver(life)
		w.resolver.Proceed = func() bool { return w.affords(0) && w.proceed() }
	}
	w.allow()
	w.start = newPose(seed, o)
	w.start.spread = w.spread()
	w.x, w.y, w.mark = w.start.place[0], w.start.place[1], w.start
	w.populations = []int64{seed.Population().Int64()}
	if err := w.engine.Watch(w.see); err != nil {
		return nil, err
	}
	w.found.Ticks = int64(w.now())
	w.allow()
	return w, cmp.Or(w.err, ctx.Err())
}

// newEngine leaves half of the memory for lists of cells.
func (w *watcher) newEngine() (engine.Watched, error) {
	e, err := engine.NewWatched(quad.Tree(w.seed), w.engineConfig())
	if errors.Is(err, limit.ErrMemory) {
		return nil, limit.MemoryError("watching the pattern", w.MemoryLimit)
	} else if errors.Is(err, engine.ErrTooWide) {
		return nil, unsupported(err.Error())
	}
	return e, err
}

func (w *watcher) engineConfig() engine.Config {
	cores := runtime.GOMAXPROCS(0)
	return engine.Config{Rule: w.rule, Threads: min(cmp.Or(w.Threads, cores), cores), Memory: w.MemoryLimit / 2}
}

// now returns the generation that the engine is at.
func (w *watcher) now() int { return len(w.populations) - 1 }

// proceed reports progress, and whether to go on.
func (w *watcher) proceed() bool {
	yield.Poll()
	if w.Progress != nil && time.Since(w.reported) >= 50*time.Millisecond {
		w.Progress(gameoflife.Stats{Generation: big.NewInt(int64(w.now())), Engine: gameoflife.Engine(w.engine.Name()), Memory: w.engine.Memory()})
		w.reported = time.Now()
	}
	return w.err == nil && w.ctx.Err() == nil
}

// fitsInMemory reports whether there is memory for so many bytes beside the engine.
func (w *watcher) fitsInMemory(bytes int64) bool {
	if bytes > w.MemoryLimit/2 && w.err == nil {
		w.err = limit.MemoryError("watching the pattern", w.MemoryLimit)
	}
	return w.err == nil
}

// cells lists a generation, or returns nil if there is no memory for that.
func (w *watcher) cells(t quad.Tree) ash.Shape {
	if !w.fitsInMemory(int64(t.Root().Count()) * ash.CellBytes) {
		return nil
	}
	w.work += int64(t.Root().Count())
	return ash.ShapeOf(t.Translate(new(big.Int).Neg(w.x), new(big.Int).Neg(w.y)), everywhere)
}

// see takes the next generation, and reports whether more are needed.
func (w *watcher) see(population int64, work int) bool {
	const bytesPerTick = 48 // for the record, as it grows and is searched
	w.populations, w.work = append(w.populations, population), w.work+int64(work)
	last := w.atLimit()
	switch {
	case population == 0:
		w.found = Identity{Kind: Dies, Lifespan: int64(w.now())}
	case w.recurs():
	case w.now() >= w.nextReview || last:
		w.nextReview = w.now() + 8 + w.now()/32
		w.review(last)
	}
	if w.found.Kind == "" && last {
		w.found.Kind = Unknown
	}
	return w.found.Kind == "" && w.fitsInMemory(int64(w.now())*bytesPerTick) && (work < 256 && w.now()%64 != 0 || w.proceed())
}

// recurs compares the board with the seed, if their populations and spreads agree. Where
// ash is not split, and so must be periodic as a whole, it also compares it with
// a mark, which moves on whenever the generation has doubled.
func (w *watcher) recurs() bool {
	now := w.now()
	whole := !w.splits()
	likeStart, likeMark := w.mayRepeat(0), whole && w.mayRepeat(w.markTick)
	marks := whole && now >= 2*w.markTick
	if !likeStart && !likeMark && !marks {
		return false
	}
	spread := w.spread()
	likeStart, likeMark = likeStart && spread == w.start.spread, likeMark && spread == w.mark.spread
	if !likeStart && !likeMark && !marks {
		return false
	}
	tree := w.tree()
	current := newPose(gameoflife.Board(tree), w.Options)
	if current.spread = spread; current.torus != nil {
		w.work += int64(tree.Root().Count()) / 4
	}
	if dx, dy, ok := w.moved(w.start, 0, current); ok {
		w.found.Motion = Motion{big.NewInt(int64(now)), dx, dy}
		w.found.Kind = w.found.kind()
		return true
	}
	if likeMark && w.markTick > 0 {
		if _, _, ok := w.moved(w.mark, w.markTick, current); ok {
			w.concludeWhole()
			return true
		}
	}
	if marks {
		w.mark, w.markTick = current, now
	}
	return false
}

// spread is the engine's, but on a torus, where a move across the seam changes it.
func (w *watcher) spread() uint64 {
	if w.rule.Grid().Topology == rule.Torus {
		return 0
	}
	hash, work := engine.Spread(w.engine)
	w.work += int64(work)
	return hash
}

// tree returns the current generation, and counts the work of making and comparing it.
func (w *watcher) tree() quad.Tree {
	// A lone leaf has a node on every level, and so has each edge.
	const perLevel = 16
	t := w.engine.Tree()
	w.work += int64(t.Root().Leaves())*w.leafCost() + int64(perLevel*t.Root().Level())
	return t
}

// leafCost is the work of comparing a leaf. A circuit's population never changes,
// so under a table that is most of a tick, and each bit plane must count.
func (w *watcher) leafCost() int64 {
	const perPlane = 16
	if w.resolver != nil {
		return perPlane
	}
	return perPlane * int64(bits.Len(uint(w.rule.States()-1)))
}

// splits reports whether the board can be proved to settle part by part.
func (w *watcher) splits() bool { return w.resolver != nil && w.rule.Grid().Topology == rule.Unbounded }

func (w *watcher) mayRepeat(tick int) bool { return w.populations[tick] == w.populations[w.now()] }
