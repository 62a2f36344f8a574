package web

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gameoflife/gameoflife/internal/play/kept"
	"github.com/gameoflife/gameoflife/pattern"
)

// serveKeeping serves the R-pentomino. Stop returns the server's warnings.
func serveKeeping(t *testing.T, folder string) (url string, stop func() []string) {
	var warnings []string
	s, err := New(Config{Seed: pattern.Pattern{Board: rPentomino()}, Store: kept.Folder(folder), Warn: func(w string) { warnings = append(warnings, w) }})
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() { _ = s.Serve(ctx, listener) })
	stop = func() []string { cancel(); serving.Wait(); return warnings }
	t.Cleanup(func() { stop() })
	return s.URL(listener.Addr().(*net.TCPAddr)), stop
}

const dot = `"x":10,"y":10,"state":1,"first":true`

// fifthTab dials until the server has seen that one of four tabs has closed.
func fifthTab(t *testing.T, url, id string) (*socketTab, answer) {
	for {
		if p, a := dial(t, url, id); a.Error == "" {
			return p, a
		}
	}
}

func TestAGameOutlivesAFifthTabAndARestart(t *testing.T) {
	folder := t.TempDir()
	url, stop := serveKeeping(t, folder)
	p, _ := dial(t, url, "mine")
	p.do("stroke", dot)
	must(t, p.conn.CloseNow())
	for i := range mostGames {
		p, _ = fifthTab(t, url, fmt.Sprint(i))
	}
	must(t, p.conn.CloseNow())
	p, a := fifthTab(t, url, "mine")
	if a.Population != "6" || a.Keeping.State != "kept" {
		t.Errorf("after a fifth tab: %+v", a)
	}
	p.do("stroke", `"x":40,"y":10,"state":1,"first":true`)
	if warnings := stop(); warnings != nil {
		t.Error(warnings)
	}
	url, _ = serveKeeping(t, folder)
	if _, a = dial(t, url, "mine"); a.Population != "7" {
		t.Errorf("after a restart: %+v", a)
	}
	if files, _ := os.ReadDir(folder); len(files) != 1 {
		t.Errorf("one game was changed, and the folder holds %v", files)
	}
}

func TestAGameThatCannotBeKeptEndsLastAndAloud(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(notAFolder, nil, 0o600))
	url, stop := serveKeeping(t, notAFolder)
	for i := range mostGames + 1 {
		p, a := fifthTab(t, url, fmt.Sprint(i))
		if lost := strings.Contains(fmt.Sprint(a.Notices), "could not be kept"); lost != (i == mostGames) {
			t.Errorf("tab %d: %+v", i, a)
		}
		if i < mostGames {
			p.do("stroke", dot)
			p.await(func(a answer) bool { return a.Keeping.State == "failed" })
		}
		must(t, p.conn.CloseNow())
	}
	if warnings := stop(); len(warnings) != mostGames {
		t.Errorf("warned %q", warnings)
	}
}
