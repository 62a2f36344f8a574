package interrupt

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestDoLeavesBlockedWorkBehind(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := Do(ctx, func() error {
		cancel()
		<-t.Context().Done()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestDoReportsAPanic(t *testing.T) {
	if err := Do(t.Context(), func() error { panic("oops") }); err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("got %v, want the panic's cause", err)
	}
}

func TestEachSignalEndsMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		signals, exited := make(chan os.Signal), make(chan bool, 1)
		ctx := watch(signals, func() { exited <- true })
		for i, step := range []struct {
			signal bool
			wait   time.Duration
			want   [3]bool // ended: the work, the grace, the process
		}{
			{false, time.Hour, [3]bool{}},
			{true, echo / 2, [3]bool{true}},
			{true, time.Hour, [3]bool{true}},
			{true, patience / 2, [3]bool{true, true}},
			{false, patience, [3]bool{true, true, true}},
		} {
			if step.signal {
				signals <- os.Interrupt
			}
			time.Sleep(step.wait)
			if got := [3]bool{ctx.Err() != nil, Grace(ctx).Err() != nil, len(exited) > 0}; got != step.want {
				t.Errorf("step %d: got %v, want %v", i, got, step.want)
			}
		}
	})
}
