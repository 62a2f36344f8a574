// Package interrupt lets Ctrl-C end a program in good order, whatever it is waiting for.
package interrupt

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// ExitStatus is that of an interrupted program.
const ExitStatus = 130

const (
	echo     = 100 * time.Millisecond // programs such as timeout send their one signal twice
	patience = time.Second            // for cleaning up after a second signal
)

type graceKey struct{}

// Context returns a context that ends at the first Ctrl-C, SIGTERM or hangup. A second one
// ends its [Grace] too, and a second later the process, if that has not ended by itself.
// From now on, a write to a closed pipe fails like any other, rather than kill the process.
func Context() context.Context {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	return watch(signals, func() { os.Exit(ExitStatus) })
}

func watch(signals <-chan os.Signal, exit func()) context.Context {
	grace, endGrace := context.WithCancel(context.Background())
	ctx, stop := context.WithCancel(context.WithValue(grace, graceKey{}, grace))
	go func() {
		<-signals
		first := time.Now()
		stop()
		for <-signals; time.Since(first) < echo; {
			<-signals
		}
		endGrace()
		time.AfterFunc(patience, exit)
	}()
	return ctx
}

// Grace returns the context for saving what ctx interrupts. Only a second signal ends it.
func Grace(ctx context.Context) context.Context {
	if grace, ok := ctx.Value(graceKey{}).(context.Context); ok {
		return grace
	}
	return context.WithoutCancel(ctx)
}

// Do waits for work that cannot be cancelled, such as a read from a pipe. If ctx ends first,
// Do returns its error and leaves the work behind, so the caller must not touch what the work uses.
func Do(ctx context.Context, work func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- Guard(work) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// ErrStuck says that work did not end when it was asked to.
var ErrStuck = fmt.Errorf("the work did not stop: %w", context.Canceled)

// WindDown waits for work that should end when ctx does. If it has not done so
// two seconds later, WindDown returns ErrStuck and leaves it behind, as [Do] does.
func WindDown(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- Guard(work) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(2 * patience):
		return ErrStuck
	}
}

// Guard turns a panic in work into an error, so that its callers still clean up.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v; please report this, with the command and its input", cause)
		}
	}()
	return work()
}
