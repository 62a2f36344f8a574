//go:build unix

package cli

import (
	"bytes"
	"errors"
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
		"Ctrl-C":  {func(p *os.Process, _ io.Closer) error { return p.Signal(os.Interrupt) }, 130, "life: interrupted"},
		"SIGTERM": {func(p *os.Process, _ io.Closer) error { return p.Signal(syscall.SIGTERM) }, 130, "life: interrupted"},
		"hangup":  {func(p *os.Process, _ io.Closer) error { return p.Signal(syscall.SIGHUP) }, 130, "life: interrupted"},
		"Ctrl-C ends the reader first": {func(p *os.Process, stdout io.Closer) error {
			return errors.Join(stdout.Close(), p.Signal(os.Interrupt))
		}, 130, "life: interrupted"},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "hangup" && signal.Ignored(syscall.SIGHUP) {
				t.Skip("the tests run under nohup")
			}
			folder := t.TempDir()
			kept := filepath.Join(folder, "kept.rle")
			must(t, os.WriteFile(kept, []byte("old"), 0o600))
			cmd := exec.CommandContext(t.Context(), "life", "run", "-n", "1e18", "--every", "1", "-o", kept, "--quiet")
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
			must(t, os.Remove(filepath.Join(folder, "kept.partial.mc")))
			if all, _ := os.ReadDir(folder); string(text) != "old" || len(all) != 1 {
				t.Errorf("the file holds %q, and its folder %v", text, all)
			}
		})
	}
}

func TestAFailingOutputLosesNoResult(t *testing.T) {
	f := newFolder(t)
	reader, closed, err := os.Pipe()
	must(t, errors.Join(err, reader.Close()))
	defer closed.Close()
	must(t, os.WriteFile(filepath.Join(f.path, "two.rle"), []byte("x = 3, y = 1\n3o!\nx = 3, y = 3\nbo$2bo$3o!\n"), 0o600))
	readOnly, err := os.Open(filepath.Join(f.path, "two.rle"))
	must(t, err)
	defer readOnly.Close()
	for _, args := range []string{"acorn --every 1", "acorn --json", "acorn --every 2 --json", "two.rle --each --json", "two.rle --each --every 1"} {
		f.run(0, "life run -n 9 -o want.rle "+args)
		for _, to := range [][2]*os.File{{closed, nil}, {closed, closed}, {readOnly, nil}} {
			cmd, said := f.command("life run -n 9 -o got.rle " + args)
			if cmd.Stdout = to[0]; to[1] != nil {
				cmd.Stderr = to[1]
			}
			if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 || to[1] == nil && strings.Count(said.String(), "goes on, for got.rle") != 1 {
				t.Errorf("%s: got %v and %q", args, err, said)
			}
			f.wantSame("got.rle", "want.rle")
			must(t, os.Remove(filepath.Join(f.path, "got.rle")))
		}
	}
	// With no other place for the result, an endless run ends with its reader.
	for _, args := range []string{"", "-o -", "-o /dev/stdout"} {
		cmd, said := f.command("life run blinker -n 1e18 --every 1 --engine sweep " + args)
		cmd.Stdout = closed
		if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 || said.Len() > 0 {
			t.Errorf("%s: got %v and %q", args, err, said)
		}
	}
}

func TestAnUnwritablePartialFileIsFoundAtTheStart(t *testing.T) {
	f := newFolder(t)
	must(t, os.Mkdir(filepath.Join(f.path, "out.partial.mc"), 0o700))
	for flag, status := range map[string]int{"--quiet": 0, "--checkpoint 1h": 1} {
		if said := f.run(status, "life run acorn -o out.rle "+flag); !strings.Contains(said, "cannot write out.partial.mc") {
			t.Errorf("%s: it said %q", flag, said)
		}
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
