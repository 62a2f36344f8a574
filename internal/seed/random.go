package seed

import (
	"cmp"
	"errors"
	"image"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/pattern"
)

const (
	randomPrefix   = "random:"
	defaultDensity = 0.5
	defaultSeed    = 1
)

// IsRandom reports whether a word asks for a random soup.
func IsRandom(word string) bool { return hasPrefixFold(word, randomPrefix) && !isFile(word) }

// random makes the soup whose size is written WxH, with its top left cell at (0, 0).
func (l Loader) random(size string) (pattern.Pattern, error) {
	w, h, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(size), "×", "x"), "x")
	var sides [2]int64
	for i, text := range []string{w, h} {
		side, err := amount.ParseCount(text)
		if err != nil || side.Sign() == 0 || side.BitLen() > 31 {
			return pattern.Pattern{}, UsageError{errors.New("write a soup's width and height, each from 1 to 2^31-1, as in random:64x64")}
		}
		sides[i] = side.Int64()
	}
	density, number := *cmp.Or(l.Density, new(defaultDensity)), *cmp.Or(l.RandomSeed, new(uint64(defaultSeed)))
	tree, err := random.Tree(sides[0], sides[1], density, number, cmp.Or(l.Reader.MemoryLimit, limit.DefaultMemory()))
	return pattern.Pattern{
		Board:  gameoflife.Board(tree),
		Frame:  image.Rect(0, 0, int(sides[0]), int(sides[1])),
		Name:   random.Name(sides[0], sides[1], density, number),
		Format: pattern.RLE,
	}, err
}
