package kept

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encoded(t testing.TB, name, export string) []byte {
	file, err := Encode(Summary{Name: name}, func(w io.Writer) error { _, err := io.WriteString(w, export); return err })
	must(t, err)
	return file
}

func TestAFolderIsPrivateAndTidy(t *testing.T) {
	root := t.TempDir()
	folder := Folder(filepath.Join(root, "games"))
	first, err := Put(folder, "../any id", encoded(t, "", "first"), "")
	must(t, err)
	stale, recent := filepath.Join(string(folder), "a.game1.tmp"), filepath.Join(string(folder), "b.game1.tmp")
	outside := filepath.Join(root, "other.game")
	for _, path := range []string{stale, recent, outside} {
		must(t, os.WriteFile(path, nil, 0o600))
	}
	must(t, os.Chtimes(stale, time.Time{}, time.Now().AddDate(0, 0, -2)))
	second, err := Put(folder, "../any id", encoded(t, strings.Repeat("<\n", 5000), "second"), first)
	must(t, err)

	if list, err := List(folder); err != nil || len(list) != 1 || list[0].Problem != "" || !list[0].Of("../any id") || list[0].Of("other") {
		t.Errorf("listed %+v: %v", list, err)
	}
	if _, _, err := Get(folder, "../other.game"); !errors.Is(err, errGone) {
		t.Errorf("a file outside gave %v", err)
	}
	must(t, folder.Delete("../other.game"))
	for path, want := range map[string]bool{stale: false, recent: true, outside: true} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
	for _, path := range []string{string(folder), filepath.Join(string(folder), second)} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode()&0o077 != 0 {
			t.Errorf("%s is not private: %v", path, err)
		}
	}
}

func TestLimitsDropNothing(t *testing.T) {
	endless := func(w io.Writer) error { _, err := io.Copy(w, rand.NewChaCha8([32]byte{})); return err }
	if _, err := Encode(Summary{}, endless); !errors.Is(err, errTooLarge) {
		t.Errorf("an endless game gave %v", err)
	}
	folder, file := Folder(t.TempDir()), encoded(t, "", "")
	for i := range MostGames {
		must(t, os.WriteFile(filepath.Join(string(folder), strings.Repeat("x", i+1)+extension), file, 0o600))
	}
	if _, err := Put(folder, "new", file, ""); !errors.Is(err, errFull) {
		t.Errorf("one game too many gave %v", err)
	}
	_, err := Put(folder, "old", file, "x"+extension)
	if list, _ := List(folder); err != nil || len(list) != MostGames {
		t.Errorf("replacing one left %d: %v", len(list), err)
	}
}

func TestDamageIsFound(t *testing.T) {
	file := encoded(t, "a", "text")
	for length := range file {
		if _, _, err := decode(file[:length]); !errors.Is(err, errDamaged) {
			t.Errorf("cut to %d bytes: %v", length, err)
		}
	}
	if _, _, err := decode([]byte(`{"version":2,"time":7}`)); !errors.Is(err, errNewer) {
		t.Errorf("version 2: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encoded(f, "a", "text"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if _, export, err := decode(file); err == nil {
			_, err := io.Copy(io.Discard, export)
			must(t, err)
		}
	})
}
