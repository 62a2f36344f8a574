package rule_test

import (
	"testing"

	"github.com/gameoflife/gameoflife/internal/rule"
)

func TestHexagonal(t *testing.T) {
	for text, want := range map[string]bool{
		"B2/S34H": true, "34/2/5H": true, "B2/S34H:T20,20": true, "B02/S3H": true, "MAPFgFoF2gXgH5oF4B+gH4A6A": true,
		"B3/S23": false, "B2/S013V": false, "B/S012345678": false, "B2-a/S12": false, "/2/3": false,
	} {
		if r, err := rule.Parse(text); err != nil || r.Hexagonal() != want {
			t.Errorf("%s: hexagonal is %v, want %v; %v", text, r.Hexagonal(), want, err)
		}
	}
}
