package playback

import (
	"context"
	"errors"
	"math/big"

	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/object"
)

// Finding is what is known so far about a moment. A newer one replaces it; it never changes.
type Finding struct {
	Generation *big.Int
	Working    bool
	Identity   []report.Line // comes first
	Census     string        // a sentence about the objects, or why the rule allows no answer
	Objects    []object.Count
	Err        error // what stopped the work
}

// identification is the work on a finding.
type identification struct {
	subject Moment
	cancel  context.CancelFunc
}

// Identify starts to find what a moment's board is and what it leaves, as
// State.Finding, while the game goes on. An edit, load, undo or reset dismisses it.
func (s *Session) Identify(subject Moment) { s.command(func(*State) { s.startIdentifying(subject) }) }

// Dismiss drops the finding, and stops any work on it.
func (s *Session) Dismiss() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dismiss()
	s.announce()
}

func (s *Session) dismiss() {
	if s.identification != nil {
		s.identification.cancel()
	}
	s.identification, s.state.Finding = nil, nil
}

func (s *Session) startIdentifying(subject Moment) {
	s.dismiss()
	if s.closed.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancel(s.closed)
	q, f := &identification{subject, cancel}, Finding{Generation: subject.Generation, Working: true}
	s.identification, s.state.Finding = q, new(f)
	m := &memoryMeter{pool: s.pool}
	options := &object.Options{Rules: subject.Rules, Threads: s.pool.options.Threads, MemoryLimit: s.engineLimit(), Progress: m.report}
	s.working.Go(func() {
		defer cancel()
		// One at a time, so that a cancelled identification has let go of its memory.
		s.identifying.Lock()
		defer s.identifying.Unlock()
		fault := catchPanic(func() {
			defer m.release()
			f.Err = s.examine(ctx, q, &f, options)
		})
		if fault != nil {
			f.Err = fault
			s.fail(fault)
		} else if errors.Is(f.Err, errors.ErrUnsupported) { // no fault, so only the reason is shown
			f.Census, f.Err = "Not available: "+f.Err.Error()+".", nil
		}
		f.Working = false
		s.find(q, f)
	})
}

func (s *Session) examine(ctx context.Context, q *identification, f *Finding, options *object.Options) error {
	id, err := object.Identify(ctx, q.subject.Board, options)
	if err != nil {
		return err
	}
	f.Identity = report.Identity(id)
	if id.Kind == object.Empty || id.Kind == object.Dies {
		return nil
	}
	s.find(q, *f)
	ash, err := object.Census(ctx, q.subject.Board, options)
	if err == nil {
		f.Census, f.Objects = report.Census(ash), ash.Objects
	}
	return err
}

// find publishes a finding, unless its identification has been dismissed.
func (s *Session) find(q *identification, f Finding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.identification != q {
		return
	}
	if s.state.Finding = &f; !f.Working {
		s.identification = nil
	}
	s.announce()
}
