package gameoflife_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math/big"

	"github.com/gameoflife/gameoflife"
)

// Seed a game, tick it, and look at the result. The toad outgrows the two rows
// that it was given, and the board makes room.
func Example() {
	const o, X = gameoflife.Dead, gameoflife.Live
	toad, err := gameoflife.FromGrid([][]gameoflife.Cell{
		{o, X, X, X},
		{X, X, X, o},
	})
	if err != nil {
		log.Fatal(err)
	}
	game, err := gameoflife.NewGame(toad, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := game.Tick(); err != nil {
		log.Fatal(err)
	}
	fmt.Print(game.Board())
	// Output:
	// - - X -
	// X - - X
	// X - - X
	// - X - -
}

// A grid must be a filled rectangle.
func ExampleFromGrid() {
	const o, X = gameoflife.Dead, gameoflife.Live
	_, err := gameoflife.FromGrid([][]gameoflife.Cell{
		{X, X, o},
		{X, X},
	})
	fmt.Println(err)
	// Output:
	// the grid is not a filled rectangle: row 2 has width 2, but row 1 has width 3
}

// A board never changes; its methods return new boards.
func ExampleBoard_Overlay() {
	bar := gameoflife.NewBoard(image.Pt(-1, 0), image.Pt(0, 0), image.Pt(1, 0))
	fmt.Print(bar.Overlay(bar.Rotate(1)))
	fmt.Println("the bar still has", bar.Population(), "cells")
	// Output:
	// - X -
	// X X X
	// - X -
	// the bar still has 3 cells
}

// A glider moves one cell diagonally in four generations, and never meets an edge.
func ExampleGame_Advance() {
	glider := gameoflife.NewBoard(image.Pt(1, 0), image.Pt(2, 1), image.Pt(0, 2), image.Pt(1, 2), image.Pt(2, 2))
	game, err := gameoflife.NewGame(glider, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := game.Advance(context.Background(), 4000); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Board().Equal(glider.Translate(image.Pt(1000, 1000))))
	// Output:
	// true
}

// In Seeds, a cell is born with two live neighbours, and none survives.
func ExampleParseRules() {
	rules, err := gameoflife.ParseRules("Seeds")
	if err != nil {
		log.Fatal(err)
	}
	pair := gameoflife.NewBoard(image.Pt(0, 0), image.Pt(1, 0))
	game, err := gameoflife.NewGame(pair, &gameoflife.Options{Rules: rules})
	if err != nil {
		log.Fatal(err)
	}
	if err := game.Tick(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules)
	fmt.Print(game.Board())
	// Output:
	// B2/S
	// X X
	// - -
	// X X
}

// A player watches a blinker until it is back where it began.
func ExamplePlayer() {
	blinker := gameoflife.NewBoard(image.Pt(0, 1), image.Pt(1, 1), image.Pt(2, 1))
	player := gameoflife.Player{Seed: blinker}
	err := player.Play(context.Background(), func(generation *big.Int, b gameoflife.Board) bool {
		fmt.Printf("generation %v\n%v", generation, b)
		return generation.Sign() == 0 || !b.Equal(blinker)
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// generation 0
	// X X X
	// generation 1
	// X
	// X
	// X
	// generation 2
	// X X X
}
