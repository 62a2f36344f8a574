// Package terminal is the full-screen viewer behind "life watch".
//
// One goroutine reads events and draws; the game runs in its playback.Session.
// A frame always shows the session's newest state, and none is drawn while the
// terminal is behind (pacing.go), so frames are dropped rather than queued.
//
// viewer.go holds the state and input.go changes it. cells.go, status.go and
// panel.go draw it, in the colours of theme.go.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gdamore/tcell/v3"

	"github.com/gameoflife/gameoflife/internal/crash"
	"github.com/gameoflife/gameoflife/internal/interrupt"
	"github.com/gameoflife/gameoflife/internal/play/playback"
)

const frameInterval = time.Second / 60

// Watch shows a session on the process's terminal, whatever standard input is,
// until the user quits or ctx ends. It restores the terminal, even if it or an engine panics.
func Watch(ctx context.Context, session *playback.Session, run bool) error {
	tty, err := tcell.NewDevTty()
	if err != nil {
		return fmt.Errorf("cannot open the terminal: %w", err)
	}
	return watch(ctx, session, run, tty)
}

// watch ends soon after ctx does, whatever the viewer is stuck in, such as a write to a terminal that reads no more.
func watch(ctx context.Context, session *playback.Session, run bool, tty tcell.Tty, options ...tcell.TerminfoScreenOption) error {
	err := interrupt.WindDown(ctx, func() error { return show(ctx, session, run, tty, options...) })
	if errors.Is(err, interrupt.ErrStuck) {
		_ = interrupt.WindDown(ctx, tty.Stop) // ends raw mode, if it still can
	}
	return err
}

func show(ctx context.Context, session *playback.Session, run bool, tty tcell.Tty, options ...tcell.TerminfoScreenOption) error {
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	paced := newPacedTty(&validTty{Tty: tty})
	screen, err := tcell.NewTerminfoScreenFromTty(paced, options...)
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return fmt.Errorf("cannot use the terminal: %w", err)
	}
	defer screen.Fini()
	defer crash.Before(func() {
		now, cancel := context.WithCancel(ctx)
		cancel()
		_ = interrupt.WindDown(now, func() error { screen.Fini(); return nil }) // the crash goes on regardless
	})()
	defer paced.settle(interrupt.Grace(ctx))
	screen.EnableMouse(tcell.MouseDragEvents)
	v := newViewer(screen, session)
	session.Run(run) // only now, as a terminal may take a second to get ready
	return v.loop(ctx, paced)
}

func (v *viewer) loop(ctx context.Context, paced *pacedTty) error {
	var (
		changed <-chan struct{}
		resting <-chan time.Time // nil once the next frame may be drawn
	)
	for stale := true; ; {
		if stale && resting == nil {
			resting = time.After(frameInterval)
			if paced.ready() {
				changed, stale = v.draw(), false
				v.screen.Show()
				paced.mark()
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-resting:
			resting = nil
		case <-changed:
			changed, stale = nil, true
		case event := <-v.screen.EventQ():
			// Events that came during a slow frame must not wait for a frame each.
			for waiting := len(v.screen.EventQ()); ; waiting-- {
				if done, err := v.obey(ctx, paced, event); done || err != nil {
					return err
				}
				if waiting == 0 {
					break
				}
				event = <-v.screen.EventQ()
			}
			stale = true
		}
	}
}

// obey deals with the events that concern the terminal itself, and hands on the rest.
func (v *viewer) obey(ctx context.Context, paced *pacedTty, event tcell.Event) (done bool, err error) {
	switch event := event.(type) {
	case *tcell.EventError:
		paced.forget()
		return true, fmt.Errorf("lost the terminal: %w", event)
	case *tcell.EventKey:
		switch event.Key() {
		case tcell.KeyCtrlC:
			return true, context.Canceled
		case tcell.KeyCtrlZ:
			paced.settle(ctx)
			return false, suspend(v.screen)
		case tcell.KeyCtrlL:
			v.screen.Sync()
			return false, nil
		}
	}
	v.handle(event)
	return v.quit, nil
}
