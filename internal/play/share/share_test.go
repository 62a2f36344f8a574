package share

import (
	"errors"
	"image"
	"io"
	"math"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

var glider = gameoflife.NewBoard(image.Pt(1, 0), image.Pt(2, 1), image.Pt(0, 2), image.Pt(1, 2), image.Pt(2, 2))

func read(text string) (pattern.Pattern, error) {
	return pattern.Reader{InputLimit: 1 << 20, MemoryLimit: 16 << 20}.Read(Unpack(strings.NewReader(text)))
}

func pack(p pattern.Pattern, format pattern.Format, most int) (string, error) {
	return Pack(func(w io.Writer) error { return pattern.Writer{}.Write(w, p, format) }, most)
}

// These are links that people may hold. They must open for ever.
var stored = []string{
	"Ym8kMmJvJDNvIQ",
	"H4sIAAAAAAAAA6tQsFUw1lGohFBFpTmpQJaTsX6wkTFXUr6KERAb5ytyAQAnjnP7JwAAAA",
}

func TestStoredLinksOpen(t *testing.T) {
	for _, text := range stored {
		if p, err := read(text); err != nil || !p.Board.Equal(glider) {
			t.Errorf("%s: %v\n%v", text, err, p.Board)
		}
	}
}

func TestALinkThatIsCutShortNeverGivesOtherCells(t *testing.T) {
	soup, _ := pattern.Random(30, 30, 0.5, 1)
	for _, format := range []pattern.Format{pattern.RLE, pattern.Macrocell} {
		text, err := pack(pattern.Pattern{Board: soup}, format, math.MaxInt)
		if err != nil {
			t.Fatal(err)
		}
		for length := range len(text) {
			if p, err := read(text[:length]); err == nil && !p.Board.Equal(soup) {
				t.Errorf("%s cut to %d of %d characters gives\n%v", format, length, len(text), p.Board)
			}
		}
		if _, err := pack(pattern.Pattern{Board: soup}, format, len(text)); err != nil {
			t.Errorf("%s does not fit its own length: %v", format, err)
		}
		if _, err := pack(pattern.Pattern{Board: soup}, format, len(text)-1); !errors.Is(err, ErrTooLong) {
			t.Errorf("%s in too few characters: %v", format, err)
		}
	}
}

// Whatever the name and comment, the text is harmless, and the game comes back.
func FuzzPack(f *testing.F) {
	f.Add("</script><!--", "a\u2028b\xed\xa0\x80\xff", int32(-7), uint64(9))
	f.Add("x\n3o!", "\r#R B2/S\n#G 5", int32(1<<30), uint64(0))
	harmless := regexp.MustCompile(`^[\w-]+$`)
	f.Fuzz(func(t *testing.T, name, comment string, x int32, generation uint64) {
		want := pattern.Pattern{
			Board: glider.Translate(image.Pt(int(x), 3)), Rule: "B36/S23", Generation: new(big.Int).SetUint64(generation),
			Name: name, Comments: []string{comment},
		}
		for _, format := range []pattern.Format{pattern.RLE, pattern.Macrocell} {
			text, err := pack(want, format, math.MaxInt)
			if err != nil || !harmless.MatchString(text) {
				t.Fatalf("%s: %q, %v", format, text, err)
			}
			got, err := read(text)
			if got.Generation == nil {
				got.Generation = new(big.Int)
			}
			if err != nil || !got.Board.Equal(want.Board) || got.Rule != want.Rule || got.Generation.Cmp(want.Generation) != 0 {
				t.Fatalf("%s: got %+v, %v", format, got, err)
			}
		}
	})
}

// Whatever opens can be packed again, with the same cells.
func FuzzUnpack(f *testing.F) {
	for _, text := range stored {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, err := read(text)
		if err != nil {
			return
		}
		if text, err = pack(first, pattern.Macrocell, math.MaxInt); err != nil {
			t.Fatal(err)
		}
		if again, err := read(text); err != nil || !again.Board.Equal(first.Board) {
			t.Fatalf("%v: got\n%vwant\n%v", err, again.Board, first.Board)
		}
	})
}
