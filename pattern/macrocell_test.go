package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// chain returns a file whose every node is four copies of the one before.
func chain(levels int) string {
	text := []byte("[M2]\n$.**$.**$\n")
	for level := 4; level <= levels; level++ {
		text = fmt.Appendf(text, "%d %[2]d %[2]d %[2]d %[2]d\n", level, level-3)
	}
	return string(text)
}

func TestMacrocellPlacesItsRoot(t *testing.T) {
	for text, want := range map[string]gameoflife.Board{
		"":                              {},
		"$\n4 1 1 0 0\n5 2 0 0 0\n":     {},
		"*$\n":                          board(-4, -3),
		"*$\n4 0 0 0 1\n":               board(0, 1),
		"$$$$$$$.......*$\n4 0 0 0 1\n": board(7, 8),
		"1 1 0 0 1\n":                   board(-1, 0, 0, 1),
		"*$\n4 1 0 0 0\n#FRAMES 2 0 1^0\n#FRAME 0 2\n4 0 1 0 0\n#FRAME 1 3\n": board(0, -7),
		"#R /2/256\n1 0 0 255 0\n": board().With(maps.All(map[image.Point]gameoflife.Cell{{-1, 1}: 255})),
	} {
		if p := mustRead(t, "[M2]\n"+text); !p.Board.Equal(want) || p.Comments != nil {
			t.Errorf("%q: got %q,\n%v", text, p.Comments, p.Board)
		}
	}
}

func TestMacrocellText(t *testing.T) {
	p := Pattern{Board: glider().Translate(image.Pt(1, 1)), Generation: big.NewInt(4), Name: "Glider", Comments: []string{"small"}}
	const want = "[M2] (life)\n#R B3/S23\n#G 4\n#N Glider\n#C small\n..*$...*$.***$\n4 1 0 0 0\n5 0 0 0 2\n"
	if got := mustWrite(t, p, Macrocell); got != want {
		t.Errorf("got\n%s", got)
	}
	for rule, bitmaps := range map[string]bool{"B2-a/S12": true, "W22": true, "B3/S23:T9,9": true, "345/2/4": false, "WireWorld": false} {
		if p.Rule = rule; strings.Contains(mustWrite(t, p, Macrocell), "*") != bitmaps {
			t.Errorf("%s has the wrong layout", rule)
		}
	}
}

func TestMacrocellRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyPattern(t)
		point := rapid.Custom(func(t *rapid.T) image.Point {
			return image.Pt(rapid.IntRange(-40, 40).Draw(t, "x"), rapid.IntRange(-40, 40).Draw(t, "y"))
		})
		state := rapid.Map(rapid.Uint8Max(rapid.SampledFrom([]uint8{1, 255}).Draw(t, "highest")), func(s uint8) gameoflife.Cell { return gameoflife.Cell(s) })
		tree := quad.Tree(p.Board.With(maps.All(rapid.MapOf(point, state).Draw(t, "cells"))))
		tree = tree.Translate(lifetest.Offset().Draw(t, "x"), lifetest.Offset().Draw(t, "y"))
		p.Board = gameoflife.Board(tree.Overlay(lifetest.Board(20).Draw(t, "distant")))
		p.Generation = new(big.Int).Abs(lifetest.Offset().Draw(t, "generation"))
		p.Rule = rapid.SampledFrom([]string{"B3/S23", "B36/S23", "Some Rule"}).Draw(t, "rule")
		if quad.Tree(p.Board).Root().MaxState() > 1 {
			p.Rule = "345/2/256"
		}
		text := mustWrite(t, p, Macrocell)
		got, err := Read(strings.NewReader(text))
		if err != nil || !got.Board.Equal(p.Board) || got.Rule != p.Rule || generationOf(got).Cmp(p.Generation) != 0 || !sameRemarks(got, p) {
			t.Fatalf("%v: %+v from\n%s", err, got, text)
		}
		seen := map[string]bool{}
		for line := range strings.Lines(text) {
			if seen[line] && line[0] != '#' {
				t.Fatalf("%q is written twice", line)
			}
			seen[line] = true
		}
	})
}

func TestDepthLimit(t *testing.T) {
	deepest := mustRead(t, chain(limit.MaxLevel))
	if got := mustWrite(t, deepest, Macrocell); !strings.HasSuffix(got, strings.TrimPrefix(chain(limit.MaxLevel), "[M2]")) {
		t.Errorf("the deepest file became\n%.200s", got)
	}
	_, readErr := Read(strings.NewReader(chain(limit.MaxLevel + 1)))
	for name, err := range map[string]error{
		"reading":    readErr,
		"position":   Write(io.Discard, Pattern{Board: deepest.Board.Translate(image.Pt(-2, 0))}, Macrocell),
		"generation": Write(io.Discard, Pattern{Generation: new(big.Int).Lsh(big.NewInt(1), limit.MaxLevel)}, Macrocell),
	} {
		if !errors.Is(err, limit.ErrDepth) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestMemoryLimitCoversEveryFormat(t *testing.T) {
	const small = 100 << 10
	p := Pattern{Board: soup(1, 1024, 512, 0)}
	for _, c := range writable() {
		var out bytes.Buffer
		if err := (Writer{MemoryLimit: small}).Write(&out, p, c.format); !errors.Is(err, limit.ErrMemory) || out.Len() > 0 {
			t.Errorf("writing %s: %d bytes, %v", c.format, out.Len(), err)
		}
		if _, err := (Reader{MemoryLimit: small}).Read(strings.NewReader(mustWrite(t, p, c.format))); !errors.Is(err, limit.ErrMemory) {
			t.Errorf("reading %s: %v", c.format, err)
		}
	}
	row := quad.NewLeaf(quad.Plane{1})
	for range 22 {
		row = quad.NewNode(row, row, nil, nil)
	}
	p.Board = gameoflife.Board(quad.NewTree(row, new(big.Int), new(big.Int)))
	for _, c := range writable() {
		if err := (Writer{MemoryLimit: small}).Write(io.Discard, p, c.format); errors.Is(err, limit.ErrMemory) == (c.format == Macrocell) {
			t.Errorf("a long row as %s: %v", c.format, err)
		}
	}
}

// throughGolly returns what bgolly saves, under the given name, of a file that it has loaded.
func throughGolly(t *testing.T, algorithm, text, name string) Pattern {
	t.Helper()
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skip("needs bgolly, from Debian's golly package")
	}
	in, out := filepath.Join(t.TempDir(), "in"), filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(in, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if log, err := exec.CommandContext(t.Context(), "bgolly", "-a", algorithm, "-m", "0", "-o", out, in).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, log)
	}
	saved, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	return mustRead(t, string(saved))
}

func TestGollyAgreesOnMacrocell(t *testing.T) {
	p := Pattern{Board: soup(7, 200, 90, 1).Translate(image.Pt(-9, 40)), Generation: big.NewInt(77), Name: "soup", Author: "chance"}
	// RLE fixes the position independently of how macrocell is read and written here.
	for _, f := range []Format{RLE, Macrocell} {
		if got := throughGolly(t, "HashLife", mustWrite(t, p, f), "out.mc"); !got.Board.Equal(p.Board) || generationOf(got).Int64() != 77 {
			t.Errorf("from %s: generation %v, %v", f, got.Generation, got.Board)
		}
	}
	const states = "#CXRLE Pos=-2,5\nx = 3, y = 2, rule = 345/2/4\nA.B$.C!\n"
	p = Pattern{Rule: "345/2/4", Board: board().With(maps.All(map[image.Point]gameoflife.Cell{{-2, 5}: 1, {0, 5}: 2, {-1, 6}: 3}))}
	for _, text := range []string{states, mustWrite(t, p, Macrocell)} {
		if got := throughGolly(t, "Generations", text, "out.mc"); !got.Board.Equal(p.Board) {
			t.Errorf("from\n%sgot\n%v", text, got.Board)
		}
	}
}

func TestGollysMacrocellFilesSurvive(t *testing.T) {
	names, err := filepath.Glob(lifetest.Golly(t, "Patterns/HashLife/*.mc*"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no files: %v", err)
	}
	if testing.Short() {
		names = names[:min(len(names), 3)]
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		p := mustRead(t, string(text))
		if again := mustRead(t, mustWrite(t, p, Macrocell)); p.Board.Population().Sign() == 0 || !again.Board.Equal(p.Board) {
			t.Errorf("%s: read %v, then %v", name, p.Board, again.Board)
		}
	}
}

func FuzzMacrocell(f *testing.F) { fuzzReader(f, Macrocell) }

func BenchmarkReadSharedMacrocell(b *testing.B) {
	packed, err := os.ReadFile(lifetest.Golly(b, "Patterns/HashLife/demonoid-c512-hashlife-friendly.mc.gz"))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := Read(bytes.NewReader(packed)); err != nil {
			b.Fatal(err)
		}
	}
}
