// Collisions lists what two gliders can make. It tries every lane and timing,
// head on and from the side, and prints each distinct set of objects that is left.
package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/object"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	evolve := func(b gameoflife.Board, ticks int64) gameoflife.Board {
		return must(gameoflife.Evolve(ctx, b, ticks, nil))
	}
	// This glider flies down and to the right, and reaches (0, 0) after some 80 ticks.
	first := gameoflife.NewBoard(image.Pt(1, 0), image.Pt(2, 1), image.Pt(0, 2), image.Pt(1, 2), image.Pt(2, 2)).Translate(image.Pt(-20, -20))
	outcomes := map[string]bool{}
	for _, turns := range []int{1, 2} { // from the side, and head on
		for lane := -24; lane <= 24; lane++ {
			for timing := range 8 { // four phases, in two columns
				second := evolve(first, int64(timing%4)).Rotate(turns).Translate(image.Pt(timing/4, lane))
				seed := first.Overlay(second)
				if evolve(seed, 160).Equal(evolve(first, 160).Overlay(evolve(second, 160))) {
					continue // they missed
				}
				var objects []string
				for _, o := range must(object.Census(ctx, seed, nil)).Objects {
					objects = append(objects, fmt.Sprint(o.Count, " ", o.Name))
				}
				outcomes[cmp.Or(strings.Join(objects, ", "), "nothing")] = true
			}
		}
	}
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		fmt.Println(outcome)
	}
}
