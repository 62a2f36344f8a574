package lifepage

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/play/share"
	"github.com/gameoflife/gameoflife/pattern"
)

func TestThePageIsOneSmallFileWithTheSeed(t *testing.T) {
	if testing.Short() {
		t.Skip("this compiles the page")
	}
	file := t.TempDir() + "/life.html"
	var said strings.Builder
	if status := Main([]string{"-o", file, "acorn"}, &said, &said); status != 0 || said.Len() > 0 {
		t.Fatalf("status %d: %s", status, &said)
	}
	html, err := os.ReadFile(file)
	if err != nil || len(html) > 4_000_000 {
		t.Fatalf("%d bytes: %v", len(html), err)
	}
	for _, m := range regexp.MustCompile(`(?:src|href)="([^"]*)`).FindAllSubmatch(html, -1) {
		if address := string(m[1]); !strings.HasPrefix(address, "#") && !strings.HasPrefix(address, "data:") {
			t.Errorf("the page refers to %s", address)
		}
	}
	if !strings.Contains(string(html), "The Go Authors") {
		t.Error("Go's licence is missing")
	}
	_, packed, _ := strings.Cut(string(html), `id="life-pattern">`)
	packed, _, _ = strings.Cut(packed, "<")
	want, _ := pattern.Builtin("acorn")
	if got, err := pattern.Read(share.Unpack(strings.NewReader(packed))); err != nil || !got.Board.Equal(want.Board) || got.Name != want.Name {
		t.Errorf("the page holds %+v: %v", got, err)
	}
}

func TestMistakesWriteNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	const seed = "x = 3, y = 1\n3o!"
	for name, text := range map[string]string{"row.rle": seed, "odd.rle": "x = 3, y = 1, rule = Nonsense\n3o!"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, tt := range []struct {
		args, want string
		status     int
	}{
		{"--help", "Usage", 0},
		{"--nonsense", "unknown flag", 2},
		{"glider acorn", "one seed", 2},
		{"missing.rle", "no such file", 1},
		{"odd.rle", "Nonsense", 1},
		{"-o row.rle row.rle", "its own seed", 1},
		{"-o missing/life.html", "no folder missing", 1},
		{"glider", "in a checkout", 1},
	} {
		var said strings.Builder
		if status := Main(strings.Fields(tt.args), &said, &said); status != tt.status || !strings.Contains(said.String(), tt.want) {
			t.Errorf("%s: status %d: %s", tt.args, status, &said)
		}
	}
	entries, _ := os.ReadDir(".")
	if text, _ := os.ReadFile("row.rle"); len(entries) != 2 || string(text) != seed {
		t.Errorf("the folder has %v, and the seed is %q", entries, text)
	}
}
