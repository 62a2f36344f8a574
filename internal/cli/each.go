package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/interrupt"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/internal/seed"
)

func (f *seedFlags) addEach(cmd *cobra.Command) {
	f.hasEach = true
	cmd.Flags().BoolVar(&f.each, "each", false, "take every pattern in the file or pipe, and answer in order")
}

// question is what a command does with one seed.
type question struct {
	threads int
	json    bool
	heading bool // an answer in text needs a line that says which pattern it is about
	answer  func(ctx context.Context, c *console, s *input, threads int) error
}

// ask answers for the seed that args name or, under --each, for every pattern in it.
func (f *seedFlags) ask(ctx context.Context, c *console, args []string, q question) error {
	if !f.each {
		s, err := f.load(ctx, c, args)
		if err != nil {
			return err
		}
		return q.answer(ctx, c, s, q.threads)
	}
	word, err := seedWord(args)
	if err != nil {
		return err
	}
	loader, b, err := f.loader(c, word)
	if err != nil {
		return err
	}
	loader.Reading = nil
	var seeds iter.Seq2[*seed.Seed, error]
	err = interrupt.Do(ctx, func() (err error) {
		seeds, err = loader.All(word)
		return err
	})
	if err != nil {
		return seedError(err)
	}
	cores := runtime.GOMAXPROCS(0)
	s := &series{question: q, flags: f, console: c, budget: b, source: seed.SourceOf(word), workers: min(cmp.Or(q.threads, cores), cores)}
	return s.run(ctx, seeds)
}

// series answers for a stream of patterns.
//
// Small ones are worked on side by side, a thread to each, and their answers
// are held until it is their turn. One that is large, or whose work or answer
// turns out so, is done alone in its turn, with all the threads and memory. So
// no answer depends on the threads, nor the memory on the number of patterns.
type series struct {
	question

	flags   *seedFlags
	console *console
	budget  *budget
	source  string
	workers int

	sharing  sync.RWMutex // held for writing by the pattern that is done alone
	answered atomic.Int64
	failed   int64
	said     []string // the notices of the last pattern, which the next need not repeat
}

// turn is one pattern of a series.
type turn struct {
	index int64
	seed  *seed.Seed // nil if it could not be read
	err   error
	held  heldAnswer
	ready chan struct{} // closed once a worker is done with it
	shown chan struct{}
}

// aheadPerWorker lets the others go on while one pattern takes long.
const aheadPerWorker = 64

// errAlone marks a turn that is too large to be done beside others.
var errAlone = errors.New("too large to share")

// mostHeld is the size of a small pattern, and of a small answer. All that wait take half the memory at most.
func (s *series) mostHeld() int64 { return s.budget.limit / int64(4*aheadPerWorker*s.workers) }

func (s *series) run(ctx context.Context, seeds iter.Seq2[*seed.Seed, error]) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer s.console.begin(func() (string, float64) { return report.Counted(s.answered.Load(), "pattern"), -1 })()
	order, work := make(chan *turn, aheadPerWorker*s.workers), make(chan *turn, aheadPerWorker*s.workers)
	go s.read(ctx, seeds, order, work) // left behind if it waits for a pipe
	for range s.workers {
		go func() {
			for t := range work {
				s.answerAhead(ctx, t)
			}
		}()
	}
	for {
		var t *turn
		select {
		case t = <-order:
		case <-ctx.Done():
			return ctx.Err()
		}
		if t == nil {
			break
		}
		if err := s.show(ctx, t); err != nil {
			return err
		}
	}
	if s.answered.Load() == 0 {
		return fmt.Errorf("%s: there is no pattern in it", s.source)
	}
	if s.failed > 0 {
		return someFailed{fmt.Errorf("%s: %s of %s failed", s.source, report.Grouped(big.NewInt(s.failed)), report.Counted(s.answered.Load(), "pattern")), s.failed == s.answered.Load()}
	}
	return nil
}

// someFailed ends a series that has answered for every pattern that it could.
type someFailed struct {
	error

	all bool
}

// isLarge reports whether a pattern may take more than the given bytes.
func isLarge(p *seed.Seed, bytes int64) bool {
	const leafBytes = 2*quad.NodeBytes + quad.PlaneBytes
	root := quad.Tree(p.Board).Root()
	room := float64(bytes) - root.Leaves()*leafBytes - float64(commentBytes(p))
	return room < 0 || float64(root.ChainBytes()) > room
}

func (s *series) read(ctx context.Context, seeds iter.Seq2[*seed.Seed, error], order, work chan<- *turn) {
	defer close(order)
	defer close(work)
	var index int64
	for p, err := range seeds {
		t := &turn{index: index, seed: p, err: seedError(err), ready: make(chan struct{}), shown: make(chan struct{})}
		large := p != nil && isLarge(p, min(s.mostHeld(), 1<<20))
		if large {
			t.err = errAlone
		}
		if index++; t.err == nil {
			work <- t
		} else {
			close(t.ready)
		}
		select {
		case order <- t:
		case <-ctx.Done():
			return
		}
		if large { // the next may be as large
			<-t.shown
		}
	}
}

func commentBytes(p *seed.Seed) (n int) {
	for _, comment := range p.Comments {
		n += len(comment)
	}
	return n
}

func (s *series) answerAhead(ctx context.Context, t *turn) {
	defer close(t.ready)
	s.sharing.RLock()
	defer s.sharing.RUnlock()
	t.held.room = s.mostHeld()
	t.err = s.answerTurn(ctx, s.console.holding(&t.held), t, s.budget.share(2*s.workers), 1)
	if errors.Is(t.err, gameoflife.ErrMemoryLimit) {
		t.err = errAlone
	}
}

func (s *series) answerTurn(ctx context.Context, c *console, t *turn, b *budget, threads int) error {
	p := *t.seed // the work may use it up, and may have to be done again
	p.Source = s.nameOf(t)
	c.index = &t.index
	s.flags.passOnNotices(c, &p)
	if s.heading && !s.json {
		if err := c.printText(ctx, strings.TrimSpace(fmt.Sprintf("Pattern %d  %s", t.index, printable(p.Name)))+"\n"); err != nil {
			return err
		}
	}
	return interrupt.Guard(func() error { return s.answer(ctx, c, &input{&p, b}, threads) })
}

func (s *series) nameOf(t *turn) string { return fmt.Sprintf("%s: pattern %d", s.source, t.index) }

// show gives a pattern's answer, or its error. It fails only if the series cannot go on.
func (s *series) show(ctx context.Context, t *turn) error {
	defer close(t.shown)
	<-t.ready
	c := s.console
	if t.err == nil || errors.Is(t.err, errAlone) {
		if err := c.separate(ctx, s.answered.Load() > s.failed, s.json); err != nil {
			return err
		}
	}
	if errors.Is(t.err, errAlone) {
		t.held = heldAnswer{}
		s.sharing.Lock()
		t.err = s.answerTurn(ctx, c, t, s.budget, s.threads)
		s.budget.engineDropped()
		s.sharing.Unlock()
	}
	for _, notice := range t.held.notices {
		if !slices.Contains(s.said, notice) {
			c.warnf("%s", notice)
		}
	}
	s.said = t.held.notices
	s.answered.Add(1)
	if err := cmp.Or(ctx.Err(), c.failure()); err != nil {
		return err
	}
	if t.err == nil {
		return c.release(ctx, &t.held)
	}
	s.failed++
	why := strings.TrimPrefix(report.Error(t.err), s.nameOf(t)+": ")
	if c.index = &t.index; s.json {
		return c.printJSON(ctx, map[string]string{"error": printable(why)})
	}
	c.warnf("%s: %s", s.nameOf(t), why)
	return nil
}
