package editor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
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
		return e.answerKept(r)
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

func (e *Editor) read(ctx context.Context, r Request) (pattern.Pattern, error) {
	p, err := pattern.Reader{InputLimit: e.inputLimit, MemoryLimit: e.session.MemoryLimit()}.Read(stoppable{ctx: ctx, r: r.Body})
	return p, cmp.Or(ctx.Err(), err)
}

// open replaces the game by a file, and answers with the reader's notices. The name is only a label.
func (e *Editor) open(ctx context.Context, r Request) (Reply, error) {
	p, err := e.read(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	p.Name = cmp.Or(p.Name, r.Params["name"])
	return jsonReply(p.Notices), e.change(func() error { return e.load(p) })
}

// paste adds a pattern to the game, and answers with the reader's notices.
func (e *Editor) paste(ctx context.Context, r Request) (Reply, error) {
	x, errX := strconv.Atoi(r.Params["x"])
	y, errY := strconv.Atoi(r.Params["y"])
	if errX != nil || errY != nil {
		return Reply{}, errors.New("a paste needs a place")
	}
	p, err := e.read(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	if err := e.change(func() error { return e.place(quad.Tree(p.Board), float64(x), float64(y)) }); err != nil {
		return Reply{}, err
	}
	playing := e.session.State().Rules
	if rules, err := p.Rules(); p.Rule != "" && (err != nil || rules != playing) {
		p.Notices = append(p.Notices, fmt.Sprintf("the pasted pattern is meant for %s, but this game plays %s", p.Rule, playing))
	}
	return jsonReply(p.Notices), nil
}

// save writes the current generation or, if the request says "selection" and there is one, only that.
func (e *Editor) save(ctx context.Context, r Request) (Reply, error) {
	format, err := pattern.ParseFormat(r.Params["format"])
	if err != nil {
		return Reply{}, err
	}
	e.mu.Lock()
	state, selected := e.session.State(), e.selection
	e.mu.Unlock()
	p := pattern.Pattern{Board: state.Board, Rule: state.Rules.String()}
	if _, wanted := r.Params["selection"]; wanted && selected != nil {
		p.Board = gameoflife.Board(selected.on(quad.Tree(state.Board)).piece.Normalize())
	} else {
		p.Generation, p.Name, p.Author, p.Comments = state.Generation, state.About.Name, state.About.Author, state.About.Comments
	}
	reply := Reply{MediaType: "text/plain; charset=utf-8", Write: func(w io.Writer) error {
		return pattern.Writer{MemoryLimit: e.session.SavingLimit()}.Write(stoppable{ctx: ctx, w: w}, p, format)
	}}
	if !format.HoldsRule() && state.Rules != (gameoflife.Rules{}) {
		reply.Notice = "this format has no place for the rule; RLE and macrocell keep it"
	}
	return reply, nil
}
