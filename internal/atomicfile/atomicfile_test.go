//go:build linux || darwin

package atomicfile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fillNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func wantFile(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", name, got, err, want)
	}
}

func TestFailureLeavesOnlyTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("f", []byte("old"), 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, fail := range []func() error{
		func() error { return io.ErrShortWrite },
		func() error { panic("oops") },
		func() error { cancel(); <-t.Context().Done(); return nil },
	} {
		must(t, Check("f"))
		if Write(ctx, "f", func(w io.Writer) error { return errors.Join(fillNew(w), fail()) }) == nil {
			t.Error("the failure was not reported")
		}
		wantFile(t, "f", "old")
		if all, _ := os.ReadDir("."); len(all) != 1 {
			t.Errorf("the folder holds %v", all)
		}
	}
}

func TestModeAndLinksSurvive(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("a/b", 0o700))
	must(t, os.Symlink("a/b", "short"))
	must(t, os.Symlink("../f", "a/b/link"))
	must(t, Write(t.Context(), "short/link", fillNew)) // the link dangles
	wantFile(t, "a/f", "new")
	for _, mode := range []fs.FileMode{0o600, 0o766} {
		must(t, os.Chmod("a/f", mode))
		must(t, Write(t.Context(), "short/link", fillNew))
		info, err := os.Stat("a/f")
		must(t, err)
		if info.Mode() != mode {
			t.Errorf("mode %v became %v", mode, info.Mode())
		}
	}
	_, err := os.Readlink("a/b/link")
	must(t, err)
}

func TestPipeIsWrittenTo(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	must(t, Check("pipe")) // with no reader yet
	done := make(chan error)
	go func() { done <- Write(t.Context(), "pipe", fillNew) }()
	wantFile(t, "pipe", "new")
	must(t, <-done)
	if info, err := os.Stat("pipe"); err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		t.Errorf("the pipe was replaced: %v, %v", info, err)
	}
}

func TestCheckRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("loop", "loop"))
	must(t, os.WriteFile("read-only", nil, 0o400))
	names := []string{".", "missing/f", "missing/", "loop", "read-only/f"}
	if os.Getuid() != 0 {
		names = append(names, "read-only")
	}
	for _, name := range names {
		if Check(name) == nil {
			t.Errorf("%s passed", name)
		}
	}
}
