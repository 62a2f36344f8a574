package search

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/interrupt"
	"github.com/gameoflife/gameoflife/internal/search/soup"
)

// Machine is what a search may use of this one.
type Machine struct {
	Threads int
	Memory  int64 // for all the threads; 0 is the default
}

// Share divides a memory limit among at most so many threads, or one for each core if that is 0.
func Share(threads int, memory int64) Machine {
	const leastForAThread = 32 << 20
	cores := runtime.GOMAXPROCS(0)
	n := min(int64(cmp.Or(threads, cores)), int64(cores), max(memory/leastForAThread, 1))
	return Machine{Threads: int(n), Memory: memory}
}

// Runners returns a runner for each thread. They share the memory.
func (m Machine) Runners() []*Runner {
	memory, runners := soup.NewMemory(m.Memory, m.Threads), make([]*Runner, m.Threads)
	for i := range runners {
		runners[i] = &Runner{memory: memory}
	}
	return runners
}

// Runner censuses batches on one goroutine. The zero value has the default memory limit to itself.
type Runner struct {
	memory *soup.Memory
	job    Job // that the pool is for
	pool   *soup.Pool
}

// Prepare readies the runner for a job, or says why its rule cannot be searched.
func (r *Runner) Prepare(job Job) error {
	if r.pool != nil && r.job == job {
		return nil
	}
	rules, err := gameoflife.ParseRules(job.Rule)
	if err != nil {
		return err
	}
	r.job = job
	r.pool, err = soup.NewPool(rules, job.Symmetry, cmp.Or(r.memory, soup.NewMemory(0, 1)))
	return err
}

// Census tallies a batch.
func (r *Runner) Census(ctx context.Context, job Job, b Batch) (t soup.Tally, err error) {
	err = interrupt.Guard(func() (err error) {
		if err = r.Prepare(job); err == nil {
			t, err = r.pool.Census(ctx, job.Root, b.First, b.Soups())
		}
		return err
	})
	return t, err
}

// Soups cost a thousand times more in some rules than in others, so a local batch is sized by time:
// long enough to keep a pool's fields full, and short enough that a stop loses little.
const (
	batchTime     = 250 * time.Millisecond
	smallestBatch = 16
)

type outcome struct {
	Batch
	tally soup.Tally
	took  time.Duration
	err   error
}

// Run searches on this machine until the ledger has so many soups. However it ends, it saves the ledger.
func Run(ctx context.Context, l *Ledger, soups int64, m Machine) error {
	ctx, cancel := context.WithCancel(ctx)
	batches, outcomes := make(chan Batch), make(chan outcome, m.Threads)
	var threads sync.WaitGroup
	for _, runner := range m.Runners() {
		threads.Go(func() {
			for b := range batches {
				began := time.Now()
				tally, err := runner.Census(ctx, l.Job, b)
				select {
				case outcomes <- outcome{b, tally, time.Since(began), err}:
				case <-ctx.Done():
				}
			}
		})
	}
	err := dispatch(ctx, l, soups, int64(m.Threads), batches, outcomes)
	cancel()
	close(batches)
	threads.Wait()
	return cmp.Or(l.Save(), err)
}

// dispatch hands out batches, and enters their outcomes in the ledger.
func dispatch(ctx context.Context, l *Ledger, soups, threads int64, batches chan<- Batch, outcomes <-chan outcome) error {
	saves := time.NewTicker(SavePeriod)
	defer saves.Stop()
	next, size, running := l.Done(), int64(smallestBatch), 0
	for l.Done() < soups {
		// Batches shrink towards the end, so that the threads finish together.
		share := max((soups-next)/(2*threads-1), smallestBatch)
		b, out := Batch{next, min(next+min(size, share), soups)}, batches
		if next == soups || running+len(l.held) >= Window {
			out = nil
		}
		select {
		case out <- b:
			next = b.End
			running++
		case o := <-outcomes:
			if o.err != nil {
				return o.err
			}
			running--
			l.Add(o.First, o.tally)
			fitting := o.Soups() * int64(batchTime) / int64(max(o.took, 1))
			size = max(min(fitting, 4*size), size/2, smallestBatch)
		case <-saves.C:
			if err := l.Checkpoint(); err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
