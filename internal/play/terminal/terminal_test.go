package terminal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gdamore/tcell/v3"

	"github.com/gameoflife/gameoflife/internal/engine/crew"
	"github.com/gameoflife/gameoflife/internal/interrupt"
)

// recorder is a terminal that keeps what it was sent.
type recorder struct {
	tcell.Tty
	mu      sync.Mutex
	sent    bytes.Buffer
	stopped bool
}

func (r *recorder) Write(p []byte) (int, error) {
	r.mu.Lock()
	r.sent.Write(p)
	r.mu.Unlock()
	return r.Tty.Write(p)
}

func (r *recorder) Stop() error {
	r.stopped = true
	return r.Tty.Stop()
}

func (r *recorder) await(t *testing.T, text string) {
	t.Helper()
	for began := time.Now(); time.Since(began) < forever; time.Sleep(time.Millisecond) {
		r.mu.Lock()
		found := strings.Contains(r.sent.String(), text)
		r.mu.Unlock()
		if found {
			return
		}
	}
	t.Fatalf("the terminal was never sent %q", text)
}

func TestEveryEndRestoresTheTerminal(t *testing.T) {
	for end, want := range map[string]error{"q": nil, "\xe9\xff\xe2\x82q": nil, "\x03": context.Canceled, "signal": context.Canceled, "panic": nil} {
		session, term, options := scene{board: glider, width: 100, height: 10, colours: 256}.open(t)
		tty, done := &recorder{Tty: term}, make(chan error)
		ctx, cancel := context.WithCancel(t.Context())
		if end == "panic" {
			session = nil
		}
		go func() { done <- interrupt.Guard(func() error { return watch(ctx, session, true, tty, options...) }) }()
		switch end {
		case "panic":
		case "signal":
			tty.await(t, "Running")
			cancel()
		default:
			tty.await(t, "Running")
			term.SendRaw([]byte(end))
		}
		err := <-done
		cancel()
		if end == "panic" && err == nil || end != "panic" && !errors.Is(err, want) {
			t.Errorf("%q: the error is %v", end, err)
		}
		sent := tty.sent.String()
		for on, off := range map[string]string{"?1049h": "?1049l", "?25l": "?25h", "?1002h": "?1002l"} {
			if !tty.stopped || strings.LastIndex(sent, off) <= strings.LastIndex(sent, on) {
				t.Errorf("%q: raw mode or mode %s was left on", end, on)
			}
		}
	}
}

// line is a terminal whose two directions the test works by hand.
type line struct {
	tcell.Tty
	in, out bytes.Buffer
}

func (l *line) Read(p []byte) (int, error)  { return l.in.Read(p) }
func (l *line) Write(p []byte) (int, error) { return l.out.Write(p) }

func TestSlowLinkDropsFrames(t *testing.T) {
	wire := &line{}
	l := newPacedTty(wire)
	offer := func(frames int) (drawn int) {
		for ; drawn < frames && l.ready(); drawn++ {
			_, _ = l.Write(make([]byte, markEvery))
			l.mark()
			l.asked = time.Now().Add(time.Hour) // however slowly the test runs
		}
		return drawn
	}
	reply := func(text string) {
		wire.in.WriteString(text)
		_, _ = io.ReadAll(l)
	}
	if drawn, asked := offer(10), strings.Count(wire.out.String(), question); drawn != 10 || asked != 1 {
		t.Errorf("a silent terminal got %d frames and %d questions, want 10 and 1", drawn, asked)
	}
	reply(answer)
	if drawn := offer(10); drawn != mostUnread {
		t.Errorf("a stalled terminal got %d frames, want %d", drawn, mostUnread)
	}
	reply("\x1b" + answer[:2])
	reply(answer[2:])
	if drawn := offer(10); drawn != 1 {
		t.Errorf("an answer in two parts let %d frames through, want 1", drawn)
	}
	if l.asked = time.Now().Add(-2 * patience); !l.ready() {
		t.Error("a lost answer stops the picture for ever")
	}
}

func TestOnlyUTF8ReachesTheScreen(t *testing.T) {
	wire := &line{}
	tty := &validTty{Tty: wire}
	for _, tt := range [][2]string{{"a\xe9", "a"}, {"q", "q"}, {"\xe2\x82", ""}, {"\xac\x80é\xf0\x9f", "€é"}, {"\x1b[A", "\x1b[A"}} {
		wire.in.WriteString(tt[0])
		data := make([]byte, 128)
		if n, err := tty.Read(data); err != nil || string(data[:n]) != tt[1] {
			t.Errorf("%q gives %q, %v; want %q", tt[0], data[:n], err, tt[1])
		}
	}
}

// stalling is a terminal that stops reading.
type stalling struct {
	*recorder
	stalled atomic.Bool
	stuck   chan struct{}
}

func (s *stalling) Write(p []byte) (int, error) {
	if s.stalled.CompareAndSwap(true, false) {
		close(s.stuck)
		select {}
	}
	return s.recorder.Write(p)
}

func TestASignalEndsAViewerThatIsStuck(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the viewer to be given up")
	}
	session, term, options := scene{board: glider, width: 100, height: 10, colours: 256}.open(t)
	tty := &stalling{recorder: &recorder{Tty: term}, stuck: make(chan struct{})}
	ctx, signal := context.WithCancel(t.Context())
	go func() {
		tty.await(t, "Running")
		tty.stalled.Store(true)
		<-tty.stuck
		signal()
	}()
	if err := watch(ctx, session, true, tty, options...); !errors.Is(err, context.Canceled) || !tty.stopped {
		t.Errorf("got %v, and raw mode ended: %v", err, tty.stopped)
	}
}

// The panic ends the process, so the test runs itself as another.
func TestAPanicOnAnEnginesThreadRestoresTheTerminal(t *testing.T) {
	const marker = "LIFE_TEST_CRASH"
	if os.Getenv(marker) == "" {
		if testing.Short() {
			t.Skip("it starts a process")
		}
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
		child.Env = append(os.Environ(), marker+"=1")
		if said, err := child.CombinedOutput(); err == nil || !regexp.MustCompile(`(?s)raw mode ended.*panic: engine fault`).Match(said) {
			t.Errorf("%v:\n%s", err, said)
		}
		return
	}
	session, term, options := scene{board: glider, width: 100, height: 10, colours: 256}.open(t)
	tty := &recorder{Tty: announcing{term}}
	go func() { _ = watch(t.Context(), session, true, tty, options...) }()
	tty.await(t, "Running")
	crew.Start(2, func(member int) {
		if member > 0 {
			panic("engine fault")
		}
		time.Sleep(forever)
	}).Round()
}

type announcing struct{ tcell.Tty }

func (a announcing) Stop() error {
	fmt.Fprintln(os.Stderr, "raw mode ended")
	return a.Tty.Stop()
}
