package editor

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/gameoflife/gameoflife/pattern"
)

// Request moves whole patterns in or out. They may be far larger than a command, so they stream.
type Request struct {
	Name   string // open, paste, save or patterns; or kept, reopen or forget
	Params map[string]string
	Body   io.Reader // the pattern to open or paste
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
	case "open":
		return e.open(ctx, r)
	case "paste":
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

// read reads a request's pattern, by the given rule if it names none.
func (e *Editor) read(ctx context.Context, r Request, fallbackRule string) (pattern.Pattern, error) {
	reader := pattern.Reader{FallbackRule: fallbackRule, InputLimit: e.inputLimit, MemoryLimit: e.session.MemoryLimit()}
	p, err := reader.Read(stoppable{ctx: ctx, r: r.Body})
	return p, cmp.Or(ctx.Err(), err)
}

// open replaces the game by a file, and answers with the reader's notices. The name is only a label.
func (e *Editor) open(ctx context.Context, r Request) (Reply, error) {
	p, err := e.read(ctx, r, "")
	if err != nil {
		return Reply{}, err
	}
	p.Name = cmp.Or(p.Name, r.Params["name"])
	return e.answerWithNotices(p.Notices, func() error { return e.load(p) })
}
