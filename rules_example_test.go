package gameoflife_test

import (
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"github.com/gameoflife/gameoflife"
)

// Under embers, fire (1) spreads to the fuel (2) beside it, and goes out.
const embers = `@RULE Embers
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:permute
var a={0,1,2}
var b={a}
var c={a}
var d={a}
2,1,a,b,c,1
1,a,b,c,d,0
`

func ExampleReadRules() {
	rules, err := gameoflife.ReadRules(strings.NewReader(embers))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules, "has", rules.States(), "states")
	// Output: Embers has 3 states
}

func ExampleRuleParser() {
	parser := gameoflife.RuleParser{
		Marks:  true,
		Tables: fstest.MapFS{"Embers.rule": {Data: []byte(embers)}}, // or os.DirFS("rules")
	}
	for _, name := range []string{"LifeHistory", "Embers:T30,20"} {
		rules, err := parser.Parse(name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(rules, "has", rules.States(), "states")
	}
	// Output:
	// LifeHistory has 7 states
	// Embers:T30,20 has 3 states
}

func ExampleRules_MarshalText_marks() {
	rules, _ := gameoflife.RuleParser{Marks: true}.Parse("LifeHistory")
	text, _ := rules.MarshalText()
	var again gameoflife.Rules
	err := again.UnmarshalText(text)
	fmt.Printf("%s: %v %v\n", text, again == rules, err)
	// Output: LifeHistory with marks: true <nil>
}
