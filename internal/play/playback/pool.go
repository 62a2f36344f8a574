package playback

import (
	"cmp"
	"sync"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
)

// Pool is a memory limit that its open sessions share equally.
type Pool struct {
	options gameoflife.Options

	mu       sync.Mutex // taken before a session's
	sessions map[*Session]bool

	reporting sync.Mutex
	held      int64 // by all engines
}

// NewPool returns a pool whose sessions start with the options' rules and
// generation. Progress is called from their goroutines, one at a time, with the
// memory that all their engines hold; when one is dropped, with nothing else.
func NewPool(options gameoflife.Options) *Pool {
	options.MemoryLimit = cmp.Or(options.MemoryLimit, limit.DefaultMemory())
	return &Pool{options: options, sessions: map[*Session]bool{}}
}

// setOpen adds or removes a session, and divides the memory afresh.
func (p *Pool) setOpen(s *Session, open bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.sessions[s] = true; !open {
		delete(p.sessions, s)
	}
	for s := range p.sessions {
		s.setShare(p.options.MemoryLimit / int64(len(p.sessions)))
	}
}

// memoryMeter tells a pool what one goroutine's engine holds.
type memoryMeter struct {
	pool *Pool
	held int64
}

func (m *memoryMeter) report(stats gameoflife.Stats) {
	p := m.pool
	p.reporting.Lock()
	defer p.reporting.Unlock()
	p.held += stats.Memory - m.held
	m.held, stats.Memory = stats.Memory, p.held
	if p.options.Progress != nil {
		p.options.Progress(stats)
	}
}

func (m *memoryMeter) release() {
	if m.held != 0 {
		m.report(gameoflife.Stats{})
	}
}

// setShare fits the session into so many bytes. An engine's limit is fixed, so both its jobs start new ones.
func (s *Session) setShare(bytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.share, s.history.budget = bytes, min(bytes/8, 256<<20) // and as much again for the boards of Undo
	s.history.thin()
	if s.trimUndo(); s.notice != "" {
		s.announce()
	}
	s.interrupt()
	if s.identification != nil {
		s.startIdentifying(s.identification.subject)
	}
}

// editShare is the part of a session's memory that edits and their Undo steps may add to what was loaded.
const editShare = 4

func (s *Session) editRoom() int64 { return s.given + s.share/editShare }

// engineLimit is the memory for the game's engine, and as much again for an identification's.
func (s *Session) engineLimit() int64 {
	room := s.share - 2*s.history.budget - min(max(s.held.bytes-s.given, 0), s.share/editShare)
	if s.identification != nil {
		room /= 2
	}
	return max(room, 1)
}

// MemoryLimit returns the session's present share of its pool, in bytes.
func (s *Session) MemoryLimit() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.share
}

// SavingLimit returns the memory for saving a game, and for importing it. It is all of the
// pool's, so that a game does not become too large to keep because another has opened.
func (s *Session) SavingLimit() int64 { return s.pool.options.MemoryLimit }
