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
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

const (
	randomPrefix   = "random:"
	defaultDensity = 0.5
	defaultSeed    = 1
)

// soup is a rectangle of random cells. People record a soup by these four
// numbers, so how it is made, which docs/commands.md defines, must never change.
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
	const (
		side      = quad.LeafSize
		leafBytes = quad.PlaneBytes + 2*quad.NodeBytes + 24 // with its share of the inner nodes, and its quad.Placed
	)
	across, down := (s.width+side-1)/side, (s.height+side-1)/side
	if across*down > memoryLimit/leafBytes {
		return pattern.Pattern{}, limit.MemoryError("the soup", memoryLimit)
	}
	var batch quad.Batch
	leaves := make([]quad.Placed, 0, across*down)
	for y := int64(0); y < s.height; y += side {
		for x := int64(0); x < s.width; x += 2 * side {
			inside := ^uint64(0) >> max(2*side-(s.width-x), 0)
			var halves [2]quad.Plane
			for row := range min(side, s.height-y) {
				cells := s.cells(x, y+row) & inside
				halves[0][row], halves[1][row] = uint32(cells), uint32(cells>>side)
			}
			for i := range halves {
				if leaf := batch.NewLeaf(halves[i : i+1]...); leaf != nil {
					leaves = append(leaves, quad.Placed{X: x/side + int64(i), Y: y / side, Node: leaf})
				}
			}
		}
	}
	return pattern.Pattern{
		Board:  gameoflife.Board(quad.Assemble(leaves)),
		Frame:  image.Rect(0, 0, int(s.width), int(s.height)),
		Name:   fmt.Sprintf("%s%dx%d --density %v --seed %d", randomPrefix, s.width, s.height, s.density, s.seed),
		Format: pattern.RLE,
	}, nil
}

// cells returns the 64 cells from (x, y) rightward, where x is a multiple of 64.
//
// Each cell has a random binary fraction, and is live if that is below the density.
// One draw gives the next digit of all 64, and about eight draws decide them.
func (s soup) cells(x, y int64) (live uint64) {
	if s.density == 1 {
		return ^uint64(0)
	}
	state := splitMix(splitMix(s.seed) + uint64(y)<<32 + uint64(x/64))
	tied := ^uint64(0)
	for digits := uint64(s.density * (1 << 64)); digits != 0 && tied != 0; digits <<= 1 {
		draw, digit := splitMix(state), -(digits >> 63)
		live |= tied & digit &^ draw
		tied &^= digit ^ draw
		state += splitMixStep
	}
	return live
}

const splitMixStep = 0x9e3779b97f4a7c15

// splitMix returns the first output of the SplitMix64 generator that starts in the given state.
func splitMix(state uint64) uint64 {
	z := state + splitMixStep
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
