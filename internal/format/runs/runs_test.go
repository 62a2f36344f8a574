package runs

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	batch := make([]uint64, 3)
	n := Decode(batch, []byte("$2ob\n3o9b"+"ob2ob2o2"+"bo12bobo"))
	if want := []uint64{0b111011<<8 | 15, 0b1101101<<8 | 7}; !slices.Equal(batch[:n], want) {
		t.Errorf("got %b, want %b", batch[:n], want)
	}
}

func TestVectorsMatchTheTable(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		got, want := make([]uint64, chance.IntN(20)), make([]uint64, 20)
		var text []byte
		for len(text) <= len(got)*ChunkSize {
			switch roll := chance.IntN(100); {
			case roll == 0:
				text = append(text, byte(chance.IntN(256)))
			case roll < 5:
				text = append(text, '\n')
			case roll < 50:
				text = append(text, byte('1'+chance.IntN(9)))
				fallthrough
			default:
				text = append(text, "bo"[chance.IntN(2)])
			}
		}
		n := Decode(got, text)
		if want = want[:lookUp(want[:len(got)], text)]; !slices.Equal(got[:n], want) {
			t.Fatalf("%q: got %x, want %x", text, got[:n], want)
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
