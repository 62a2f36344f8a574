package web

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/gameoflife/gameoflife/internal/play/editor"
)

// socketTab is a page that is only a socket.
type socketTab struct {
	*testing.T
	conn   *websocket.Conn
	serial int64
}

// answer is a frame's status, or a refusal.
type answer struct {
	Serial            int64
	Error, Population string
	Keeping           struct{ State, Problem string }
	Notices           []string
}

func dial(t *testing.T, url, id string) (*socketTab, answer) {
	conn, _, err := websocket.Dial(t.Context(), url+"socket?game="+id, nil) //nolint:bodyclose // the socket owns it
	must(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	p := &socketTab{T: t, conn: conn}
	return p, p.do("resize", `"x":200,"y":200,"by":1`)
}

func (p *socketTab) write(message string) {
	p.Helper()
	must(p, p.conn.Write(p.Context(), websocket.MessageText, []byte(message)))
}

// await returns the first refusal, or the first frame that is wanted.
func (p *socketTab) await(wanted func(answer) bool) answer {
	p.Helper()
	for {
		kind, message, err := p.conn.Read(p.Context())
		must(p, err)
		if kind == websocket.MessageBinary {
			message = message[4:][:binary.LittleEndian.Uint32(message)]
			p.write(`{"op":"shown"}`)
		}
		var a answer
		if must(p, json.Unmarshal(message, &a)); a.Error != "" || wanted(a) {
			return a
		}
	}
}

func (p *socketTab) do(op, details string) answer {
	p.Helper()
	p.serial++
	p.write(fmt.Sprintf(`{"op":%q,"serial":%d,%s}`, op, p.serial, details))
	return p.await(func(a answer) bool { return a.Serial == p.serial })
}

func TestLongAndMalformedCommandsAreAnswered(t *testing.T) {
	p, _ := dial(t, serve(t, rPentomino()), "a")
	text := func(length int) string { return `"text":"` + strings.Repeat(" ", length) + `"` }
	for _, tt := range []struct{ details, want string }{
		{text(editor.MostCommandBytes - 100), ""},
		{text(2 * editor.MostCommandBytes), "longer than 4"},
		{`"x":"left"`, "cannot be read"},
		{`"x":`, "cannot be read"},
		{`"x":0`, ""},
	} {
		if a := p.do("wait", tt.details); a.Serial != p.serial || !strings.Contains(a.Error, tt.want) || tt.want == "" && a.Error != "" {
			t.Errorf("%.20s: got %+v, want %q", tt.details, a, tt.want)
		}
	}
	p.write("nonsense")
	if a := p.await(func(answer) bool { return false }); a.Serial != -1 {
		t.Errorf("got %+v", a)
	}
}
