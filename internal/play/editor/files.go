package editor

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/rulefile"
	"github.com/gameoflife/gameoflife/internal/rule/table"
	"github.com/gameoflife/gameoflife/pattern"
)

// Request moves whole patterns in or out. They may be far larger than a command, so they stream.
type Request struct {
	Name   string // open, paste, save or patterns; or kept, reopen or forget
	Params map[string]string
	Body   io.Reader // the pattern or rule file to open or paste
}

// Reply is the answer to a Request.
type Reply struct {
	MediaType string
	Notice    string                // what a saved file leaves out
	Write     func(io.Writer) error // writes the body
}

// Answer carries out a request. It may be called while Serve runs.
// If ctx ends, reading or writing stops with its error, and the game stays as it was.
func (e *Editor) Answer(ctx context.Context, r Request) (Reply, error) {
	if _, wanted := r.Params["progress"]; wanted {
		return e.answerCounting(ctx, r)
	}
	return e.answer(ctx, r)
}

func (e *Editor) answer(ctx context.Context, r Request) (Reply, error) {
	switch r.Name {
	case "open", "paste":
		r, isRule := sniff(r)
		if isRule {
			return e.openTable(ctx, r)
		} else if r.Name == "open" {
			return e.open(ctx, r)
		}
		return e.paste(ctx, r)
	case "save":
		return e.save(ctx, r)
	case "kept", "reopen", "forget":
		return e.answerKept(ctx, r)
	case "patterns":
		return Patterns()
	}
	return Reply{}, fmt.Errorf("unknown request %.40q", r.Name)
}

func jsonReply(value any) Reply {
	return Reply{MediaType: "application/json", Write: func(w io.Writer) error { return json.NewEncoder(w).Encode(value) }}
}

// stoppable is a stream that fails once its context has ended.
type stoppable struct {
	ctx context.Context
	r   io.Reader
	w   io.Writer
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.r.Read(p)
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(p)
}

// read reads a request's pattern, with its marks. One that names no rule is read by the fallback, unless that is nil.
func (e *Editor) read(ctx context.Context, r Request, fallback *gameoflife.Rules) (pattern.Pattern, error) {
	reader := pattern.Reader{InputLimit: e.inputLimit, MemoryLimit: e.session.MemoryLimit()}
	e.mu.Lock()
	e.holdIfNew(e.session.State().Rules)
	reader.RuleParser = gameoflife.RuleParser{Marks: true, Tables: rulefile.With(e.Tables, e.held...)}
	e.mu.Unlock()
	if fallback != nil {
		reader.FallbackRule = fallback.String()
		if t, ok := rule.As[table.Rule](rule.Rule(*fallback)); ok {
			reader.RuleParser.Tables = rulefile.With(reader.RuleParser.Tables, t)
		}
	}
	p, err := reader.Read(stoppable{ctx: ctx, r: r.Body})
	return p, cmp.Or(ctx.Err(), err)
}

// open replaces the game by a file, and answers with the reader's notices. The name is only a label.
func (e *Editor) open(ctx context.Context, r Request) (Reply, error) {
	p, err := e.read(ctx, r, nil)
	if err != nil {
		return Reply{}, err
	}
	p.Name = cmp.Or(p.Name, r.Params["name"])
	if notice := p.CutToGrid(); notice != "" {
		p.Notices = append(p.Notices, notice)
	}
	return e.answerWithNotices(p.Notices, func() error { return e.load(p) })
}
