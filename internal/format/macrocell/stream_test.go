package macrocell

import (
	"bytes"
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

const plenty = 1 << 30

func soup(random *rand.Rand, level, depth int) *quad.Node {
	if level > quad.LeafLevel {
		return quad.NewNode(soup(random, level-1, depth), soup(random, level-1, depth), soup(random, level-1, depth), soup(random, level-1, depth))
	}
	planes := make([]quad.Plane, depth)
	for p := range planes {
		for y := range planes[p] {
			planes[p][y] = random.Uint32()
		}
	}
	return quad.NewLeaf(planes...)
}

func textOf(t *testing.T, encode func(quad.Tree, bool, int64) (Nodes, error), tree quad.Tree, memory int64) []byte {
	t.Helper()
	text := bytes.NewBufferString(Mark + "\n")
	nodes, err := encode(tree, false, memory)
	if err == nil {
		err = nodes.Write(text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

func TestWhatFitsIsWrittenAndReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	repeated := soup(random, 10, 1)
	for range 40 {
		repeated = quad.NewNode(repeated, repeated, repeated, repeated)
	}
	for name, tt := range map[string]struct {
		root    *quad.Node
		percent int64 // of the tree's own memory
	}{
		"two states": {soup(random, 11, 1), 130},
		"4 states":   {soup(random, 10, 2), 160},
		"256 states": {soup(random, 9, 8), 180},
		"repeated":   {repeated, 280},
	} {
		t.Run(name, func(t *testing.T) {
			tree := quad.NewTree(tt.root, big.NewInt(-77), big.NewInt(13))
			memory := tree.Bytes() * tt.percent / 100
			want := textOf(t, Encode, tree, plenty)
			if !bytes.Equal(textOf(t, Fit, tree, plenty), want) {
				t.Error("with plenty of memory, the text is not canonical")
			}
			if _, err := Encode(tree, false, memory); !errors.Is(err, limit.ErrMemory) {
				t.Fatalf("the limit is not tight: %v", err)
			}
			back, err := Decode(textOf(t, Fit, tree, memory), memory)
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(textOf(t, Encode, back, plenty), want) {
				t.Error("the cells have changed")
			}
			if _, err := Fit(tree, false, tree.Bytes()); !errors.Is(err, limit.ErrMemory) {
				t.Errorf("with no room, got %v", err)
			}
		})
	}
}

func TestAForgottenSquareIsNeverGuessed(t *testing.T) {
	filler := func(lines int) string { return string(bytes.Repeat([]byte("*$\n"), lines)) }
	for _, text := range []string{
		filler(20000) + "4 300 0 0 0\n",
		filler(4000) + "4 300 0 0 0\n" + filler(2000) + "5 4001 0 0 0\n",
	} {
		file := []byte(Mark + "\n" + text)
		if _, err := Decode(file, plenty); err != nil {
			t.Error(err)
		}
		if _, err := Decode(file, 110_000); !errors.Is(err, limit.ErrMemory) {
			t.Errorf("got %v", err)
		}
	}
}
