//go:build !purego

package kernel

// Every arm64 CPU has NEON.
func vectorLevels() []*level { return []*level{&neon} }

var neon = level{
	name: "neon", lanes: 2,
	interleave: interleaveGo,
	separate:   separateGo,
	conway:     conwayNEON,
	tally:      tallyNEON,
	count:      countNEON,
	interpret:  interpretNEON,
	stripStep:  4,
}
