package cli

import (
	"context"
	"errors"
	"io/fs"
	"math/big"
	"os"
	"slices"
	"time"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/interrupt"
	"github.com/gameoflife/gameoflife/internal/seed"
	"github.com/gameoflife/gameoflife/pattern"
)

// partial is the file that holds an unfinished run. It is nil for a run that has no place for one.
type partial struct {
	output

	console  *console
	about    pattern.Pattern // all but the cells and the generation
	hasTable bool            // which the file defines
	interval time.Duration   // between checkpoints; 0 for none
	due      time.Time

	own   fs.FileInfo // set once this run has written the file, or if it resumed from it
	holds *big.Int    // the generation in the file, if it is of this run
	taken bool        // another run's file was there at the start
}

// partial returns the output for the unfinished run: NAME.partial.mc for NAME.EXT or NAME.EXT.gz.
func (o *output) partial() *output {
	name, _, _ := o.nameParts()
	return &output{file: name + ".partial.mc", format: pattern.Macrocell}
}

func (r *runCommand) newPartial(s *input, last *big.Int) *partial {
	if !r.canSave() {
		return nil
	}
	p := &partial{output: *r.output.partial(), console: r.console, about: s.Pattern, hasTable: s.HasTable(), interval: r.checkpoint, due: time.Now().Add(r.checkpoint)}
	from := seed.Origin{First: s.Began(), Last: last, Format: r.output.format, Frame: s.Frame}
	p.about.Comments = append(slices.Clip(s.Comments), from.String())
	switch there, err := os.Stat(p.file); {
	case err != nil:
	case os.SameFile(there, s.File):
		p.own, p.holds = there, s.Generation
	default:
		p.taken = true
		r.console.noticef("%s is left from an earlier run, and is replaced if this one has to save; to resume that run, give it as the seed", p.file)
	}
	return p
}

// advance takes the game to a generation, with a checkpoint whenever one is due.
//
// The game is stopped only once it is past the generation in the file. So however short
// the interval, no leap is cut off again and again, and no generation is written twice.
func (p *partial) advance(ctx context.Context, g *game, generation *big.Int) error {
	if p == nil || p.interval == 0 {
		return g.advanceTo(ctx, generation)
	}
	for {
		stretch, pause := context.WithCancel(ctx)
		g.watch = func(now gameoflife.Stats) {
			if !time.Now().Before(p.due) && p.wouldGain(g, now.Generation) && now.Generation.Cmp(g.last) < 0 {
				pause()
			}
		}
		err := g.advanceTo(stretch, generation)
		paused := stretch.Err() != nil && ctx.Err() == nil && (err == nil || errors.Is(err, context.Canceled))
		pause()
		if paused {
			p.checkpoint(ctx, g)
		}
		if !paused || err == nil {
			return err
		}
	}
}

// wouldGain reports whether a generation is past both the seed and the file.
func (p *partial) wouldGain(g *game, generation *big.Int) bool {
	return generation.Cmp(g.first) > 0 && (p.holds == nil || generation.Cmp(p.holds) > 0)
}

// checkpoint saves the game. If that fails, the run goes on, as the next may succeed.
func (p *partial) checkpoint(ctx context.Context, g *game) {
	err := p.save(ctx, g)
	if errors.Is(err, gameoflife.ErrMemoryLimit) {
		g.release()
		err = p.save(ctx, g)
	}
	if err != nil && ctx.Err() == nil {
		p.console.warnf("no checkpoint at generation %v: %v; the run goes on", g.generation(), err)
	}
	g.budget.tidy()
	p.due = time.Now().Add(p.interval)
}

// save writes the current generation, unless the file has it. Only a second Ctrl-C stops it.
func (p *partial) save(ctx context.Context, g *game) error {
	now := p.about
	now.Generation = g.generation()
	if p.holds != nil && p.holds.Cmp(now.Generation) == 0 {
		return nil
	}
	// A file that is written within the limit can be read within it. The slack is a last resort.
	room := max(g.budget.forSaving(), 1)
	now.Board, p.memory = g.board(), min(room, g.budget.limit)
	err := p.write(interrupt.Grace(ctx), p.console, now)
	if errors.Is(err, gameoflife.ErrMemoryLimit) && p.memory < room {
		p.memory = room
		err = p.write(interrupt.Grace(ctx), p.console, now)
	}
	if err != nil {
		return err
	}
	p.holds = now.Generation
	p.own, _ = os.Stat(p.file) // if it has gone already, it needs no removing
	return nil
}

// discard removes the file once the result is safe, unless it is another run's.
func (p *partial) discard() {
	if p == nil || p.own == nil {
		return
	}
	if there, err := os.Stat(p.file); err == nil && os.SameFile(there, p.own) {
		if err := os.Remove(p.file); err != nil {
			p.console.noticef("cannot remove %s, which is no longer needed: %v", p.file, withoutPath(err))
		}
	}
}
