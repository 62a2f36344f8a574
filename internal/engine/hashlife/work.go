package hashlife

import "sync/atomic"

// Work is what an engine has done. Unlike time, it does not grow when the machine is busy.
type Work struct {
	Nodes   int64 // solved from smaller squares
	Windows int64 // solved by stepping their leaves
}

// tally is the Work of all threads.
type tally struct{ nodes, windows atomic.Int64 }

// Work returns the work done so far. During a leap it lags by a few hundred nodes.
func (e *Engine) Work() Work { return Work{e.tally.nodes.Load(), e.tally.windows.Load()} }

func (w *worker) report() {
	w.tally.nodes.Add(w.done.Nodes)
	w.tally.windows.Add(w.done.Windows)
	w.done = Work{}
}
