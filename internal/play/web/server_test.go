package web

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve starts a server on a board, and returns its address.
func serve(t testing.TB, b gameoflife.Board) string {
	s, err := New(Config{Seed: pattern.Pattern{Board: b}, UploadLimit: 1024})
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	stopped := make(chan error)
	go func() { stopped <- s.Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		if err := <-stopped; !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	})
	return s.URL(listener.Addr().(*net.TCPAddr))
}

func rPentomino() gameoflife.Board {
	return gameoflife.NewBoard(image.Pt(1, 0), image.Pt(2, 0), image.Pt(0, 1), image.Pt(1, 1), image.Pt(1, 2))
}

// join opens a game, and returns the text of the first answer.
func join(t *testing.T, url, id string) string {
	socket, _, err := websocket.Dial(t.Context(), url+"socket?game="+id, nil) //nolint:bodyclose // the socket owns it
	must(t, err)
	t.Cleanup(func() { _ = socket.CloseNow() })
	must(t, wsjson.Write(context.Background(), socket, map[string]any{"op": "resize", "serial": 1, "x": 200, "y": 200, "by": 1}))
	kind, message, err := socket.Read(t.Context())
	must(t, err)
	if kind == websocket.MessageBinary {
		message = message[4:][:binary.LittleEndian.Uint32(message)]
	}
	return string(message)
}

func TestRequestsAreGuarded(t *testing.T) {
	url := serve(t, rPentomino())
	join(t, url, "a")
	root := url[:strings.LastIndex(url[:len(url)-1], "/")+1]
	for name, tt := range map[string]struct {
		method, url, host, origin, body string
		want                            int
	}{
		"the page":       {"GET", url, "", "", "", 200},
		"no token":       {"GET", root, "", "", "", 403},
		"wrong token":    {"GET", root + "wrong/main.js", "", "", "", 403},
		"foreign host":   {"GET", url, "other.example", "", "", 403},
		"foreign origin": {"POST", url + "open?game=a", "", "http://other.example", "3o!", 403},
		"source file":    {"GET", url + "server.go", "", "", "", 404},
		"unknown game":   {"POST", url + "open?game=b", "", "", "3o!", 404},
		"pattern list":   {"GET", url + "patterns", "", "", "", 200},
		"bad format":     {"GET", url + "save?game=a&format=x", "", "", "", 422},
		"upload":         {"POST", url + "open?game=a", "", "", "3o!", 200},
		"large upload":   {"POST", url + "open?game=a", "", "", strings.Repeat("o", 2000), 413},
	} {
		request, err := http.NewRequest(tt.method, tt.url, strings.NewReader(tt.body))
		must(t, err)
		if request.Host = tt.host; tt.origin != "" {
			request.Header.Set("Origin", tt.origin)
		}
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != tt.want {
			t.Errorf("%s: got %d %.80q, want %d", name, response.StatusCode, body, tt.want)
		}
	}
}

func TestGamesAreLimited(t *testing.T) {
	url := serve(t, rPentomino())
	for i := range mostGames {
		var s struct{ Population string }
		if must(t, json.Unmarshal([]byte(join(t, url, fmt.Sprint(i))), &s)); s.Population != "5" {
			t.Errorf("game %d has population %q", i, s.Population)
		}
	}
	if answer := join(t, url, "more"); !strings.Contains(answer, "the limit") {
		t.Errorf("one game too many got %s", answer)
	}
}
