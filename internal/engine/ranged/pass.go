package ranged

import (
	"image"
	"sync/atomic"
	"time"

	"github.com/gameoflife/gameoflife/internal/engine/crew"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// Work is counted in bytes of lanes read, of which a thread does some tens in a nanosecond.
const (
	workPerLook = 1 << 21 // between calls of proceed
	workToShare = 1 << 20 // below which helpers are not worth waking
)

// job is a box of one tile to compute, and what came of it.
type job struct {
	tile    *tile
	box     image.Rectangle // its left edge is on a word's
	changed image.Rectangle
	growth  int // of the population of the buffer written
}

// pass is what the threads share during a tick.
type pass struct {
	jobs           []job
	work           int64
	proceed        func() bool
	taken, settled atomic.Int64 // jobs
	stopped        atomic.Bool
}

// runPass computes all that is due. If it stops early, it has kept account of what it wrote.
func (e *Engine) runPass(proceed func() bool) (done bool, err error) {
	p := &e.pass
	largest := e.listJobs()
	wanted := 1
	if p.work >= workToShare {
		wanted = min(e.threads, len(p.jobs))
	}
	if len(p.jobs) == 0 {
		return true, nil
	} else if err := e.hire(wanted, largest); err != nil {
		return false, err
	}
	p.proceed = proceed
	p.taken.Store(0)
	p.settled.Store(0)
	p.stopped.Store(false)
	if wanted == 1 {
		e.takeJobs(0)
	} else {
		if e.crew == nil {
			e.crew = crew.Start(e.threads, e.takeJobs)
		}
		e.crew.Round()
	}
	for _, j := range p.jobs {
		j.tile.changing = j.tile.changing.Union(j.changed)
		j.tile.population[e.current^1] += j.growth
		e.population[e.current^1] += int64(j.growth)
	}
	clear(p.jobs)
	return !p.stopped.Load(), nil
}

// listJobs returns a size that no job exceeds.
func (e *Engine) listJobs() (largest image.Point) {
	p := &e.pass
	p.jobs, p.work = p.jobs[:0], 0
	for _, t := range e.due {
		box := t.due
		box.Min.X &^= word - 1
		tables, sums := e.plan.workOf(box.Size())
		p.work += tables + sums
		// Strips of a tile each make their own tables, which pays if threads would idle and the sums cost more.
		strips := 1
		if len(e.due) < 2*e.threads && sums >= workToShare {
			strips = int(min(int64(min(e.threads, box.Dy())), sums/tables+1))
		}
		for i := range strips {
			strip := box
			strip.Min.Y, strip.Max.Y = box.Min.Y+box.Dy()*i/strips, box.Min.Y+box.Dy()*(i+1)/strips
			p.jobs = append(p.jobs, job{tile: t, box: strip})
			largest = image.Pt(max(largest.X, strip.Dx()), max(largest.Y, strip.Dy()))
		}
	}
	return largest
}

// workOf returns what a box of a given size costs.
func (p *plan) workOf(size image.Point) (tables, sums int64) {
	window := p.window(size)
	return int64(window.X*window.Y*p.lanes.size) * int64(2+2*max(len(p.steps), 1)),
		int64(wholeWords(size.X)*size.Y*p.lanes.size) * int64(p.terms+2)
}

// hire leaves at least one worker, and as many as are wanted if they fit, all with room for a job of the given size.
func (e *Engine) hire(wanted int, size image.Point) error {
	if len(e.workers) > 0 {
		room := e.workers[0].room
		if size.X > room.X || size.Y > room.Y {
			e.dropWorkers()
		}
		size = image.Pt(max(size.X, room.X), max(size.Y, room.Y))
	}
	room := image.Pt(wholeWords(size.X), wholeWords(size.Y)) // so that a growing pattern seldom needs more
	for len(e.workers) < wanted && e.used+e.workerBytes(room) <= e.memory {
		e.workers = append(e.workers, e.newWorker(room, len(e.workers) == 0))
		e.used += e.workerBytes(room)
	}
	if len(e.workers) == 0 {
		return e.outgrown()
	}
	return nil
}

func (e *Engine) dropWorkers() {
	for _, w := range e.workers {
		e.used -= e.workerBytes(w.room)
		w.tables.Free()
	}
	e.workers = nil
}

func (e *Engine) dismissCrew() {
	if e.crew != nil {
		e.crew.Stop()
		e.crew = nil
	}
}

// takeJobs is each thread's part of a pass.
func (e *Engine) takeJobs(member int) {
	if member >= len(e.workers) {
		return
	}
	p, w := &e.pass, e.workers[member]
	for !p.stopped.Load() {
		i := p.taken.Add(1) - 1
		if i >= int64(len(p.jobs)) {
			break
		}
		w.compute(&p.jobs[i])
		p.settled.Add(1)
	}
	// A helper's last job may be long, and only this thread may call proceed.
	for spins := 0; w.leads && !p.stopped.Load() && p.settled.Load() < int64(len(p.jobs)); spins++ {
		if crew.Relax(spins); spins > crew.Patience {
			time.Sleep(100 * time.Microsecond)
			w.goesOn(workPerLook)
		}
	}
}

// goesOn counts some work, and reports whether the pass is still wanted.
func (w *worker) goesOn(work int) bool {
	if w.unlooked += work; w.unlooked < workPerLook {
		return !w.pass.stopped.Load()
	}
	w.unlooked = 0
	yield.Poll()
	p := &w.pass
	if w.leads && !p.stopped.Load() && p.proceed != nil && !p.proceed() {
		p.stopped.Store(true)
	}
	return !p.stopped.Load()
}
