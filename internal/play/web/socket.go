package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/play/raster"
)

const (
	// framesInFlight lets the server draw one frame while the page shows another. No more ever queue.
	framesInFlight = 2
	// closeRefused tells the page not to reconnect by itself.
	closeRefused websocket.StatusCode = 4000
)

// connection joins a tab to its game.
type connection struct {
	socket  *websocket.Conn
	game    *game
	credits chan struct{} // one for each frame that may be sent
	serial  int64         // of the last command obeyed; the game's lock guards it
}

// refusal tells the page why a command failed.
type refusal struct {
	Serial int64  `json:"serial"`
	Error  string `json:"error"`
}

func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	const longestID = 64
	id := r.URL.Query().Get("game")
	if id == "" || len(id) > longestID {
		http.Error(w, "name a game", http.StatusBadRequest)
		return
	}
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	ctx, dismiss := context.WithCancelCause(r.Context())
	defer dismiss(nil)
	t := &tab{dismiss}
	g, err := s.games.join(id, t, r.URL.Query().Has("autoplay"))
	if err != nil {
		refuse(r.Context(), socket, err)
		return
	}
	defer s.games.leave(g, t)

	c := &connection{socket: socket, game: g, credits: make(chan struct{}, framesInFlight)}
	for range framesInFlight {
		signal(c.credits)
	}
	go func() { dismiss(c.listen(r.Context())) }()
	c.show(ctx)
	if cause := context.Cause(ctx); errors.Is(cause, errTakenOver) {
		refuse(r.Context(), socket, cause)
	}
}

func send(ctx context.Context, socket *websocket.Conn, r refusal) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return wsjson.Write(ctx, socket, r)
}

func refuse(ctx context.Context, socket *websocket.Conn, why error) {
	if send(ctx, socket, refusal{Error: explain(why)}) == nil {
		socket.Close(closeRefused, "")
	}
}

// listen obeys commands until the connection ends.
func (c *connection) listen(ctx context.Context) error {
	for {
		var next command
		if err := wsjson.Read(ctx, c.socket, &next); err != nil {
			return err
		}
		if next.Op == "shown" {
			signal(c.credits)
			continue
		}
		if err := c.game.change(func() error { return c.obey(ctx, next) }); err != nil {
			return err
		}
	}
}

// obey fails only if the connection does. The page takes a frame that names
// a command as its success, so a refusal goes out before the lock is let go.
func (c *connection) obey(ctx context.Context, next command) error {
	c.serial = next.Serial
	if err := c.game.obey(next); err != nil {
		return send(ctx, c.socket, refusal{next.Serial, explain(err)})
	}
	return nil
}

// show sends a frame whenever something has changed and the page is ready for one.
func (c *connection) show(ctx context.Context) {
	var p painter
	for {
		select {
		case <-c.credits:
		case <-ctx.Done():
			return
		}
		changed, err := c.sendFrame(ctx, &p)
		if err != nil {
			return
		}
		select {
		case <-changed:
		case <-c.game.redraw:
		case <-ctx.Done():
			return
		}
	}
}

// sendFrame returns a channel that is closed when the session has moved on from the frame.
func (c *connection) sendFrame(ctx context.Context, p *painter) (<-chan struct{}, error) {
	state, view, selected, serial := c.snapshot()
	if serial == 0 || view.Width == 0 { // the page has yet to give its size
		signal(c.credits)
		return nil, nil
	}
	message, err := p.paint(serial, state, view, selected)
	if err != nil {
		return nil, err
	}
	return state.Changed, c.socket.Write(ctx, websocket.MessageBinary, message)
}

func (c *connection) snapshot() (playback.State, playback.View, *selection, int64) {
	g := c.game
	g.mu.Lock()
	defer g.mu.Unlock()
	select {
	case <-g.redraw:
	default:
	}
	state := g.session.State()
	g.view.Track(raster.BoxOf(state.Board))
	return state, g.view, g.selection, c.serial
}
