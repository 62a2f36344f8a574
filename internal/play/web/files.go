package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

// explain adds the way out to an error's cause.
func explain(err error) string {
	switch {
	case errors.Is(err, gameoflife.ErrMemoryLimit):
		return err.Error() + "; life serve --memory raises the limit"
	case errors.Is(err, pattern.ErrInputLimit):
		return err.Error() + "; life serve --input-limit raises the limit"
	}
	return err.Error()
}

func statusOf(err error) int {
	if errors.Is(err, pattern.ErrInputLimit) {
		return http.StatusRequestEntityTooLarge
	}
	return http.StatusUnprocessableEntity
}

// upload reads the pattern in a request's body.
func (s *Server) upload(w http.ResponseWriter, r *http.Request, g *game) (pattern.Pattern, error) {
	most := s.config.UploadLimit
	tooLarge := fmt.Errorf("%w: it is larger than %s", pattern.ErrInputLimit, limit.Size(most))
	if r.ContentLength > most {
		return pattern.Pattern{}, tooLarge
	}
	p, err := pattern.Reader{InputLimit: most, MemoryLimit: g.session.MemoryLimit()}.Read(http.MaxBytesReader(w, r.Body, most))
	if errors.As(err, new(*http.MaxBytesError)) {
		err = tooLarge
	}
	return p, err
}

// open replaces the game by an uploaded file, and answers with the reader's notices. The name is only a label.
func (s *Server) open(w http.ResponseWriter, r *http.Request, g *game) error {
	p, err := s.upload(w, r, g)
	if err != nil {
		return err
	}
	p.Name = cmp.Or(p.Name, r.URL.Query().Get("name"))
	if err := g.change(func() error { return g.load(p) }); err != nil {
		return err
	}
	return writeJSON(w, p.Notices)
}

// paste adds an uploaded pattern to the game, and answers with the reader's notices.
func (s *Server) paste(w http.ResponseWriter, r *http.Request, g *game) error {
	x, errX := strconv.Atoi(r.URL.Query().Get("x"))
	y, errY := strconv.Atoi(r.URL.Query().Get("y"))
	if errX != nil || errY != nil {
		return errors.New("a paste needs a place")
	}
	p, err := s.upload(w, r, g)
	if err != nil {
		return err
	}
	if err := g.change(func() error { return g.paste(quad.Tree(p.Board), float64(x), float64(y)) }); err != nil {
		return err
	}
	playing := g.session.State().Rules
	if rules, err := gameoflife.ParseRules(p.Rule); p.Rule != "" && (err != nil || rules != playing) {
		p.Notices = append(p.Notices, fmt.Sprintf("the pasted pattern is meant for %s, but this game plays %s", p.Rule, playing))
	}
	return writeJSON(w, p.Notices)
}

// save writes the current generation or, if the request says "selection" and there is one, only that.
func (s *Server) save(w http.ResponseWriter, r *http.Request, g *game) error {
	format, err := pattern.ParseFormat(r.URL.Query().Get("format"))
	if err != nil {
		return err
	}
	g.mu.Lock()
	state, selected := g.session.State(), g.selection
	g.mu.Unlock()
	p := pattern.Pattern{Board: state.Board, Rule: state.Rules.String()}
	if selected != nil && r.URL.Query().Has("selection") {
		piece := selected.on(quad.Tree(state.Board)).piece
		b := boxOf(piece)
		p.Board = gameoflife.Board(piece.Translate(neg(b.x), neg(b.y)))
	} else {
		p.Generation, p.Name, p.Author, p.Comments = state.Generation, state.About.Name, state.About.Author, state.About.Comments
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	if !format.HoldsRule() && state.Rules != (gameoflife.Rules{}) {
		w.Header().Set("Life-Notice", "this format has no place for the rule; RLE and macrocell keep it")
	}
	return pattern.Writer{MemoryLimit: g.session.MemoryLimit()}.Write(w, p, format)
}

// listPatterns sends the built-in patterns, with their cells for thumbnails.
func listPatterns(w http.ResponseWriter, _ *http.Request) {
	type entry struct {
		Name        string   `json:"name"`
		Kind        string   `json:"kind"`
		Description string   `json:"description"`
		Cells       [][2]int `json:"cells"`
	}
	var list []entry
	for _, classic := range pattern.Builtins() {
		p, err := pattern.Builtin(classic.Name)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		e := entry{Name: classic.Name, Kind: classic.Kind, Description: classic.Description}
		bounds, _ := p.Board.Bounds()
		for at := range p.Board.Cells(bounds) {
			e.Cells = append(e.Cells, [2]int{at.X, at.Y})
		}
		list = append(list, e)
	}
	_ = writeJSON(w, list) // fails only if the page has gone
}

func writeJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}
