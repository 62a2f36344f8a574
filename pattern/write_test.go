package pattern

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"maps"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/quad"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func mustWrite(tb interface{ Fatal(args ...any) }, p Pattern, f Format) string {
	var out strings.Builder
	if err := Write(&out, p, f); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func writable() []codec {
	return slices.DeleteFunc(codecs(), func(c codec) bool { return c.write == nil })
}

// soup fills a rectangle at random; each round of thinning halves its density.
func soup(seed uint64, width, height, thinning int) gameoflife.Board {
	random := rand.New(rand.NewPCG(seed, 0))
	var cells quad.Builder
	for y := range height {
		for x := 0; x < width; x += 64 {
			word := random.Uint64() >> max(x+64-width, 0)
			for range thinning {
				word &= random.Uint64()
			}
			cells.OrRow(int64(x), int64(y), 0, word)
		}
	}
	return gameoflife.Board(cells.Tree())
}

func anyPattern(t *rapid.T) Pattern {
	size, offset := rapid.IntRange(0, 150), rapid.IntRange(-100, 100)
	b := soup(rapid.Uint64().Draw(t, "seed"), size.Draw(t, "width"), size.Draw(t, "height"), rapid.IntRange(0, 9).Draw(t, "thinning"))
	var bar []image.Point
	for x := range size.Draw(t, "bar") {
		bar = append(bar, image.Pt(x, 3))
	}
	words := rapid.StringMatching(`([!#$=a-zA-Z0-9é–]+( [!#$=a-z0-9]+)*)?`)
	return Pattern{
		Board:    b.Overlay(gameoflife.NewBoard(bar...)).Translate(image.Pt(offset.Draw(t, "x"), offset.Draw(t, "y"))),
		Name:     words.Draw(t, "name"),
		Author:   words.Draw(t, "author"),
		Comments: rapid.SliceOfN(words, 0, 3).Draw(t, "comments"),
	}
}

func sameRemarks(a, b Pattern) bool {
	return a.Name == b.Name && a.Author == b.Author && slices.Equal(a.Comments, b.Comments)
}

func TestRLERoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyPattern(t)
		far := new(big.Int).Lsh(big.NewInt(rapid.Int64Range(-2, 2).Draw(t, "far")), rapid.UintRange(0, 200).Draw(t, "shift"))
		p.Board = gameoflife.Board(quad.Tree(p.Board).Translate(far, far))
		p.Generation = new(big.Int).Abs(far)
		p.Rule = rapid.SampledFrom([]string{"B3/S23", "B36/S23", "Some Rule"}).Draw(t, "rule")
		text := mustWrite(t, p, RLE)
		got, err := Read(strings.NewReader(text))
		if err != nil || !got.Board.Equal(p.Board) || got.Rule != p.Rule || generationOf(got).Cmp(p.Generation) != 0 || !sameRemarks(got, p) {
			t.Fatalf("%v: %+v from\n%s", err, got, text)
		}
		for line := range strings.Lines(text) {
			if !strings.ContainsAny(line, "#=") && (len(line) > rleLineLength+1 || !strings.ContainsAny(line[len(line)-2:], "bo$!")) {
				t.Fatalf("badly wrapped: %q", line)
			}
		}
	})
}

func TestDrawingRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyPattern(t)
		corner := rapid.IntRange(-50, 50)
		p.Frame = image.Rect(corner.Draw(t, "x0"), corner.Draw(t, "y0"), corner.Draw(t, "x1"), corner.Draw(t, "y1"))
		bounds, _ := p.Board.Bounds()
		frame := bounds.Union(p.Frame)
		for _, f := range []Format{Grid, Cells, Matrix} {
			text := mustWrite(t, p, f)
			got, err := Read(strings.NewReader(text))
			if err != nil || !got.Board.Translate(frame.Min).Equal(p.Board) || !got.Frame.Add(frame.Min).Eq(frame) ||
				f == Cells && !sameRemarks(got, p) {
				t.Fatalf("%v: %+v from\n%s", err, got, text)
			}
		}
	})
}

func TestWideRowsRoundTrip(t *testing.T) {
	p := Pattern{Board: soup(1, bandCells+2*rowCells, 2, 0).Overlay(board(-7, 0))}
	for _, c := range writable() {
		got := mustRead(t, mustWrite(t, p, c.format)).Board
		if c.format == Grid || c.format == Cells || c.format == Matrix {
			got = got.Translate(image.Pt(-7, 0))
		}
		if !got.Equal(p.Board) {
			t.Errorf("%s: got %v", c.format, got)
		}
	}
}

func TestRLEText(t *testing.T) {
	for want, p := range map[string]Pattern{
		"x = 0, y = 0, rule = B3/S23\n!\n":         {},
		gliderRLE:                                  {Board: glider(), Rule: "b3/s32"},
		"#CXRLE Pos=0,0 Gen=4\n" + gliderRLE:       {Board: glider(), Generation: big.NewInt(4)},
		"#C a\n#C 3o!\n#C  [2J\n" + gliderRLE:      {Board: glider(), Comments: []string{"a\r3o!", "\x1b[2J"}},
		"x = 12, y = 4, rule = B3/S23\n11bo3$o!\n": {Board: board(11, 0, 0, 3)},
	} {
		if got := mustWrite(t, p, RLE); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWriteRefusesBeforeTheFirstByte(t *testing.T) {
	dense := quad.NewLeaf(quad.Plane{3, 3})
	for range 95 {
		dense = quad.NewNode(dense, dense, dense, dense)
	}
	distant := quad.Tree(glider()).Translate(new(big.Int).Lsh(big.NewInt(1), 70), new(big.Int))
	all := []Format{Grid, RLE, Cells, Life105, Life106, Matrix}
	for name, c := range map[string]struct {
		p       Pattern
		formats []Format
	}{
		"dense":      {Pattern{Board: gameoflife.Board(quad.NewTree(dense, new(big.Int), new(big.Int)))}, all},
		"wide":       {Pattern{Board: glider().Overlay(gameoflife.Board(distant))}, all},
		"states":     {Pattern{Board: glider().With(maps.All(map[image.Point]gameoflife.Cell{{}: 2}))}, all},
		"frame":      {Pattern{Frame: image.Rect(0, 0, 1e6, 1e6)}, []Format{Grid, Cells}},
		"rule":       {Pattern{Rule: "a\n3o!"}, []Format{RLE}},
		"generation": {Pattern{Generation: big.NewInt(-1)}, []Format{RLE}},
		"format":     {Pattern{}, []Format{"", "png", MCell, Apgcode}},
	} {
		for _, f := range c.formats {
			var out bytes.Buffer
			if err := Write(&out, c.p, f); err == nil || out.Len() > 0 {
				t.Errorf("%s as %s: wrote %d bytes, error %v", name, f, out.Len(), err)
			}
		}
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestWriteReportsAFailedWrite(t *testing.T) {
	for _, b := range []gameoflife.Board{glider(), soup(1, 500, 500, 0)} {
		for _, c := range writable() {
			if err := Write(brokenWriter{}, Pattern{Board: b}, c.format); !errors.Is(err, os.ErrClosed) {
				t.Errorf("%s: got %v", c.format, err)
			}
		}
	}
}

func TestGollyReadsWhatWeWrite(t *testing.T) {
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skip("needs bgolly, from Debian's golly package")
	}
	b := soup(7, 200, 90, 1)
	p := Pattern{Board: b.Translate(image.Pt(-9, 40)), Name: "soup", Comments: []string{strings.Repeat("3o$", 10000)}}
	for _, f := range []Format{RLE, Cells, Life105, Life106} {
		in, out := filepath.Join(t.TempDir(), "in"), filepath.Join(t.TempDir(), "out.rle")
		if err := os.WriteFile(in, []byte(mustWrite(t, p, f)), 0o600); err != nil {
			t.Fatal(err)
		}
		if log, err := exec.CommandContext(t.Context(), "bgolly", "-m", "0", "-o", out, in).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, log)
		}
		got, err := os.ReadFile(out)
		if want := mustWrite(t, Pattern{Board: b}, RLE); err != nil || string(got) != want {
			t.Errorf("%s: %v: bgolly wrote\n%.300s\nwant\n%.300s", f, err, got, want)
		}
	}
}

func TestFoundingScenarios(t *testing.T) {
	for name, want := range map[string]string{
		"block":   "X X\nX X\n",
		"boat":    "X X -\nX - X\n- X -\n",
		"blinker": "- - -\nX X X\n- - -\n",
		"toad":    "- - X -\nX - - X\nX - - X\n- X - -\n",
	} {
		text, err := os.ReadFile(filepath.Join("..", "examples", name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		p := mustRead(t, string(text))
		game, err := gameoflife.NewGame(p.Board, nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := game.Tick(); err != nil {
			t.Fatal(err)
		}
		p.Board = game.Board()
		if got := mustWrite(t, p, p.Format); got != want {
			t.Errorf("%s: got\n%swant\n%s", name, got, want)
		}
	}
}
