// Package interrupt lets Ctrl-C end a program in good order, whatever it is waiting for.
package interrupt

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

// Context returns a context that ends at the first Ctrl-C or SIGTERM. A second one kills the process.
// From now on, a write to a closed pipe fails like any other, rather than kill the process.
func Context() context.Context {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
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

// Guard turns a panic in work into an error, so that its callers still clean up.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v; please report this, with the command and its input", cause)
		}
	}()
	return work()
}
