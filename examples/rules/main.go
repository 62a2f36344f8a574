// Rules writes out Conway's four rules, and plays a blinker by them.
package main

import (
	"context"
	"fmt"
	"image"
	"log"
	"math/big"

	"github.com/gameoflife/gameoflife"
)

func conway(cell gameoflife.Cell, neighbours [8]gameoflife.Cell) gameoflife.Cell {
	live := 0
	for _, neighbour := range neighbours {
		if neighbour == gameoflife.Live {
			live++
		}
	}
	switch {
	case cell == gameoflife.Live && live < 2:
		return gameoflife.Dead // of loneliness
	case cell == gameoflife.Live && live > 3:
		return gameoflife.Dead // of overcrowding
	case cell == gameoflife.Live:
		return gameoflife.Live // with two or three, it lives on
	case live == 3:
		return gameoflife.Live // it comes to life
	}
	return gameoflife.Dead
}

func main() {
	rules := gameoflife.NewRules(conway)
	fmt.Println("These rules are", rules)

	blinker := gameoflife.NewBoard(image.Pt(0, 0), image.Pt(1, 0), image.Pt(2, 0))
	player := gameoflife.Player{Seed: blinker, Options: gameoflife.Options{Rules: rules}}
	err := player.Play(context.Background(), func(generation *big.Int, b gameoflife.Board) bool {
		fmt.Printf("Generation %v:\n%v", generation, b)
		return generation.Int64() < 2
	})
	if err != nil {
		log.Fatal(err)
	}
}
