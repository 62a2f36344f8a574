package terminal

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/gdamore/tcell/v3"
)

const (
	question = "\x1b[5n" // a device status report, which terminals have answered since the VT100
	answer   = "\x1b[0n"

	markEvery  = 2048 // bytes of output
	mostUnread = 2    // marks
	patience   = 5 * time.Second
)

// link is a terminal that knows how far behind it is. SSH accepts megabytes
// before a write blocks, which on a slow line is minutes of stale frames. So we
// mark the output with questions, and an answer shows that a mark has been read.
// A terminal that never answers is asked only once, and never waited for.
type link struct {
	tcell.Tty

	mu       sync.Mutex
	unmarked int // bytes written since the last question
	unread   int // questions not yet answered
	answers  bool
	asked    time.Time
	matched  int // bytes of an answer seen so far; it may span reads
}

func newLink(tty tcell.Tty) *link { return &link{Tty: tty, unmarked: markEvery} }

func (l *link) Write(p []byte) (int, error) {
	l.mu.Lock()
	l.unmarked += len(p)
	l.mu.Unlock()
	return l.Tty.Write(p)
}

// Read counts the answers, and leaves them for tcell to ignore.
func (l *link) Read(p []byte) (int, error) {
	n, err := l.Tty.Read(p)
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, b := range p[:max(n, 0)] {
		if b != answer[l.matched] {
			l.matched = 0
		}
		if b == answer[l.matched] {
			l.matched++
		}
		if l.matched == len(answer) {
			l.matched, l.unread, l.answers = 0, max(l.unread-1, 0), true
		}
	}
	return n, err
}

// mark is called between frames.
func (l *link) mark() {
	l.mu.Lock()
	due := l.unmarked >= markEvery && (l.answers || l.unread == 0)
	if due {
		l.unmarked, l.unread, l.asked = 0, l.unread+1, time.Now()
	}
	l.mu.Unlock()
	if due {
		_, _ = io.WriteString(l.Tty, question) // a lost terminal shows up as a failed read
	}
}

// behind returns the number of answers that are still worth waiting for.
func (l *link) behind() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.answers {
		return 0
	}
	if time.Since(l.asked) > patience {
		l.unread = 0
	}
	return l.unread
}

// ready reports whether another frame would be seen soon.
func (l *link) ready() bool { return l.behind() < mostUnread }

// settle waits for the last answers, which would otherwise land at the shell's prompt.
func (l *link) settle(ctx context.Context) {
	for l.behind() > 0 && ctx.Err() == nil {
		time.Sleep(2 * time.Millisecond)
	}
}

// forget gives up on the answers.
func (l *link) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.answers = false
}
