package object

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// SourceKind is what makes a pattern grow.
type SourceKind string

// The kinds of source.
const (
	Gun    SourceKind = "gun"    // stays, and emits spaceships
	Puffer SourceKind = "puffer" // moves, and leaves something that stays
	Rake   SourceKind = "rake"   // moves, and emits only spaceships
)

// Source is the engine of linear growth.
type Source struct {
	Kind SourceKind
	// Motion has the least period after which the engine and its output both
	// repeat, moved along. The population's may be longer or shorter.
	Motion
	// Emits is what one such period adds, in the order of [Ash.Objects]. It is nil under a Generations rule, which has no apgcodes.
	Emits []Count
}

// FindSource tests whether a pattern is, or soon becomes, a gun, puffer or rake
// that repeats after some ticks. The source's period may be a divisor of that.
//
// It returns nil if it cannot show one with a fifth of the work that [Identify] may do,
// or if the rule is not Life-like or Generations on the unbounded plane. The limit in opts does not apply.
func FindSource(ctx context.Context, seed gameoflife.Board, ticks *big.Int, opts *Options) (*Source, error) {
	o, err := opts.checked(seed)
	if err != nil {
		return nil, err
	}
	if ticks == nil || ticks.Sign() <= 0 {
		return nil, errors.New("a period must be at least 1")
	}
	s := newSourceSearch(ctx, o, sourceShare*defaultWork*cmp.Or(o.Effort, 1))
	if s == nil || ticks.BitLen() > 24 {
		return nil, ctx.Err()
	}
	const firstLook = 1024
	start := max(firstLook, 4*int(ticks.Int64()))
	return s.find(s.run(seed.Normalize(), start), start, []int{int(ticks.Int64())})
}

const (
	sourceShare = 0.2 // the most of the default work that goes to finding a source
	cellWork    = 2   // to list a cell, find its piece, or trace it for a tick
)

// findSource looks for the source of the linear growth that has been watched.
func (w *watcher) findSource() (*Source, error) {
	// What is quickly watched stays quick, even if it has no source.
	const leastWork, timesWatched = 5e6, 20
	s := newSourceSearch(w.ctx, w.Options, min(leastWork+timesWatched*float64(w.work), sourceShare*w.mostWork()))
	if s == nil {
		return nil, nil
	}
	board := gameoflife.Board(w.engine.Tree()).Normalize()
	w.engine.Free()
	// The population may repeat while the engine has only turned over, or its barrels have changed places.
	const mostLaps, shortPeriods = 8, 64
	var periods []int
	for p, lap := int(w.found.Period.Int64()), 1; lap <= mostLaps || lap*p <= shortPeriods; lap++ {
		periods = append(periods, lap*p)
	}
	return s.find(board, w.now(), periods)
}

// sourceSearch shows a source by its cells.
//
// Seen from its engine, a source is periodic. So take the board, and the board a
// period later, moved back as far as the engine has come. The two agree in the
// engine and along all its output, and differ only at the far ends, where the later has
// one period's output more and the debris of the start has slipped. Cut those ends out of both.
// If they are free objects, and stay the only difference as both boards run on, the
// period and the move are right, and what the later ends have more is what is emitted.
type sourceSearch struct {
	Options
	ctx      context.Context
	resolver *ash.Resolver
	work     float64 // what is left, in the watcher's units
	err      error

	// The current attempt.
	now     gameoflife.Board
	cells   ash.Shape         // of now
	horizon int               // how long the ends must stay the only difference
	then    *gameoflife.Board // at the horizon, once it is needed
}

// newSourceSearch returns nil for a rule whose output cannot be split into objects.
func newSourceSearch(ctx context.Context, o Options, work float64) *sourceSearch {
	life, ok := rule.As[lifelike.Rule](rule.Rule(o.Rules))
	if !ok || rule.Rule(o.Rules).Grid().Topology != rule.Unbounded {
		return nil
	}
	s := &sourceSearch{Options: o, ctx: ctx, resolver: ash.NewResolver(life), work: work}
	// Half of the memory is for lists of cells.
	s.MemoryLimit, s.Progress = cmp.Or(o.MemoryLimit, limit.DefaultMemory())/2, nil
	s.resolver.Proceed = func() bool { return s.spend(0) }
	return s
}

// errGaveUp ends a search without a source.
var errGaveUp = errors.New("no source can be shown")

// spend reports whether some work may be done. After a no, every test fails.
func (s *sourceSearch) spend(work float64) bool {
	yield.Poll()
	if s.work -= work; s.work < 0 && s.err == nil {
		s.err = errGaveUp
	}
	s.err = cmp.Or(s.err, s.ctx.Err())
	return s.err == nil
}

// find tries periods on a board of some age, and on ever later ones, since debris takes time to settle and ships to get clear.
func (s *sourceSearch) find(board gameoflife.Board, age int, periods []int) (*Source, error) {
	const attempts, leastLaps = 5, 4
	for range attempts {
		s.now, s.cells, s.horizon, s.then = board, s.list(board), max(age/periods[0], leastLaps)*periods[0], nil
		later, ticks := board, 0
		for _, period := range periods {
			later, ticks = s.run(later, period-ticks), period
			if source := s.withPeriod(later, period); source != nil {
				return source, nil
			}
		}
		// One tick more, for another phase.
		board, age = s.run(s.atHorizon(), 1), age+s.horizon+1
		if population(board) <= population(s.now) || explodes(population(s.now), population(board)) {
			break
		}
	}
	// A source is an extra, so a lack of memory for it must not cost the rest of an answer.
	if errors.Is(s.err, errGaveUp) || errors.Is(s.err, gameoflife.ErrMemoryLimit) {
		return nil, s.ctx.Err()
	}
	return nil, s.err
}

// withPeriod returns the source that repeats between now and a later board, if there is one.
func (s *sourceSearch) withPeriod(later gameoflife.Board, period int) *Source {
	if population(later) == 0 {
		return nil
	}
	for _, move := range likelyMoves(s.cells, s.list(later), period) {
		if source := s.test(later, period, move); source != nil {
			return s.shortest(source, period, move)
		}
	}
	return nil
}

// shortest divides a source's period for as long as it holds. It returns nil if it cannot tell.
func (s *sourceSearch) shortest(source *Source, period int, move image.Point) *Source {
	common := ash.GCD(period, ash.GCD(max(move.X, -move.X), max(move.Y, -move.Y)))
	for factor := 2; common > 1; factor++ {
		for holds := true; common%factor == 0; common /= factor {
			if !holds {
				continue
			}
			shorter := s.test(s.run(s.now, period/factor), period/factor, move.Div(factor))
			if holds = shorter != nil; holds {
				source, period, move = shorter, period/factor, move.Div(factor)
			}
		}
	}
	if s.err != nil {
		return nil
	}
	return source
}

// test returns the source that has a period and a move, or nil. later is the board after that period.
func (s *sourceSearch) test(later gameoflife.Board, period int, move image.Point) *Source {
	back := move.Mul(-1)
	cells := s.list(later.Translate(back))
	// Cells two apart may act on each other. But a dense trail is all one piece unless it is cut there.
	for reach := 2; reach >= 1 && s.spend(cellWork*float64(len(cells))); reach-- {
		ends := differingPieces(s.cells, cells, reach)
		// Under a wrong move nearly everything differs. Under the right one the ends are an ever smaller part.
		if population(ends[0]) > 0.75*population(s.now) {
			continue
		}
		// The look after one period catches a part of the engine that takes several, and is back at the horizon.
		if _, ok := s.follow(ends, period, later, period, back); !ok {
			continue
		}
		ends, ok := s.follow(ends, s.horizon, s.atHorizon(), period, back)
		if !ok {
			continue
		}
		gain := output{objects: map[string]int64{}}
		if !s.tally(&gain, ends[0], -1) || !s.tally(&gain, ends[1], 1) {
			break
		}
		return gain.source(period, move, rule.Rule(s.Rules))
	}
	return nil
}

// follow runs the ends alone for some ticks, in which the whole has become board.
// It reports whether they are still all that differs between that and its next period, moved back.
func (s *sourceSearch) follow(ends [2]gameoflife.Board, ticks int, board gameoflife.Board, period int, back image.Point) (_ [2]gameoflife.Board, ok bool) {
	// Ends that grow as the whole does have the engine in them.
	growth := population(s.atHorizon()) - population(s.now)
	for i, end := range ends {
		if ends[i], ok = s.runWithin(end, ticks, population(end)+growth/2); !ok {
			return ends, false
		}
	}
	later := s.run(board, period).Translate(back)
	return ends, s.err == nil && board.Subtract(ends[0]).Overlay(ends[1]).Equal(later) && later.Subtract(ends[1]).Overlay(ends[0]).Equal(board)
}

func (s *sourceSearch) atHorizon() gameoflife.Board {
	if s.then == nil {
		s.then = new(s.run(s.now, s.horizon))
	}
	return *s.then
}

// run returns a later board, or else ends the search.
func (s *sourceSearch) run(b gameoflife.Board, ticks int) gameoflife.Board {
	b, ok := s.runWithin(b, ticks, math.Inf(1))
	if !ok {
		s.err = cmp.Or(s.err, errGaveUp)
	}
	return b
}

// runWithin returns a later board, unless that is too much work, or the population passes a bound or explodes on the way.
// Its strides double, so that is soon seen.
func (s *sourceSearch) runWithin(b gameoflife.Board, ticks int, most float64) (_ gameoflife.Board, ok bool) {
	// In strides, a leaf takes about an eighth of the time that the watcher needs for a tile.
	const firstStride, leafWork = 64, 0.125
	for stride := firstStride; ticks > 0; stride *= 2 {
		stride = min(stride, ticks)
		before, perTick := population(b), quad.Tree(b).Root().Leaves()*leafWork
		if perTick*float64(ticks) > s.work || !s.spend(perTick*float64(stride)) {
			return gameoflife.Board{}, false
		}
		if b, s.err = gameoflife.Evolve(s.ctx, b, int64(stride), s.game()); population(b) > most || explodes(before, population(b)) {
			return gameoflife.Board{}, false
		}
		ticks -= stride
	}
	return b, s.err == nil
}

// explodes reports whether a population has outgrown any line while the time doubled. A small one may do anything.
func explodes(before, after float64) bool { return after > 3*before+5000 }

// list returns the cells of a board, or none if they would take too much.
func (s *sourceSearch) list(b gameoflife.Board) ash.Shape {
	if box, fits := b.Bounds(); s.err == nil && (!fits || !box.In(everywhere) || population(b)*ash.CellBytes > float64(s.MemoryLimit)) {
		s.err = errGaveUp
	}
	if !s.spend(cellWork * population(b)) {
		return nil
	}
	return ash.ShapeOf(quad.Tree(b), everywhere)
}

func population(b gameoflife.Board) float64 { return float64(quad.Tree(b).Root().Count()) }

// tally counts a board so many times, if it can be proved to have settled.
func (s *sourceSearch) tally(o *output, b gameoflife.Board, times int64) bool {
	cells := s.list(b)
	// Common ash, then ships as slow as Corderships, then whatever else.
	for _, ticks := range []int{16, 128, 512} {
		if !s.spend(cellWork * float64(len(cells)*ticks)) {
			break
		}
		if a := s.resolver.ResolveLater(cells, ticks); a.Settled {
			o.add(a, times)
			return true
		}
	}
	return false
}
