package kernel

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
)

// A few states at a time meet in ways that all together seldom do, and call for the simpler plans.
func TestMarksInAnyMixOfStates(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		r := lifetest.MustMarks(lifetest.MarksSpelling().Draw(t, "rule"))
		chance := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "cells"), 0))
		for _, l := range levels() {
			states := []int{2, 3, 4, 5, 6, 7, 8, r.States(), r.States(), r.States(), r.States()}[chance.IntN(11)]
			checkSquares(t, l, r, chance, func() (s square) {
				var mix [4]uint8
				for i := range Size * Size {
					if i%(Size*8) == 0 {
						for j := 1; j < len(mix); j++ {
							mix[j] = uint8(chance.IntN(min(states, r.States())))
						}
					}
					s[i/Size][i%Size] = mix[chance.IntN(1+chance.IntN(len(mix)))]
				}
				return s
			})
		}
	})
}
