package interrupt

import (
	"context"
	"errors"
	"strings"
	"testing"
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
