package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/interrupt"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/report"
)

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1 // bad input, a limit passed or a failed write
	exitUsage       = 2
	exitInterrupted = interrupt.ExitStatus
)

// usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// advisedError is an error, and the lines that follow it to say what to do next.
type advisedError struct {
	error

	advice []string
}

func (e *advisedError) Unwrap() error { return e.error }

func advise(err error, lines ...string) error { return &advisedError{err, lines} }

// flagError rewords a flag that did not parse. It is wrong usage, unless it only passes a limit.
func flagError(err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		err = fmt.Errorf("--%s %.60q: %w", invalid.GetFlag().Name, invalid.GetValue(), invalid.Unwrap())
	}
	if errors.Is(err, amount.ErrTooLarge) {
		return err
	}
	return usageError{err}
}

// withoutPath drops the system call and the path from an error, for a message that names the file itself.
func withoutPath(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err
	}
	return err
}

// report tells the user what went wrong, if anything, and the way out. It returns the exit status.
func (c *console) report(err error, command string) int {
	if err == nil {
		return exitDone
	}
	status, message := exitFailed, report.Error(err)
	switch {
	case errors.Is(err, syscall.EPIPE):
		return exitFailed // a reader such as head has had enough, and needs no telling
	case errors.Is(err, context.Canceled):
		status, message = exitInterrupted, "interrupted"
		if stopped, ok := errors.AsType[*stoppedError](err); ok {
			message += fmt.Sprintf(" at generation %v", stopped.generation)
		}
	case errors.As(err, new(usageError)):
		status = exitUsage
	case errors.Is(err, limit.ErrDepth) && errors.As(err, new(*stoppedError)):
		message += "; ask for an earlier generation"
	}
	fmt.Fprintln(os.Stderr, c.paint(red, "life:"), printable(message))
	if advised, ok := errors.AsType[*advisedError](err); ok {
		for _, line := range advised.advice {
			fmt.Fprintln(os.Stderr, printable(line))
		}
	}
	if status == exitUsage {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", command)
	}
	return status
}
