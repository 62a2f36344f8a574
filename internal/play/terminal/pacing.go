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

// pacedTty is a terminal that knows how far behind it is. SSH accepts megabytes
// before a write blocks, which on a slow line is minutes of stale frames. So we
// mark the output with questions, and an answer shows that a mark has been read.
// A terminal that never answers is asked only once, and never waited for.
type pacedTty struct {
	tcell.Tty

	mu       sync.Mutex
	unmarked int // bytes written since the last question
	unread   int // questions not yet answered
	answers  bool
	asked    time.Time
	matched  int // bytes of an answer seen so far; it may span reads
}

func newPacedTty(tty tcell.Tty) *pacedTty { return &pacedTty{Tty: tty, unmarked: markEvery} }

func (p *pacedTty) Write(data []byte) (int, error) {
	p.mu.Lock()
	p.unmarked += len(data)
	p.mu.Unlock()
	return p.Tty.Write(data)
}

// Read counts the answers, and leaves them for tcell to ignore.
func (p *pacedTty) Read(data []byte) (int, error) {
	n, err := p.Tty.Read(data)
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, b := range data[:max(n, 0)] {
		if b != answer[p.matched] {
			p.matched = 0
		}
		if b == answer[p.matched] {
			p.matched++
		}
		if p.matched == len(answer) {
			p.matched, p.unread, p.answers = 0, max(p.unread-1, 0), true
		}
	}
	return n, err
}

// mark is called between frames.
func (p *pacedTty) mark() {
	p.mu.Lock()
	due := p.unmarked >= markEvery && (p.answers || p.unread == 0)
	if due {
		p.unmarked, p.unread, p.asked = 0, p.unread+1, time.Now()
	}
	p.mu.Unlock()
	if due {
		_, _ = io.WriteString(p.Tty, question) // a lost terminal shows up as a failed read
	}
}

// behind returns the number of answers that are still worth waiting for.
func (p *pacedTty) behind() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.answers {
		return 0
	}
	if time.Since(p.asked) > patience {
		p.unread = 0
	}
	return p.unread
}

// ready reports whether another frame would be seen soon.
func (p *pacedTty) ready() bool { return p.behind() < mostUnread }

// settle waits for the last answers, which would otherwise land at the shell's prompt.
func (p *pacedTty) settle(ctx context.Context) {
	for p.behind() > 0 && ctx.Err() == nil {
		time.Sleep(2 * time.Millisecond)
	}
}

// forget gives up on the answers.
func (p *pacedTty) forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.answers = false
}
