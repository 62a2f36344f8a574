//go:build linux || darwin

package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// failRenames makes so many renames fail, as if the file were held open if the fault is EBUSY.
func failRenames(t *testing.T, times int, fault error) {
	t.Helper()
	t.Cleanup(func() { rename, mayPass = os.Rename, isHeldOpen })
	mayPass = func(err error) bool { return errors.Is(err, syscall.EBUSY) }
	rename = func(from, to string) error {
		if times--; times >= 0 {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: fault}
		}
		return os.Rename(from, to)
	}
}

func TestFailingRenames(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, tt := range []struct {
		times int
		fault error
		want  string
	}{{10, syscall.EBUSY, "new"}, {1000, syscall.EBUSY, "old"}, {1, syscall.EXDEV, "old"}} {
		synctest.Test(t, func(t *testing.T) {
			must(t, os.WriteFile("f", []byte("old"), 0o600))
			failRenames(t, tt.times, tt.fault)
			checked := Check("f")
			failRenames(t, tt.times, tt.fault)
			for _, err := range []error{checked, Write(t.Context(), "f", fillNew)} {
				if errors.Is(err, tt.fault) != (tt.want == "old") {
					t.Errorf("%v: got %v", tt, err)
				}
			}
			wantFile(t, "f", tt.want)
			if all, _ := os.ReadDir("."); len(all) != 1 {
				t.Errorf("the folder holds %v", all)
			}
		})
	}
}

func TestOnlyLeftoversAreRemoved(t *testing.T) {
	t.Chdir(t.TempDir())
	const dead, live, stale = ".life-0123456789abcdef.tmp", ".life-1123456789abcdef.tmp", ".life-2123456789abcdef.tmp"
	stays := map[string]bool{
		".life-locked-0123456789abcdef.tmp": false, dead: true, live: true, stale: false,
		".life-notes.tmp": true, ".life-0123.tmp": true, dead + ".bak": true, "my" + dead: true,
	}
	for name := range stays {
		must(t, os.WriteFile(name, []byte("old"), 0o600))
	}
	stays[dead] = useOf("my"+dead, false) == unknown
	must(t, os.Chtimes(stale, time.Time{}, time.Now().Add(-2*staleAge)))
	must(t, os.Symlink(".life-notes.tmp", ".life-3123456789abcdef.tmp"))
	stays[".life-3123456789abcdef.tmp"] = true
	writer, err := os.OpenFile(live, os.O_WRONLY, 0)
	must(t, err)
	defer writer.Close()
	// Other writes come while this one's file is open, and again once it is closed.
	t.Cleanup(func() { rename = os.Rename })
	must(t, Write(t.Context(), "f", func(w io.Writer) error {
		err := errors.Join(fillNew(w), Write(t.Context(), "g", fillNew))
		rename = func(from, to string) error {
			rename = os.Rename
			return errors.Join(Write(t.Context(), "g", fillNew), rename(from, to))
		}
		return err
	}))
	wantFile(t, "f", "new")
	for name, want := range stays {
		if _, err := os.Lstat(name); (err == nil) != want {
			t.Errorf("%s: got %v, but stays is %v", name, err, want)
		}
	}
}

func TestAStickyFolderReservesFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("f", nil, 0o600))
	file, err := os.Stat("f")
	must(t, err)
	for _, sticky := range []fs.FileMode{0, fs.ModeSticky} {
		must(t, os.Chmod(".", 0o700|sticky))
		folder, err := os.Stat(".")
		must(t, err)
		for user, want := range map[int]bool{os.Geteuid(): false, os.Geteuid() + 1: sticky != 0} {
			if got := isReserved(file, folder, user); got != want {
				t.Errorf("user %d in %v: got %v", user, folder.Mode(), got)
			}
		}
	}
}

func TestMountsAreFoundOut(t *testing.T) {
	const inside = "ATOMICFILE_TEST_MOUNTED"
	if os.Getenv(inside) != "" {
		for name, want := range map[string]string{"mounted": "mount its folder", "link": "mount its folder", "fixed/new": "read-only"} {
			if err := Check(name); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", name, err, want)
			}
		}
		must(t, Check("source"))
		return
	}
	self, err := os.Executable()
	must(t, err)
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.WriteFile("source", nil, 0o600), os.WriteFile("mounted", nil, 0o600), os.Symlink("mounted", "link"), os.Mkdir("fixed", 0o700)))
	t.Setenv(inside, "1")
	inNamespace := func(test string) ([]byte, error) {
		const script = `mount --bind source mounted && mount -t tmpfs -o ro none fixed && exec "$0" -test.run "$1"`
		return exec.CommandContext(t.Context(), "unshare", "-rm", "sh", "-c", script, self, test).CombinedOutput()
	}
	if said, err := inNamespace("^$"); err != nil {
		t.Skipf("no mount namespace: %v: %s", err, said)
	}
	if said, err := inNamespace(t.Name()); err != nil {
		t.Errorf("%v: %s", err, said)
	}
}
