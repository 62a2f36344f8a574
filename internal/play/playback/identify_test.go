package playback

import (
	"errors"
	"math/big"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
)

func found(state State) bool { return state.Finding != nil && !state.Finding.Working }

// slow takes seconds to identify, so it always reports progress.
func slow() Moment {
	return Moment{Board: gameoflife.Board(lifetest.Soup(2048, 2048, 0.4, 1)), Generation: new(big.Int)}
}

func TestAFindingEndsWithItsBoard(t *testing.T) {
	subject := slow()
	for name, end := range map[string]func(*Session){
		"dismiss": (*Session).Dismiss,
		"reset":   (*Session).Reset,
		"edit":    func(s *Session) { _ = s.Edit(false, func(m *Moment) error { m.Board = glider; return nil }) },
		"load":    func(s *Session) { _ = s.Load(Moment{}, About{}) },
	} {
		s := open(t, glider, gameoflife.Options{})
		s.Identify(subject)
		s.Step()
		if f := settled(t, s).Finding; f == nil || !f.Working {
			t.Errorf("%s: the game should step while the work goes on, but the finding is %v", name, f)
		}
		end(s)
		s.Close()
		if f := s.State().Finding; f != nil {
			t.Errorf("%s left %v", name, f)
		}
	}
}

func TestIdentifyObeysTheMemoryLimit(t *testing.T) {
	s := open(t, glider, gameoflife.Options{MemoryLimit: 1 << 20})
	defer s.Close()
	s.Identify(slow())
	if state := await(t, s, found); !errors.Is(state.Finding.Err, gameoflife.ErrMemoryLimit) || state.Err != nil {
		t.Errorf("the finding has %v, and the game %v", state.Finding.Err, state.Err)
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	for name, start := range map[string]func(*Session){
		"game":     (*Session).Step,
		"identify": func(s *Session) { s.Identify(slow()) },
	} {
		var mended atomic.Bool
		s := open(t, glider, gameoflife.Options{Progress: func(gameoflife.Stats) {
			if !mended.Swap(true) {
				panic("broken")
			}
		}})
		start(s)
		state := await(t, s, func(state State) bool { return state.Err != nil })
		if !strings.Contains(state.Err.Error(), "broken") || !state.Board.Equal(glider) {
			t.Errorf("%s: got %v and\n%v", name, state.Err, state.Board)
		}
		s.GoTo(big.NewInt(4))
		if state := settled(t, s); state.Err != nil || state.Generation.Int64() != 4 {
			t.Errorf("%s: then reached %v, with %v", name, state.Generation, state.Err)
		}
		s.Close()
	}
}

func TestSessionsShareAPool(t *testing.T) {
	const limit = 1 << 30
	var held atomic.Int64
	pool := NewPool(gameoflife.Options{MemoryLimit: limit, Engine: gameoflife.Tiles, Progress: func(s gameoflife.Stats) { held.Store(s.Memory) }})
	var sessions [2]*Session
	for i := range sessions {
		var err error
		if sessions[i], err = pool.Open(glider, About{}); err != nil {
			t.Fatal(err)
		}
	}
	var after [2]int64
	for i, s := range sessions {
		s.Step()
		settled(t, s)
		if after[i] = held.Load(); s.MemoryLimit() != limit/2 {
			t.Errorf("one of two sessions has %d bytes", s.MemoryLimit())
		}
	}
	if after[0] <= 0 || after[1] != 2*after[0] {
		t.Errorf("one engine holds %d bytes, and two hold %d", after[0], after[1])
	}
	sessions[0].Close()
	if got := sessions[1].MemoryLimit(); got != limit {
		t.Errorf("the last session has %d bytes", got)
	}
	if sessions[1].Close(); held.Load() != 0 {
		t.Errorf("%d bytes are held by no session", held.Load())
	}
}
