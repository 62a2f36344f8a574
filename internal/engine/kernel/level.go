package kernel

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// level is the set of routines for one kind of vector unit.
// Wherever a routine takes an edge, it works on rows edge to Size-1-edge.
type level struct {
	name  string
	lanes int

	// interleave copies the first used windows into a block, and separate
	// copies them back. Their edge is a multiple of 4.
	interleave func(block []uint64, windows []Window, used, edge int)
	separate   func(windows []Window, block []uint64, used, edge int)
	// conway makes a generation, in place, for each edge from first to last.
	conway func(block []uint64, first, last int)
	// tally does the same for a circuit.Tally, whose IfLive and Always come without their bit 0.
	tally func(block []uint64, first, last, shape, ifLive, always, crowded int)
	// count fills the blocks of the Live planes, with a row more each way, and those of the Count planes after them.
	count func(planes, block []uint64, edge int)
	// interpret runs the code on the first rows, a multiple of stripStep, a strip at a time.
	interpret func(space []uint64, code []instruction, rows int)
	stripStep int

	// avx2 selects the assembly for moving cells in and out of windows.
	avx2 bool
}

// levelNames are the values of LIFE_CPU, from the narrowest vectors to the widest.
var levelNames = []string{"portable", "neon", "avx2", "avx512"}

// Levels returns the names of the levels that this build can run on this CPU.
func Levels() (names []string) {
	for _, l := range levels() {
		names = append(names, l.name)
	}
	return names
}

// UsesAVX2 reports whether the CPU has AVX2, and LIFE_CPU allows it.
func UsesAVX2() bool {
	l, err := chooseLevel()
	return err == nil && l.avx2
}

// CheckLevel returns an error if LIFE_CPU names no level.
func CheckLevel() error {
	_, err := chooseLevel()
	return err
}

func levels() []*level { return append([]*level{&portable}, vectorLevels()...) }

func chooseLevel() (*level, error) {
	highest := len(levelNames)
	if name := os.Getenv("LIFE_CPU"); name != "" {
		if highest = slices.Index(levelNames, strings.ToLower(name)); highest < 0 {
			return nil, fmt.Errorf("LIFE_CPU is %q, but must be unset or one of %s", name, strings.Join(levelNames, ", "))
		}
	}
	var best *level
	for _, l := range levels() {
		if slices.Index(levelNames, l.name) <= highest {
			best = l
		}
	}
	return best, nil
}
