package tiles

import (
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/engine/lookup"
)

// Work is what an engine has done. Unlike time, it does not grow when the machine is busy.
type Work struct {
	Passes int64
	Tiles  int64 // awake, in all passes
	Slabs  int64 // of those tiles, that were awake
	Lookup lookup.Work
}

// Work returns the work of the passes that are complete.
func (e *Engine) Work() Work { return e.done }

// tally adds the pass that has just ended to the work done.
func (e *Engine) tally() {
	slabs := 0
	for _, j := range e.pass.awake {
		slabs += bits.OnesCount8(j.slabs)
	}
	e.done.Passes++
	e.done.Tiles += int64(len(e.pass.awake))
	e.done.Slabs += int64(slabs)
	for _, w := range e.workers {
		if l := w.stepper.Lookup(); l != nil {
			l.Report(&e.done.Lookup)
		}
	}
}
