package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/play/editor"
	"github.com/gameoflife/gameoflife/internal/play/page"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/pattern"
)

// remedies are for the user of a served page, who has a command line but is not at it.
var remedies = report.Remedies{
	Memory: "save your work, and start life serve again with a larger --memory",
	Input:  "start life serve again with a larger --input-limit",
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page.Files()))
	mux.HandleFunc("GET /socket", s.connect)
	mux.HandleFunc("GET /patterns", func(w http.ResponseWriter, _ *http.Request) {
		reply, err := editor.Patterns()
		respond(w, reply, err)
	})
	mux.Handle("POST /open", s.forward("open"))
	mux.Handle("POST /paste", s.forward("paste"))
	mux.Handle("GET /save", s.forward("save"))
	mux.Handle("GET /kept", s.forward("kept"))
	mux.Handle("POST /reopen", s.forward("reopen"))
	mux.Handle("POST /forget", s.forward("forget"))
	return mux
}

// forward hands requests to the editor of the game that they name.
func (s *Server) forward(name string) http.HandlerFunc {
	most := s.config.UploadLimit
	tooLarge := fmt.Errorf("%w: it is larger than %s", pattern.ErrInputLimit, limit.Size(most))
	return func(w http.ResponseWriter, r *http.Request) {
		params := map[string]string{}
		for key, values := range r.URL.Query() {
			params[key] = values[0]
		}
		switch g := s.games.find(params["game"]); {
		case g == nil:
			http.Error(w, "this game has ended; reload the page", http.StatusNotFound)
		case r.ContentLength > most:
			respond(w, editor.Reply{}, tooLarge)
		default:
			reply, err := g.editor.Answer(r.Context(), editor.Request{Name: name, Params: params, Body: http.MaxBytesReader(w, r.Body, most)})
			if errors.As(err, new(*http.MaxBytesError)) {
				err = tooLarge
			}
			respond(w, reply, err)
		}
	}
}

// respond sends a reply, or else an error as plain text.
func respond(w http.ResponseWriter, reply editor.Reply, err error) {
	if err == nil {
		if w.Header().Set("Content-Type", reply.MediaType); reply.Notice != "" {
			w.Header().Set("Life-Notice", reply.Notice)
		}
		err = reply.Write(w)
	}
	if errors.Is(err, pattern.ErrInputLimit) {
		http.Error(w, remedies.Explain(err), http.StatusRequestEntityTooLarge)
	} else if err != nil {
		http.Error(w, remedies.Explain(err), http.StatusUnprocessableEntity)
	}
}
