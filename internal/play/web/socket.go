package web

import (
	"context"
	"errors"
	"io"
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
	conn.SetReadLimit(-1) // it would close the socket; Receive has a limit of its own
	ctx, disconnect := context.WithCancelCause(r.Context())
	defer disconnect(nil)
	t, transport := &tab{disconnect}, socket{conn, r.Context()}
	if r.URL.Query().Has("heartbeat") {
		go transport.sendHeartbeats(ctx)
	}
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

// Receive cuts a message that is too long, but leaves enough for the editor to refuse it.
func (s socket) Receive() ([]byte, error) {
	_, r, err := s.conn.Reader(s.request)
	if err != nil {
		return nil, err
	}
	message, err := io.ReadAll(io.LimitReader(r, editor.MostCommandBytes+1))
	if err == nil && len(message) > editor.MostCommandBytes {
		_, err = io.Copy(io.Discard, r)
	}
	return message, err
}

// sendHeartbeats sends an empty text each second. It takes none of the editor's locks, so a busy game does not look dead.
func (s socket) sendHeartbeats(ctx context.Context) {
	for s.conn.Write(s.request, websocket.MessageText, nil) == nil {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return
		}
	}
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
