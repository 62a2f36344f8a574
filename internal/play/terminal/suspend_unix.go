//go:build unix

package terminal

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v3"
)

// suspend does what Ctrl-Z does outside raw mode, and returns when the job goes on.
func suspend(screen tcell.Screen) error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if err := screen.Suspend(); err != nil {
		return err
	}
	err := syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-continued:
	case <-time.After(250 * time.Millisecond): // with no shell to return to, the signal is ignored
	}
	return errors.Join(err, screen.Resume())
}
