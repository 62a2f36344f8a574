package seed

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestCutRulePath(t *testing.T) {
	for text, want := range map[string][2]string{
		"a/B.rule": {"a/B.rule", ""}, `C:\a\B.RULE`: {`C:\a\B.RULE`, ""}, `C:\B.tree:T9,9`: {`C:\B.tree`, ":T9,9"},
		"B3/S23:T9,9": {}, "R5,C0,M1,S34..58,B34..45,NM": {}, "": {},
	} {
		if path, grid, isPath := CutRulePath(text); isPath != (want[0] != "") || isPath && [2]string{path, grid} != want {
			t.Errorf("%q: got %q, %q, %v", text, path, grid, isPath)
		}
	}
}

func TestGollyPlaces(t *testing.T) {
	env := func(name string) string { return "/" + name }
	for system, want := range map[string][2]string{
		"linux":   {"/home/.golly", "/XDG_DATA_DIRS"},
		"darwin":  {"/home/Library/Application Support/Golly", "/Applications"},
		"windows": {"/APPDATA/Golly", "/ProgramFiles"},
	} {
		if user, within := gollyPlaces(system, "/home", env); filepath.ToSlash(user) != want[0] || !slices.Contains(within, want[1]) {
			t.Errorf("%s: got %q and %q", system, user, within)
		}
	}
}

func TestAMemberIsNamedLikeAFile(t *testing.T) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for name, text := range map[string]string{"a/one.rle": "o!", "two.rle": "2o!"} {
		member, _ := w.Create(name) // a Buffer cannot fail
		_, _ = io.WriteString(member, text)
	}
	w.Close()
	file := filepath.Join(t.TempDir(), "both.zip")
	if err := os.WriteFile(file, packed.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := (Loader{}).Load(file); err == nil || !strings.Contains(err.Error(), "both.zip/") {
		t.Errorf("got %v, want an example of a choice", err)
	}
	if s, err := (Loader{}).Load(filepath.Join(file, "a", "one.rle")); err != nil || s.Board.Population().Int64() != 1 || !s.Bundled {
		t.Errorf("got %v, %v", s, err)
	}
}
