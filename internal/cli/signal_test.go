//go:build unix

package cli

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnEndlessRunStopsCleanly(t *testing.T) {
	needLife(t)
	for name, tt := range map[string]struct {
		stop   func(p *os.Process, stdout io.Closer) error
		status int
		says   string
	}{
		"Ctrl-C":      {func(p *os.Process, _ io.Closer) error { return p.Signal(os.Interrupt) }, 130, "life: interrupted"},
		"SIGTERM":     {func(p *os.Process, _ io.Closer) error { return p.Signal(syscall.SIGTERM) }, 130, "life: interrupted"},
		"hangup":      {func(p *os.Process, _ io.Closer) error { return p.Signal(syscall.SIGHUP) }, 130, "life: interrupted"},
		"closed pipe": {func(_ *os.Process, stdout io.Closer) error { return stdout.Close() }, 1, ""},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "hangup" && signal.Ignored(syscall.SIGHUP) {
				t.Skip("the tests run under nohup")
			}
			folder := t.TempDir()
			kept := filepath.Join(folder, "kept.rle")
			must(t, os.WriteFile(kept, []byte("old"), 0o600))
			cmd := exec.CommandContext(t.Context(), "life", "run", "-n", "1e18", "--every", "1", "-o", kept)
			var stderr bytes.Buffer
			cmd.Stdin, cmd.Stderr = strings.NewReader("X X X\n"), &stderr
			stdout, err := cmd.StdoutPipe()
			must(t, err)
			must(t, cmd.Start())
			_, err = stdout.Read(make([]byte, 1)) // it is under way
			must(t, err)
			must(t, tt.stop(cmd.Process, stdout))
			err = cmd.Wait()
			said, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), " at generation")
			if cmd.ProcessState.ExitCode() != tt.status || said != tt.says {
				t.Errorf("got %v and %q, want status %d and %q", err, &stderr, tt.status, tt.says)
			}
			text, _ := os.ReadFile(kept)
			_, err = os.Stat(filepath.Join(folder, "kept.partial.mc"))
			if saved := err == nil; saved != (tt.status == 130) {
				t.Errorf("status %d, but the partial file gives %v", tt.status, err)
			}
			_ = os.Remove(filepath.Join(folder, "kept.partial.mc"))
			if all, _ := os.ReadDir(folder); string(text) != "old" || len(all) != 1 {
				t.Errorf("the file holds %q, and its folder %v", text, all)
			}
		})
	}
}

func TestCtrlCEndsAWaitForInput(t *testing.T) {
	needLife(t)
	pipe := filepath.Join(t.TempDir(), "pipe")
	must(t, exec.CommandContext(t.Context(), "mkfifo", pipe).Run())
	cmd := exec.CommandContext(t.Context(), "life", "info", pipe)
	must(t, cmd.Start())
	silent, err := os.OpenFile(pipe, os.O_WRONLY, 0) // returns once life has opened it too
	must(t, err)
	must(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("got %v, want status 130", err)
	}
	must(t, silent.Close())
}
