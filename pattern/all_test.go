package pattern

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/internal/lifetest"
)

// outline gives each pattern's population and name, or the line of its fault.
func outline(reader Reader, r io.Reader) string {
	var parts []string
	for p, err := range reader.All(r) {
		if fault, ok := errors.AsType[*SyntaxError](err); ok {
			parts = append(parts, fmt.Sprint("line", fault.Line))
		} else if err != nil {
			parts = append(parts, "error")
		} else {
			parts = append(parts, p.Board.Population().String()+p.Name)
		}
	}
	return strings.Join(parts, " ")
}

func streams() map[string]string {
	const macrocell = "[M2]\n**$**$\n4 1 0 0 0\n"
	return map[string]string{
		"": "", "\n \n": "",
		"#N a\n" + gliderRLE + "#N b\n" + gliderRLE:                     "5a 5b",
		gliderRLE + "\nNext, a blinker!\n-----\n3o!\nThat is all.\n":    "5 3",
		"3o!\n2o$\n2o!\no! 2o!":                                         "3 4 1 2",
		"3o!#N b\n" + header + "2o!" + header + "o!":                    "3 2b 1",
		header + "3o\n#N b\n" + header + "2o\n#C wow!\no\n" + macrocell: "3 3b 4",
		"```\n" + header + "3o\n```\nand\n```\n2o!\n```\n":              "3 2",
		gliderRLE + "x = three\no!\n" + gliderRLE:                       "5 line3 5",
		gliderRLE + header + "o?$\n3o!\n" + gliderRLE:                   "5 line4 5",
		gliderRLE + header + "2C!\n" + gliderRLE:                        "5 line4 5",
		gliderRLE + header + "o$2\n" + gliderRLE:                        "5 line5 5",
		"3o!\n2o?$o!\n2o!\n":                                            "3 line2 2",
		"xq4_153\n#N b\nxs4_33\n\nxp2_7":                                "5 4b 3",
		"xq4_1?3\nxs4_33\nov_p2\nnonsense\nxs4_33 block\nxp2_7\n":       "line1 4 line3 line4 line5 3",
		macrocell + macrocell + "\nAnd again\n" + macrocell:             "4 4 4",
		macrocell + "[M2]\n4 9 0 0 0\n5 1 0 0 0\n" + macrocell:          "4 line5 4",
		"[M2]\n#N a\n[M2]\n#N b\n":                                      "0a 0b",
		"#Life 1.06\n0 0\n#Life 1.06\n1\n#Life 1.05\n#P 0 0\n**\n":      "1 line4 2",
		"!Name: a\nO\n\nO\n!Name: b\n3O\n!c\nOO\n":                      "2a 3b 2",
		"X X\nX X\n\nX ?\nX X\n\nX -\n":                                 "4 line4 1",
		"First\nX X\nX X\n\nSecond\nX -\nX X\n\nThe end\n":              "4 3",
		".O.\n\nO.O\nOOO\n":                                             "6",
		"3o!\n1)\n" + macrocell + "xp2_7\n!Name: c\nOO\n#N d\n" + gliderRLE + "#MCell\n#L A\n#Life 1.06\n0 0\n\nx,y\n1,1\n2,2\n\nX -\nX X\n": "3 4 3 2c 5d 1 1 2 3",
	}
}

func TestAllPartsStreams(t *testing.T) {
	for text, want := range streams() {
		for name, r := range map[string]io.Reader{
			"file":   strings.NewReader(text),
			"pipe":   iotest.OneByteReader(strings.NewReader(text)),
			"CRLF":   iotest.OneByteReader(strings.NewReader(strings.ReplaceAll(text, "\n", "\r\n"))),
			"gzip":   strings.NewReader(gzipped(text)),
			"UTF-16": strings.NewReader(inUTF16("\uFEFF"+text, false)),
		} {
			if got := outline(Reader{}, r); got != want {
				t.Errorf("%s %q: got %q, want %q", name, text, got, want)
			}
		}
	}
}

func samePattern(a, b Pattern) bool {
	equal := a.Board.Equal(b.Board)
	a.Board, b.Board = gameoflife.Board{}, gameoflife.Board{}
	return equal && reflect.DeepEqual(a, b)
}

// checkAgainstRead fails if Read finds one pattern in text, and All gives anything else.
func checkAgainstRead(t *testing.T, reader Reader, text string) (compared bool) {
	t.Helper()
	want, err := reader.Read(strings.NewReader(text))
	if err != nil || slices.Contains(want.Notices, format.MorePatterns) || slices.Contains(want.Notices, format.MaybeMorePatterns) {
		return false
	}
	count := 0
	for got, err := range reader.All(strings.NewReader(text)) {
		if count++; err != nil || count > 1 || !samePattern(got, want) {
			t.Fatalf("%.200q: pattern %d is %+v, %v; want only %+v", text, count, got, err, want)
		}
	}
	return count == 1
}

func TestAllGivesWhatReadGivesOfOnePattern(t *testing.T) {
	for _, texts := range gliders() {
		for _, text := range texts {
			if !checkAgainstRead(t, Reader{}, text) && !strings.HasPrefix(text, "x y\n") {
				t.Errorf("%q is not one pattern", text)
			}
		}
	}
	err := filepath.WalkDir(lifetest.Golly(t, "Patterns"), func(name string, entry fs.DirEntry, err error) error {
		if _, isPattern := FormatForFile(name); err != nil || entry.IsDir() || !isPattern {
			return err
		}
		text, err := os.ReadFile(name)
		if err != nil || testing.Short() && len(text) > 10<<10 {
			return err
		}
		hasTwo := entry.Name() == "line-puffer-unstable.rle"
		if _, err := Read(bytes.NewReader(text)); err == nil && checkAgainstRead(t, Reader{}, string(text)) == hasTwo {
			t.Errorf("%s has the wrong number of patterns", name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAllReadsWhatIsWritten(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom(writable()).Draw(t, "codec").format
		side := rapid.SampledFrom([]int{2, 5, 5, 40, 400}).Draw(t, "side")
		var texts []string
		for range rapid.IntRange(2, 4).Draw(t, "count") {
			density := rapid.SampledFrom([]float64{0, 0.1, 0.5, 1}).Draw(t, "density")
			cells, _ := Random(side, side, density, rapid.Uint64().Draw(t, "seed"))
			var text strings.Builder
			if err := Write(&text, Pattern{Board: cells, Name: "a", Frame: image.Rect(0, 0, side, side)}, f); err != nil {
				t.Fatal(err)
			}
			texts = append(texts, text.String())
		}
		for got, err := range (Reader{}).All(strings.NewReader(strings.Join(texts, "\n"))) {
			if len(texts) == 0 {
				t.Fatal("too many patterns")
			}
			want, _ := Read(strings.NewReader(texts[0]))
			if err != nil || !samePattern(got, want) {
				t.Fatalf("%.200q: got %+v, %v", texts[0], got, err)
			}
			texts = texts[1:]
		}
		if len(texts) > 0 {
			t.Fatalf("%d patterns are missing", len(texts))
		}
	})
}

func TestReadNoticesMorePatterns(t *testing.T) {
	for text, want := range map[string]string{
		gliderRLE + "#N b\n#C c\n" + gliderRLE:   format.MorePatterns,
		"xq4_456\nxs4_33\n":                      format.MorePatterns,
		"!Name: a\n.O\n..O\nOOO\n!Name: b\nO\n":  format.MorePatterns,
		"x,y\n1,0\n2,1\n\nx,y\n0,2\n1,2\n2,2\n":  format.MaybeMorePatterns,
		"0,1,0,0\n0,0,1,0\n\n1,1,1,0\n0,0,0,0\n": format.MaybeMorePatterns,
	} {
		if p := mustRead(t, text); !p.Board.Equal(glider()) || len(p.Comments) > 0 || !slices.Equal(p.Notices, []string{want}) {
			t.Errorf("%q: got %+v", text, p)
		}
	}
}

func TestPositionBelowAPostscriptCounts(t *testing.T) {
	var last Pattern
	for p, err := range (Reader{}).All(strings.NewReader("o!\n#C after\n#CXRLE Pos=4,5\no!")) {
		if err != nil {
			t.Fatal(err)
		}
		last = p
	}
	if !last.Board.Equal(board(4, 5)) {
		t.Errorf("got %v", last.Frame)
	}
}

// stalled fails the test if it is read, where a pipe would wait.
type stalled struct{ t *testing.T }

func (s stalled) Read([]byte) (int, error) {
	s.t.Error("a pattern that had arrived was kept waiting")
	return 0, io.EOF
}

func TestAllDoesNotWait(t *testing.T) {
	for _, text := range []string{gliderRLE, gliderRLE + "#N next\n", "xq4_456\r\n"} {
		var flushed strings.Builder
		w := gzip.NewWriter(&flushed)
		_, _ = io.WriteString(w, text) // a strings.Builder cannot fail
		_ = w.Flush()
		for _, saved := range []string{text, gzipped(text), flushed.String(), inUTF16(text, true)} {
			for p, err := range (Reader{}).All(io.MultiReader(strings.NewReader(saved), stalled{t})) {
				if err != nil || !p.Board.Equal(glider()) {
					t.Errorf("%q: got %v\n%v", saved, err, p.Board)
				}
				break
			}
		}
	}
}

func TestLimitsApplyToEachPattern(t *testing.T) {
	many := strings.Repeat(gliderRLE, 5000)
	for _, c := range []struct {
		reader Reader
		large  string
	}{
		{Reader{InputLimit: int64(len(gliderRLE))}, header + strings.Repeat("ob", 1<<18) + "!\n"},
		{Reader{MemoryLimit: 1 << 16}, header + "99999999o!\n"},
		{Reader{MemoryLimit: 1 << 16}, "#Life 1.06\n" + strings.Repeat("1", 1<<19) + "\n"},
	} {
		want := strings.Repeat("5 ", 5000) + "error" + strings.Repeat(" 5", 5000)
		if got := outline(c.reader, strings.NewReader(many+c.large+many)); got != want {
			t.Errorf("%+v: got %d answers, %d of them errors", c.reader, len(strings.Fields(got)), strings.Count(got, "error"))
		}
	}
}

func TestFailureOfTheStreamComesLast(t *testing.T) {
	for text, want := range map[string]string{"": "error", gliderRLE: "5 error", gliderRLE + header + "o": "5 error", "X X\n": "error"} {
		if got := outline(Reader{}, io.MultiReader(strings.NewReader(text), iotest.ErrReader(os.ErrClosed))); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzAll(f *testing.F) {
	for text := range streams() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		defer time.AfterFunc(fuzzPatience, func() { panic(fmt.Sprintf("reading %q hangs", text)) }).Stop()
		if strings.HasPrefix(text, gzipMark) {
			t.Skip("it may unpack to any size")
		}
		reader := Reader{InputLimit: fuzzMemory, MemoryLimit: fuzzMemory}
		checkAgainstRead(t, reader, text)
		whole := outline(reader, io.MultiReader(strings.NewReader(text)))
		if bytewise := outline(reader, iotest.OneByteReader(strings.NewReader(text))); bytewise != whole {
			t.Fatalf("got %q at once, but %q a byte at a time", whole, bytewise)
		}
	})
}

func BenchmarkAll(b *testing.B) {
	const count = 100_000
	for f, text := range map[Format]string{RLE: gliderRLE, Apgcode: "xq4_153\n", Grid: "- X -\n- - X\nX X X\n\n", Macrocell: "[M2]\n**$**$\n4 1 0 0 0\n"} {
		b.Run(string(f), func(b *testing.B) {
			stream := strings.Repeat(text, count)
			b.ReportAllocs()
			for b.Loop() {
				for _, err := range (Reader{}).All(strings.NewReader(stream)) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
