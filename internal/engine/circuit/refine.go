package circuit

import (
	"math"
	"sync"
)

// Refiner goes on shortening a rule's program while that runs, so that only a
// long run pays for a long search. It is safe to share.
type Refiner struct {
	mutex    sync.Mutex
	rewirer  *rewirer
	assemble func(live *signal) *Program
	best     *Program
	rows     float64 // that the programs have run
	moves    int     // that those have paid for
}

// refined gives a program a Refiner, if it has gates to work on.
func refined(p *Program, r *rewirer, assemble func(live *signal) *Program) *Program {
	if len(r.gates) > len(r.inputs) {
		p.Temporaries += 4 // room for shorter programs, which tend to share more
		p.Refiner = &Refiner{rewirer: r, assemble: assemble, best: p}
	}
	return p
}

// Earn searches for as long as so many more rows of work justify, and returns the best
// program yet. That has no more Temporaries than the first. It returns nil if another thread is at it.
func (r *Refiner) Earn(rows int) *Program {
	// A move takes as long as some 450 rows. The search gets an eighth of the time
	// at first, and then ever less, as its gains dwindle.
	const rowsPerMove = 8 * 450
	if !r.mutex.TryLock() {
		return nil
	}
	defer r.mutex.Unlock()
	r.rows += float64(rows)
	due := int(min(r.rows/rowsPerMove, math.Sqrt(r.rows)))
	if live := r.rewirer.walk(due - r.moves); live != nil {
		if p := r.assemble(live); p.time() < r.best.time() && p.Temporaries <= r.best.Temporaries {
			p.Temporaries, r.best = r.best.Temporaries, p
		}
	}
	r.moves = due
	return r.best
}
