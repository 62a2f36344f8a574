package cli

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/pattern"
)

const (
	randomPrefix   = "random:"
	defaultDensity = 0.5
	defaultSeed    = 1
)

// soup is a rectangle of random cells.
type soup struct {
	width, height int64
	density       float64
	seed          uint64
}

// parseSoupSize reads the WxH of random:WxH.
func parseSoupSize(size string) (width, height int64, err error) {
	w, h, _ := strings.Cut(strings.ReplaceAll(size, "×", "x"), "x")
	var sides [2]int64
	for i, text := range []string{w, h} {
		side, err := amount.ParseCount(text)
		if err != nil || side.Sign() == 0 || side.BitLen() > 31 {
			return 0, 0, errors.New("write a soup's width and height, each from 1 to 2^31-1, as in random:64x64")
		}
		sides[i] = side.Int64()
	}
	return sides[0], sides[1], nil
}

func parseDensity(s string) (*float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(s), "%")
	number = strings.Replace(strings.TrimSpace(number), ",", ".", 1)
	if percent {
		number += "e-2" // rounds just as the same fraction does
	}
	density, err := strconv.ParseFloat(number, 64)
	if err != nil || math.IsNaN(density) || density < 0 || density > 1 {
		return nil, errors.New("write a fraction from 0 to 1, such as 0.3, or a percentage, such as 30%")
	}
	return &density, nil
}

func parseRandomSeed(s string) (*uint64, error) {
	n, err := amount.ParseCount(s)
	if err != nil || !n.IsUint64() {
		return nil, errors.New("write a whole number from 0 to 2^64-1")
	}
	return new(n.Uint64()), nil
}

// pattern makes the soup, with its top left cell at (0, 0).
func (s soup) pattern(memoryLimit int64) (pattern.Pattern, error) {
	tree, err := random.Tree(s.width, s.height, s.density, s.seed, memoryLimit)
	if err != nil {
		return pattern.Pattern{}, err
	}
	return pattern.Pattern{
		Board:  gameoflife.Board(tree),
		Frame:  image.Rect(0, 0, int(s.width), int(s.height)),
		Name:   fmt.Sprintf("%s%dx%d --density %v --seed %d", randomPrefix, s.width, s.height, s.density, s.seed),
		Format: pattern.RLE,
	}, nil
}
