package main

import (
	"testing"

	"github.com/gameoflife/gameoflife"
)

func TestTheFourRulesAreTheZeroValue(t *testing.T) {
	if got := gameoflife.NewRules(conway); got != (gameoflife.Rules{}) {
		t.Errorf("got %v", got)
	}
}

func Example() {
	main()
	// Output:
	// These rules are B3/S23
	// Generation 0:
	// X X X
	// Generation 1:
	// X
	// X
	// X
	// Generation 2:
	// X X X
}
