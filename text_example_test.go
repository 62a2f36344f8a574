package gameoflife_test

import (
	"encoding/json"
	"fmt"
	"image"
	"log"

	"github.com/gameoflife/gameoflife"
)

func ExampleBoard_MarshalText() {
	blinker := gameoflife.NewBoard(image.Pt(0, 1), image.Pt(1, 1), image.Pt(2, 1))
	text, err := json.Marshal(blinker)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output: "[M2]\n***$\n4 1 0 0 0\n5 0 0 0 2\n"
}

func ExampleBoard_UnmarshalText() {
	var saved struct{ Seed gameoflife.Board }
	if err := json.Unmarshal([]byte(`{"Seed": "[M2]\n***$\n4 1 0 0 0\n5 0 0 0 2\n"}`), &saved); err != nil {
		log.Fatal(err)
	}
	fmt.Print(saved.Seed)
	// Output: X X X
}

func ExampleRules_MarshalText() {
	text, err := json.Marshal(map[gameoflife.Rules]string{{}: "Conway's"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output: {"B3/S23":"Conway's"}
}

func ExampleRules_UnmarshalText() {
	var settings struct{ Rules gameoflife.Rules }
	if err := json.Unmarshal([]byte(`{"Rules": "HighLife"}`), &settings); err != nil {
		log.Fatal(err)
	}
	fmt.Println(settings.Rules)
	// Output: B36/S23
}
