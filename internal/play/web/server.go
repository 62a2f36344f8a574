// Package web serves the page that plays and edits a game in a browser.
//
// Each tab has a game (games.go), which package editor plays. Commands and
// frames travel over a WebSocket (socket.go), and whole patterns as plain HTTP
// (routes.go). guard.go decides who may ask at all, and invitation.go lets the
// browser in without showing the token to other users.
package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/kept"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/pattern"
)

// DefaultUploadLimit is the most bytes of a file or a paste, unless Config says otherwise.
const DefaultUploadLimit = 256 << 20

// Config is what a Server needs.
type Config struct {
	Seed        pattern.Pattern    // what each new tab starts with
	Options     gameoflife.Options // the rules and generation are the seed's; the games share the memory
	UploadLimit int64              // counted after decompression too
	HostName    string             // a name that the server answers to, besides localhost and IP addresses
	Tables      fs.FS              // where rule files are looked for, after those that the page has opened; nil is nowhere
	Store       kept.Store         // where games are kept; nil is nowhere
	Warn        func(string)       // is told of each game that ends without being kept; it may be nil
}

// Server is the page and its games.
type Server struct {
	config Config
	token  string
	games  games

	invitation invitation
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
func (s *Server) URL(addr *net.TCPAddr) string { return rootURL(addr) + s.token + "/" }

func rootURL(addr *net.TCPAddr) string {
	at := *addr
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + at.String() + "/"
}

// Serve answers requests until ctx ends, then keeps and stops every game and returns ctx's error.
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
