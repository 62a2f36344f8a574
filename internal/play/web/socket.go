package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/gameoflife/gameoflife/internal/play/editor"
)

// closeRefused tells the page not to reconnect by itself.
const closeRefused websocket.StatusCode = 4000

// connect joins a tab to its game, for as long as the socket lasts.
func (s *Server) connect(w http.ResponseWriter, r *http.Request) {
	const longestID = 64
	id := r.URL.Query().Get("game")
	if id == "" || len(id) > longestID {
		http.Error(w, "name a game", http.StatusBadRequest)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	ctx, disconnect := context.WithCancelCause(r.Context())
	defer disconnect(nil)
	t, transport := &tab{disconnect}, socket{conn, r.Context()}
	g, err := s.games.join(id, t, r.URL.Query().Has("autoplay"))
	if err != nil {
		transport.refuse(err)
		return
	}
	defer s.games.leave(g, t)
	if err := g.editor.Serve(ctx, transport); errors.Is(err, errTakenOver) {
		transport.refuse(err)
	}
}

// socket is an editor.Transport.
type socket struct {
	conn *websocket.Conn
	// request outlasts a takeover. A read or write that is cancelled closes the socket, and the farewell would be lost.
	request context.Context
}

func (s socket) Receive() ([]byte, error) {
	_, message, err := s.conn.Read(s.request)
	return message, err
}

func (s socket) SendText(message []byte) error {
	ctx, cancel := context.WithTimeout(s.request, 10*time.Second)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, message)
}

func (s socket) SendFrame(ctx context.Context, message []byte) error {
	return s.conn.Write(ctx, websocket.MessageBinary, message)
}

func (s socket) refuse(why error) {
	if editor.SendFarewell(s, why) == nil {
		s.conn.Close(closeRefused, "")
	}
}
