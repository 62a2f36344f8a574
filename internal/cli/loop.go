package cli

import (
	"cmp"
	"context"
	"io"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/play/render"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/object"
)

const (
	mostLoopFrames = 2000
	loopEffort     = 0.02 // of identify's: the search for a period must not hold up a picture
)

// loop is a run that ends as it began, but moved by (dx, dy).
type loop struct {
	frames, stride int64
	dx, dy         int64
}

// loopOrAnimate makes a seamless GIF if the seed has one, and else one of the run up to last.
func (r *renderCommand) loopOrAnimate(ctx context.Context, s *input, last *big.Int) error {
	l, ok := r.findLoop(ctx, s)
	if !ok {
		return r.animate(ctx, s, last)
	}
	var cells geometry.Box
	rehearsal := s.copy()
	err := r.visitLoop(ctx, rehearsal, l, "framing ", func(frame int64, b gameoflife.Board) error {
		cells = cells.Union(render.Followed(raster.BoxOf(b), l.dx, l.dy, frame, l.frames))
		return nil
	})
	if err != nil {
		return err
	}
	camera, err := r.frame(s, cells)
	if err != nil {
		return err
	}
	// Where a pixel is a square of cells, the picture repeats only once the ship has moved by whole squares.
	for square := int64(math.Exp2(max(-camera.Zoom, 0))); (l.dx|l.dy)&(square-1) != 0; {
		if l.frames, l.dx, l.dy = 2*l.frames, 2*l.dx, 2*l.dy; l.frames > mostLoopFrames {
			return r.animate(ctx, s, last)
		}
	}
	r.noteGrid(camera)
	return r.write(ctx, func(w io.Writer) error {
		gif := render.NewGIF(w, &r.painter, r.rate)
		err := r.visitLoop(ctx, s, l, "drawing ", func(frame int64, b gameoflife.Board) error {
			return gif.Add(b, render.Drift(camera, l.dx, l.dy, int(frame), int(l.frames)))
		})
		if err != nil {
			return err
		}
		return gif.Close()
	})
}

// findLoop returns the fewest whole periods that are also whole strides.
func (r *renderCommand) findLoop(ctx context.Context, s *input) (l loop, ok bool) {
	var id object.Identity
	err := s.analyse(r.console, object.Options{Effort: loopEffort, Threads: r.engine.threads}, nil, func(opts *object.Options) (err error) {
		id, err = object.Identify(ctx, s.Board, opts)
		return err
	})
	s.budget.engineDropped()
	// What cannot be identified can still be drawn.
	if err != nil || id.DX == nil {
		return l, false
	}
	// A window and a grid's edge stay where they are, so the camera cannot follow a ship past them.
	if id.Kind == object.Spaceship && (r.painter.Window.W != nil || rule.Rule(s.Rules).Grid().Topology != rule.Unbounded) {
		return l, false
	}
	stride := cmp.Or(r.every, big.NewInt(1))
	if max(stride.BitLen(), id.Period.BitLen()) > 31 {
		return l, false
	}
	common := new(big.Int).GCD(nil, nil, stride, id.Period).Int64()
	laps := stride.Int64() / common
	l = loop{frames: id.Period.Int64() / common, stride: stride.Int64(), dx: laps * id.DX.Int64(), dy: laps * id.DY.Int64()}
	return l, l.frames <= mostLoopFrames
}

// visitLoop shows see each frame. The generation after the last would be the first again.
func (r *renderCommand) visitLoop(ctx context.Context, s *input, l loop, stage string, see func(frame int64, b gameoflife.Board) error) error {
	last := new(big.Int).Add(s.Generation, big.NewInt((l.frames-1)*l.stride))
	next := func(ticks *big.Int) *big.Int { return big.NewInt(ticks.Int64() + l.stride) }
	frame := int64(-1)
	return r.visit(ctx, s, last, stage, next, func(_ *big.Int, b gameoflife.Board) error {
		frame++
		return see(frame, b)
	})
}
