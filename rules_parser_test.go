package gameoflife_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gameoflife/gameoflife"
)

// FuzzRulesText checks that whatever parses, or is read from text, is marshalled exactly.
func FuzzRulesText(f *testing.F) {
	for _, text := range []string{
		"B3/S23", "LifeHistory", "B36/S23Super:T30,20", "LifeInvestigator", "WireWorld:P9,9", "Embers:K8*,6", "Seeds",
		"R2,C0,S2,4-5,B3,NN", "LifeSuper with marks", "Embers\n" + embers,
	} {
		f.Add(text)
	}
	tables := fstest.MapFS{"Embers.rule": {Data: []byte(embers)}, "Seeds.rule": {Data: []byte(embers)}}
	f.Fuzz(func(t *testing.T, text string) {
		var read gameoflife.Rules
		_ = read.UnmarshalText([]byte(text)) // what fails leaves Conway's
		plain, _ := gameoflife.ParseRules(text)
		full, _ := gameoflife.RuleParser{Marks: true, Tables: tables}.Parse(text)
		for _, rules := range []gameoflife.Rules{read, plain, full} {
			var again gameoflife.Rules
			marshalled, _ := rules.MarshalText()
			if err := again.UnmarshalText(marshalled); err != nil || again != rules {
				t.Errorf("%q came back as %v, %v", marshalled, again, err)
			}
		}
	})
}

func TestRulesTextKeepsItsReleasedMeaning(t *testing.T) {
	var rules gameoflife.Rules
	if err := rules.UnmarshalText([]byte("LifeHistory")); err != nil || rules != (gameoflife.Rules{}) {
		t.Errorf("got %v, %v", rules, err)
	}
	if err := rules.UnmarshalText([]byte("Life\n" + embers)); err == nil || !strings.Contains(err.Error(), "another rule") {
		t.Errorf("got %v, %v", rules, err)
	}
}
