package runs

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAppend(t *testing.T) {
	row := []uint64{1, 0, 0}
	read, end := Append(row, 2, []byte("$2ob\n3o9bo40b10ob2$o"))
	if want := []uint64{0xFC00_0000_0002_00ED, 0xF, 0}; read != 16 || end != 69 || !slices.Equal(row, want) {
		t.Errorf("got %d bytes, %d cells, %x; want 16, 69, %x", read, end, row, want)
	}
}

func TestEveryWayMatchesOneItemAtATime(t *testing.T) {
	pairsOnce.Do(fillPairs)
	none := func(_ []uint64, x uint, _ []byte, _ int) (int, uint) { return 0, x }
	chance := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := []byte{"bo$\n ."[chance.IntN(6)]}
		for range chance.IntN(200) {
			switch roll := chance.IntN(200); {
			case roll == 0:
				text = append(text, byte(chance.IntN(256)))
			case roll < 4:
				text = append(text, byte('0'+chance.IntN(10)))
			case roll < 10:
				text = append(text, '\n')
			case roll < 100:
				text = append(text, byte('1'+chance.IntN(9)))
				fallthrough
			default:
				text = append(text, "bo"[chance.IntN(2)])
			}
		}
		start, x := make([]uint64, 2+chance.IntN(16)), chance.UintN(64)
		start[0] = chance.Uint64() & (1<<x - 1)
		want := slices.Clone(start)
		wantRead, wantEnd := appendWith(none, want, x, text)
		for _, usual := range []usualReader{lookUp, appendVectors} {
			got := slices.Clone(start)
			if read, end := appendWith(usual, got, x, text); read != wantRead || end != wantEnd || !slices.Equal(got, want) {
				t.Fatalf("%q: got %d, %d, %x; want %d, %d, %x", text, read, end, got, wantRead, wantEnd, want)
			}
		}
	}
}

func TestBeforeSign(t *testing.T) {
	for c := range 256 {
		for _, at := range []int{0, 31, 32, 63, 64, 255, 256, 959, 960, 999} {
			text := bytes.Repeat([]byte("2ob$\n"), 200)
			text[at] = byte(c)
			want := len(text)
			if strings.IndexByte(signs, byte(c)) >= 0 {
				want = at
			}
			if got, plain := BeforeSign(text), searchSigns(text); got != want || plain != want {
				t.Fatalf("%q at %d: got %d, and %d without vectors; want %d", byte(c), at, got, plain, want)
			}
		}
	}
}
