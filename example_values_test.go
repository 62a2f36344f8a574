package gameoflife_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"log"

	"github.com/gameoflife/gameoflife"
)

var (
	glider = gameoflife.NewBoard(image.Pt(1, 0), image.Pt(2, 1), image.Pt(0, 2), image.Pt(1, 2), image.Pt(2, 2))
	row    = gameoflife.NewBoard(image.Pt(0, 2), image.Pt(1, 2), image.Pt(2, 2), image.Pt(3, 2))
)

func ExampleEvolve() {
	later, err := gameoflife.Evolve(context.Background(), glider, 400, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(later.Bounds())
	// Output: (100,100)-(103,103) true
}

// In Seeds, every live cell dies, and a dead one with two live neighbours is born.
func ExampleNewRules() {
	seeds := gameoflife.NewRules(func(cell gameoflife.Cell, neighbours [8]gameoflife.Cell) gameoflife.Cell {
		live := 0
		for _, neighbour := range neighbours {
			live += int(neighbour)
		}
		if cell == gameoflife.Dead && live == 2 {
			return gameoflife.Live
		}
		return gameoflife.Dead
	})
	fmt.Println(seeds)
	// Output: B2/S
}

func ExampleRules_Bounds() {
	torus, err := gameoflife.ParseRules("B3/S23:T30,20")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(torus.Bounds())
	// Output: (-15,-10)-(15,10) true
}

func ExampleBoard_Crop() {
	fmt.Print(glider.Crop(image.Rect(1, 1, 3, 3)))
	// Output:
	// - X
	// X X
}

func ExampleBoard_Intersect() {
	fmt.Print(glider.Intersect(row))
	// Output: X X X
}

func ExampleBoard_Subtract() {
	fmt.Print(glider.Subtract(row))
	// Output:
	// X -
	// - X
}

func ExampleBoard_Diff() {
	fmt.Print(glider.Diff(row))
	// Output:
	// X - -
	// - X -
	// - - X
}

// Boards of one shape are equal once they are normalised.
func ExampleBoard_Normalize() {
	far := glider.Translate(image.Pt(1000, -5))
	fmt.Println(far.Equal(glider), far.Normalize().Equal(glider))
	// Output: false true
}

// A key lets a map remember boards. Here it finds the period of a glider.
func ExampleBoard_Key() {
	seen := map[gameoflife.Key]bool{}
	for b := glider; !seen[b.Normalize().Key()]; {
		seen[b.Normalize().Key()] = true
		var err error
		if b, err = gameoflife.Evolve(context.Background(), b, 1, nil); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(len(seen), "shapes")
	// Output: 4 shapes
}

func ExampleBoard_Image() {
	var file bytes.Buffer
	if err := png.Encode(&file, glider.Image(image.Rect(-1, -1, 4, 4))); err != nil {
		log.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Bounds().Size(), picture.At(2, 1))
	// Output: (5,5) {0 0 0 255}
}

// A player may step in while a game is under way.
func ExampleGame_SetBoard() {
	game, err := gameoflife.NewGame(glider, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := game.Advance(context.Background(), 40); err != nil {
		log.Fatal(err)
	}
	if err := game.SetBoard(game.Board().Overlay(glider)); err != nil {
		log.Fatal(err)
	}
	fmt.Println("generation", game.Generation(), "has", game.Population(), "cells")
	// Output: generation 40 has 10 cells
}

// A row of four becomes a beehive.
func ExampleGame_Population() {
	game, err := gameoflife.NewGame(row, nil)
	for ; err == nil && game.Generation().Int64() < 3; err = game.Tick() {
		fmt.Println(game.Population())
	}
	// Output:
	// 4
	// 6
	// 6
}
