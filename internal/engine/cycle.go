package engine

import "math/big"

// cycling runs an engine on a bounded grid, where HashLife cannot help but every
// pattern must come round again. It finds a repeat by Brent's method, comparing
// cells, and then skips all the whole laps that are left.
type cycling struct{ Engine }

const (
	// cycleStride is the ticks between looks: enough for a look to cost little, and even, as alternating rules need.
	cycleStride = 1024
	// longRun is the ticks below which looking is not worth while.
	longRun = 64 * cycleStride
)

func (c cycling) Advance(left *big.Int, proceed func() bool) error {
	if left.Cmp(big.NewInt(longRun)) < 0 {
		return c.Engine.Advance(left, proceed)
	}
	mark, lap, longestLap := c.Tree(), int64(0), int64(cycleStride)
	for left.Cmp(big.NewInt(cycleStride)) >= 0 {
		if done, err := c.stride(left, proceed); !done {
			return err
		}
		lap += cycleStride
		if now := c.Tree(); now.Equal(mark) {
			left.Mod(left, big.NewInt(lap))
			break
		} else if lap == longestLap {
			mark, lap, longestLap = now, 0, 2*longestLap
		}
	}
	return c.Engine.Advance(left, proceed)
}

// stride reports whether it made all its ticks.
func (c cycling) stride(left *big.Int, proceed func() bool) (bool, error) {
	part := big.NewInt(cycleStride)
	rest := new(big.Int).Sub(left, part)
	err := c.Engine.Advance(part, func() bool {
		left.Add(rest, part) // proceed may report it
		return proceed == nil || proceed()
	})
	left.Add(rest, part)
	return err == nil && part.Sign() == 0, err
}
