package editor

import (
	"cmp"
	"context"
	"io"
	"math/big"
	"time"

	"github.com/gameoflife/gameoflife/internal/play/playback"
)

// seeking says how far a seek has come.
type seeking struct {
	Reached string  `json:"reached"`
	Goal    string  `json:"goal"`
	Part    float64 `json:"part"` // from 0 to 1
}

func describeSeek(state playback.State) *seeking {
	from, reached := state.Generation, cmp.Or(state.Reached, state.Generation)
	if state.Goal.Cmp(from) < 0 { // the past is computed afresh from further back
		from, reached = state.Start, cmp.Or(state.Reached, state.Start)
	}
	s := &seeking{Reached: count(reached), Goal: count(state.Goal)}
	if whole := new(big.Int).Sub(state.Goal, from); whole.Sign() > 0 {
		part, _ := new(big.Rat).SetFrac(new(big.Int).Sub(reached, from), whole).Float64()
		s.Part = min(max(part, 0), 1)
	}
	return s
}

// answerCounting answers a request, while frames tell the bytes that it has read or written.
func (e *Editor) answerCounting(ctx context.Context, r Request) (Reply, error) {
	defer e.transferred.Store(0)
	if r.Body != nil {
		r.Body = io.TeeReader(r.Body, &counter{editor: e, shown: time.Now()})
	}
	reply, err := e.answer(ctx, r)
	if write := reply.Write; write != nil {
		reply.Write = func(w io.Writer) error {
			defer e.transferred.Store(0)
			return write(io.MultiWriter(w, &counter{editor: e, shown: time.Now()}))
		}
	}
	return reply, err
}

// counter counts the bytes written to it, and asks for a frame now and then to show them.
type counter struct {
	editor *Editor
	bytes  int64
	shown  time.Time
}

func (c *counter) Write(p []byte) (int, error) {
	const interval = 250 * time.Millisecond
	if c.bytes += int64(len(p)); time.Since(c.shown) >= interval {
		c.shown = time.Now()
		c.editor.transferred.Store(c.bytes)
		signal(c.editor.redraw)
	}
	return len(p), nil
}
