package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/gameoflife/gameoflife/internal/interrupt"
)

// console is the user's side of a command: results on standard output, all else on standard error.
type console struct {
	stdout   stream
	onScreen bool // standard output is a terminal
	colour   bool // standard error may be coloured
	quiet    bool
	progress progress

	resultFile string // if set, the work is worth finishing even if standard output fails
	unheard    bool   // it has, so nothing more is printed

	// For --each.
	index   *int64      // of the pattern that is being answered for
	results *stream     // the file that takes every resulting pattern, if -o names one
	held    *heldAnswer // if set, takes everything
}

func newConsole() *console {
	// The old Windows console shows colour codes as text.
	legacy := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == ""
	return &console{
		stdout:   stream{to: os.Stdout, name: "to standard output"},
		onScreen: isTerminal(os.Stdout),
		colour:   canRedraw() && !legacy && os.Getenv("NO_COLOR") == "",
	}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// canRedraw reports whether a line on standard error can be drawn over.
func canRedraw() bool { return isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb" }

// print sends a result to standard output.
func (c *console) print(ctx context.Context, write func(io.Writer) error) error {
	if c.held != nil {
		return write(c.held.into(&c.held.stdout))
	}
	if c.unheard {
		return nil
	}
	err := c.printNow(ctx, write)
	// After an interruption, the write may still be under way.
	if err == nil || c.resultFile == "" || ctx.Err() != nil || c.stdout.err == nil {
		return err
	}
	c.unheard = true
	c.noticef("%v; the run goes on, for %s", c.stdout.err, c.resultFile)
	return nil
}

func (c *console) printNow(ctx context.Context, write func(io.Writer) error) error {
	if c.onScreen {
		defer c.progress.hide()()
	}
	return interrupt.Do(ctx, func() error { return write(&c.stdout) })
}

// printText sends a result that is already text to standard output.
func (c *console) printText(ctx context.Context, text string) error {
	return c.print(ctx, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// noticef tells the user something that is neither a result nor an error.
func (c *console) noticef(format string, args ...any) {
	if !c.quiet {
		c.warnf(format, args...)
	}
}

// warnf tells the user, even under --quiet, of a failure that does not end the command.
func (c *console) warnf(format string, args ...any) {
	if c.held != nil {
		c.held.notices = append(c.held.notices, fmt.Sprintf(format, args...))
		return
	}
	defer c.progress.hide()()
	fmt.Fprintln(os.Stderr, c.paint(yellow, "life:"), printable(fmt.Sprintf(format, args...)))
}

// begin names the work that starts now, for the progress bar. It returns the function that ends it.
func (c *console) begin(t task) (end func()) {
	if c.quiet || c.held != nil || !canRedraw() {
		return func() {}
	}
	return c.progress.begin(t)
}

// Terminal colours.
const (
	red    = "31"
	yellow = "33"
)

func (c *console) paint(colour, text string) string {
	if !c.colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// stream is an output that names itself in its errors, and remembers the last.
type stream struct {
	to   io.Writer
	name string
	err  error
}

func (s *stream) Write(p []byte) (int, error) {
	n, err := s.to.Write(p)
	if err != nil {
		s.err = fmt.Errorf("cannot write %s: %w", s.name, withoutPath(err))
		return n, s.err
	}
	return n, nil
}

// failure returns the error of a write that failed, if the work cannot go on without it.
func (c *console) failure() error {
	if c.results != nil && c.results.err != nil {
		return c.results.err
	}
	if c.unheard {
		return nil
	}
	return c.stdout.err
}

// printable spells out whatever a terminal would obey rather than show, as in \x1b.
func printable(text string) string {
	var safe strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		char := text[:size]
		if r == utf8.RuneError && size == 1 || unicode.IsControl(r) && r != '\t' || unicode.Is(unicode.Bidi_Control, r) {
			char = strings.Trim(strconv.QuoteToASCII(char), `"`)
		}
		safe.WriteString(char)
		text = text[size:]
	}
	return safe.String()
}
