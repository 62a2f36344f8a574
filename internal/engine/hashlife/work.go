package hashlife

import (
	"sync/atomic"

	"github.com/gameoflife/gameoflife/internal/engine/lookup"
)

// Work is what an engine has done. Unlike time, it does not grow when the machine is busy.
type Work struct {
	Nodes   int64 // solved from smaller squares; in layers, the work is given as its worth in those
	Windows int64 // solved by stepping their leaves
	Lookup  lookup.Work
}

// tally is the Work of all threads.
type tally struct{ nodes, windows, lookedUp, cells atomic.Int64 }

// Work returns the work done so far. During a leap it lags by a few hundred nodes.
func (e *Engine) Work() Work {
	t := &e.tally
	return Work{t.nodes.Load(), t.windows.Load(), lookup.Work{Windows: t.lookedUp.Load(), Cells: t.cells.Load()}}
}

func (w *worker) report() {
	w.tally.nodes.Add(w.done.Nodes)
	w.tally.windows.Add(w.done.Windows)
	if l := w.stepper.Lookup(); l != nil {
		l.Report(&w.done.Lookup)
		w.tally.lookedUp.Add(w.done.Lookup.Windows)
		w.tally.cells.Add(w.done.Lookup.Cells)
	}
	w.done = Work{}
}
