package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay  = time.Second
	progressPeriod = 100 * time.Millisecond

	barFrame    = len("[] 100%  ")
	shortestBar = 5
)

// task says how some work stands: in words, and as the part that is done, which is
// negative if unknown. It is called on another goroutine than the work's.
type task func() (label string, done float64)

// progress keeps a bar on the last line of standard error, once a command has worked for a second.
// It draws with a carriage return and plain text alone, which every terminal understands.
type progress struct {
	mu     sync.Mutex
	timer  *time.Timer
	task   task
	began  time.Time
	hidden int // callers that need the line for themselves
	drawn  int // columns in use
}

func (p *progress) begin(t task) (end func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	outer, outerBegan := p.task, p.began
	p.task, p.began = t, time.Now()
	if p.timer == nil {
		p.timer = time.AfterFunc(progressDelay, p.draw)
	}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.task, p.began = outer, outerBegan
		p.erase()
	}
}

// hide takes the bar off the screen until show is called.
func (p *progress) hide() (show func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hidden++
	p.erase()
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.hidden--
	}
}

// close takes the bar off the screen for good.
func (p *progress) close() { p.hide() }

func (p *progress) erase() {
	if p.drawn > 0 {
		// Two more columns cover the ^C that a terminal echoes.
		fmt.Fprintf(os.Stderr, "\r%*s\r", min(p.drawn+2, columns()), "")
		p.drawn = 0
	}
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer.Reset(progressPeriod)
	if p.task == nil || p.hidden > 0 {
		return
	}
	label, done := p.task()
	width := columns() - 3 // so that an echoed ^C does not wrap the line
	line := progressLine(label, done, time.Since(p.began), width)
	p.drawn = min(max(p.drawn, len(line)), width)
	fmt.Fprintf(os.Stderr, "\r%-*s", p.drawn, line)
}

func columns() int {
	if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 3 {
		return width
	}
	return 80
}

// progressLine lays out a bar in at most width columns. The label must be ASCII.
func progressLine(label string, done float64, elapsed time.Duration, width int) string {
	line := fmt.Sprintf("%s, %v", label, elapsed.Round(time.Second))
	if done >= 0 {
		done = min(done, 1)
		// Beyond a few days an estimate says nothing.
		if left := elapsed.Seconds() * (1 - done) / done; left < 100*3600 {
			if estimate := fmt.Sprintf(", about %v left", time.Duration(left+1)*time.Second); len(line+estimate)+barFrame+shortestBar <= width {
				line += estimate
			}
		}
		// The bar gives way to the words.
		length := min(width/4, 30, max(width-len(line)-barFrame, shortestBar))
		filled := int(done * float64(length))
		line = fmt.Sprintf("[%-*s] %3d%%  %s", length, strings.Repeat("=", filled), int(done*100), line)
	}
	return line[:min(len(line), width)]
}
