package object_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math/big"
	"strings"

	"github.com/gameoflife/gameoflife/object"
	"github.com/gameoflife/gameoflife/pattern"
)

func ExampleIdentify() {
	glider, err := pattern.Builtin("glider")
	if err != nil {
		log.Fatal(err)
	}
	id, err := object.Identify(context.Background(), glider.Board, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(id.Kind, id.Period, id.Speed(), id.Apgcode, id.Name)
	// Output: spaceship 4 c/4 diagonal xq4_153 glider
}

func ExampleIdentify_oscillator() {
	beacon, err := pattern.Builtin("beacon")
	if err != nil {
		log.Fatal(err)
	}
	id, err := object.Identify(context.Background(), beacon.Board, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("rotor", id.Rotor, "stator", id.Stator, "strict volatility", id.StrictVolatility)
	fmt.Println("from", id.MinRule, "to", id.MaxRule)
	// Output:
	// rotor 2 stator 6 strict volatility 0.25
	// from B3a/S2ae3a to B2-an34-w5678/S01234-q5678
}

func ExampleSource() {
	engine, err := pattern.Builtin("block-laying-switch-engine")
	if err != nil {
		log.Fatal(err)
	}
	id, err := object.Identify(context.Background(), engine.Board, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the population has period", id.Period)
	if s := id.Source; s != nil {
		fmt.Println("the", s.Kind, "has period", s.Period, "and speed", s.Speed())
		for _, o := range s.Emits {
			fmt.Println(o.Count, o.Name)
		}
	}
	// Output:
	// the population has period 144
	// the puffer has period 288 and speed c/12 diagonal
	// 8 block
}

func ExampleFindSource() {
	gun, err := pattern.Builtin("gosper-glider-gun")
	if err != nil {
		log.Fatal(err)
	}
	source, err := object.FindSource(context.Background(), gun.Board, big.NewInt(90), nil)
	if err != nil {
		log.Fatal(err)
	}
	if source != nil {
		fmt.Println(source.Kind, source.Period)
	}
	// Output: gun 30
}

func ExampleCensus() {
	seed, err := pattern.Builtin("r-pentomino")
	if err != nil {
		log.Fatal(err)
	}
	ash, err := object.Census(context.Background(), seed.Board, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ash.Kind, "at", ash.Lifespan)
	for _, o := range ash.Objects {
		fmt.Println(o.Count, o.Name)
	}
	// Output:
	// settles at 1103
	// 8 block
	// 6 glider
	// 4 blinker
	// 4 beehive
	// 1 boat
	// 1 ship
	// 1 loaf
}

func ExampleRecurs() {
	pulsar, err := pattern.Builtin("pulsar")
	if err != nil {
		log.Fatal(err)
	}
	for _, ticks := range []int64{1e12, 3e12} {
		_, ok, err := object.Recurs(context.Background(), pulsar.Board, big.NewInt(ticks), nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(ticks, ok)
	}
	// Output:
	// 1000000000000 false
	// 3000000000000 true
}

func ExampleName() {
	fmt.Println(object.Name("xs6_696"))
	// Output: beehive
}

func ExampleFind() {
	glider, err := pattern.Builtin("glider")
	if err != nil {
		log.Fatal(err)
	}
	board := glider.Board.Overlay(glider.Board.Rotate(1).Translate(image.Pt(20, 10)))
	matches, err := object.Find(context.Background(), board, glider.Board, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range matches {
		box, _ := m.Board.Bounds()
		fmt.Println(box, "phase", m.Phase, "flipped", m.Flipped, "turns", m.QuarterTurns)
	}
	// Output:
	// (0,0)-(3,3) phase 0 flipped false turns 0
	// (18,10)-(21,13) phase 0 flipped false turns 1
}

func ExamplePlace() {
	biBlock, err := pattern.Read(strings.NewReader("xs8_rr"))
	if err != nil {
		log.Fatal(err)
	}
	ash, err := object.Census(context.Background(), biBlock.Board, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range ash.Places {
		fmt.Printf("%s at (%v,%v), %dx%d\n", object.Name(p.Apgcode), p.X, p.Y, p.Width, p.Height)
	}
	// Output:
	// block at (0,0), 2x2
	// block at (0,3), 2x2
}
