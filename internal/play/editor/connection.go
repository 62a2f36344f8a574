package editor

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/report"
)

// framesInFlight lets the editor draw one frame while the page shows another. No more ever queue.
const framesInFlight = 2

// MostCommandBytes is the longest command that is obeyed. A longer one is refused, and the connection goes on.
const MostCommandBytes = 4 << 20

// Transport carries messages to and from a page, in order. Its methods may run at the same time.
type Transport interface {
	// Receive waits for the page's next command. It fails once the transport has closed.
	Receive() ([]byte, error)
	// SendText sends a message that is JSON.
	SendText(message []byte) error
	// SendFrame sends a binary message, which it must not keep.
	SendFrame(ctx context.Context, message []byte) error
}

// connection joins a page to its editor.
type connection struct {
	editor    *Editor
	transport Transport
	credits   chan struct{} // one for each frame that may be sent
	serial    int64         // of the last command obeyed; the editor's lock guards it
}

// Serve obeys a page's commands and sends it frames, until ctx ends or the
// transport fails. It returns the cause. The caller then closes the transport.
func (e *Editor) Serve(ctx context.Context, t Transport) error {
	ctx, stop := context.WithCancelCause(ctx)
	c := &connection{editor: e, transport: t, credits: make(chan struct{}, framesInFlight)}
	for range framesInFlight {
		signal(c.credits)
	}
	e.countPages(1)
	defer e.countPages(-1)
	go func() { stop(c.obeyCommands()) }()
	stop(c.sendFrames(ctx))
	return context.Cause(ctx)
}

func (e *Editor) countPages(more int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.pages += more
}

// SendFarewell tells a page why it is about to lose its transport.
func SendFarewell(t Transport, why error) error { return sendRefusal(t, 0, why.Error()) }

// refusal tells the page why a command failed.
type refusal struct {
	Serial int64  `json:"serial"`
	Error  string `json:"error"`
}

func sendRefusal(t Transport, serial int64, why string) error {
	message, err := json.Marshal(refusal{serial, why})
	if err != nil {
		return err
	}
	return t.SendText(message)
}

func (c *connection) obeyCommands() error {
	for {
		message, err := c.transport.Receive()
		if err != nil {
			return err
		}
		switch next, unreadable := parseCommand(message); {
		case unreadable != nil:
			err = sendRefusal(c.transport, serialIn(message), unreadable.Error())
		case next.Op == "shown":
			signal(c.credits)
		default:
			err = c.editor.change(func() error { return c.obey(next) })
		}
		if err != nil {
			return err
		}
	}
}

func parseCommand(message []byte) (c command, err error) {
	if len(message) > MostCommandBytes {
		return c, fmt.Errorf("that is longer than %s, the limit for a command; open it as a file", limit.Size(MostCommandBytes))
	}
	if err := json.Unmarshal(message, &c); err != nil {
		return c, fmt.Errorf("the command cannot be read: %w", err)
	}
	return c, nil
}

// serialIn finds the serial of a message that may be cut or malformed. Failing that it is -1, as 0 means a farewell.
func serialIn(message []byte) int64 {
	// A regular expression would add its whole package to life.html.
	_, rest, _ := bytes.Cut(message, []byte(`"serial"`))
	rest = bytes.TrimLeft(rest, ": \t\r\n")
	digits := len(rest) - len(bytes.TrimLeft(rest, "0123456789"))
	serial, err := strconv.ParseInt(string(rest[:digits]), 10, 64)
	if err != nil || serial == 0 {
		return -1
	}
	return serial
}

// obey fails only if the transport does. The page takes a frame that names
// a command as its success, so a refusal goes out before the lock is let go.
func (c *connection) obey(next command) error {
	c.serial = next.Serial
	if err := c.editor.obey(next); err != nil {
		return sendRefusal(c.transport, next.Serial, c.editor.Remedies.Explain(err))
	}
	return nil
}

// sendFrames sends a frame whenever something has changed and the page is ready for one.
func (c *connection) sendFrames(ctx context.Context) error {
	var encoder frameEncoder
	for {
		select {
		case <-c.credits:
		case <-ctx.Done():
			return ctx.Err()
		}
		changed, err := c.sendFrame(ctx, &encoder)
		if err != nil {
			return err
		}
		select {
		case <-changed:
		case <-c.editor.redraw:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// sendFrame returns a channel that is closed when the session has moved on from the frame.
func (c *connection) sendFrame(ctx context.Context, encoder *frameEncoder) (<-chan struct{}, error) {
	now := c.snapshot()
	if !now.wanted() {
		signal(c.credits)
		return nil, nil
	}
	encoder.keeping = c.editor.keeper.describe()
	message, err := encoder.encode(now)
	if err != nil {
		return nil, err
	}
	return now.state.Changed, c.transport.SendFrame(ctx, message)
}

// snapshot is all that a frame shows, so that it can be drawn without the lock.
type snapshot struct {
	serial      int64
	state       playback.State
	view        playback.View
	frame       int64
	density     float64
	selection   *selection
	transferred int64
	notices     []string
	remedies    report.Remedies
	tables      []string
}

// wanted reports whether the page has given its size, and so can be sent frames.
func (s snapshot) wanted() bool { return s.serial != 0 && s.view.Width != 0 }

func (c *connection) snapshot() snapshot {
	e := c.editor
	e.mu.Lock()
	defer e.mu.Unlock()
	select {
	case <-e.redraw:
	default:
	}
	state := e.session.State()
	e.track(state.Moment)
	now := snapshot{c.serial, state, e.view, e.sent.latest, e.density, e.selection, e.transferred.Load(), nil, e.Remedies, e.heldNames()}
	if now.wanted() {
		now.notices = e.takeNotices()
	}
	return now
}
