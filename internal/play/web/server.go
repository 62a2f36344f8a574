// Package web serves the page that plays and edits a game in a browser.
//
// The page holds no cells. Each tab has a game on the server (game.go), sends
// it commands in pixel coordinates (command.go) over a WebSocket (socket.go),
// and is sent what its camera sees (frame.go). Whole patterns travel as plain
// HTTP (files.go). guard.go decides who may ask at all.
package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/pattern"
)

//go:embed page
var embedded embed.FS

// DefaultUploadLimit is the most bytes of a file or a paste, unless Config says otherwise.
const DefaultUploadLimit = 256 << 20

// Config is what a Server needs.
type Config struct {
	Seed        pattern.Pattern    // what each new tab starts with
	Options     gameoflife.Options // the rules and generation are the seed's; the games share the memory
	UploadLimit int64              // counted after decompression too
	HostName    string             // a name that the server answers to, besides localhost and IP addresses
}

// Server is the page and its games.
type Server struct {
	config Config
	token  string
	games  games
}

// New returns a server with a fresh token. It fails if the seed cannot be played.
func New(config Config) (*Server, error) {
	config.UploadLimit = cmp.Or(config.UploadLimit, DefaultUploadLimit)
	s := &Server{config: config, token: strings.ToLower(rand.Text())}
	s.games = games{config: &s.config, pool: playback.NewPool(config.Options), byID: map[string]*game{}}
	_, err := gameoflife.NewGame(config.Seed.Board, &config.Options)
	return s, err
}

// URL returns the page's address, token included.
func (s *Server) URL(addr *net.TCPAddr) string {
	at := *addr
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + at.String() + "/" + s.token + "/"
}

// Serve answers requests until ctx ends, then stops every game and returns ctx's error.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s.guard(s.routes()),
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	defer s.games.close()
	defer context.AfterFunc(ctx, func() { server.Close() })()
	err := server.Serve(listener)
	return cmp.Or(ctx.Err(), err)
}

func (s *Server) routes() http.Handler {
	page, _ := fs.Sub(embedded, "page") // fails only for a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /socket", s.socket)
	mux.HandleFunc("GET /patterns", listPatterns)
	mux.Handle("POST /open", s.withGame(s.open))
	mux.Handle("POST /paste", s.withGame(s.paste))
	mux.Handle("GET /save", s.withGame(s.save))
	return mux
}

// withGame finds the game that a request names, and sends the page any error as plain text.
func (s *Server) withGame(handle func(http.ResponseWriter, *http.Request, *game) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g := s.games.find(r.URL.Query().Get("game"))
		if g == nil {
			http.Error(w, "this game has ended; reload the page", http.StatusNotFound)
		} else if err := handle(w, r, g); err != nil {
			http.Error(w, explain(err), statusOf(err))
		}
	})
}
