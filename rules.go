package gameoflife

import "github.com/gameoflife/gameoflife/internal/rule"

// Rules decide each cell's next state from its own and its neighbours'.
// They can be compared with ==. The zero value is Conway's:
//
//   - A live cell with fewer than two live neighbours dies of loneliness.
//   - A live cell with more than three dies of overcrowding.
//   - A live cell with two or three lives on.
//   - A dead cell with exactly three comes to life.
type Rules rule.Rule

// ParseRules reads a rule string. Conway's is "B3/S23": a cell is born with 3
// live neighbours, and survives with 2 or 3. It also reads:
//
//   - common names: "HighLife", "Day & Night", "Brian's Brain"
//   - hexagonal and von Neumann neighbourhoods: "B2/S34H", "B13/S012V"
//   - isotropic non-totalistic rules: "B2-a/S12"
//   - whole tables: "MAP" and base64, or Wolfram's "W30"
//   - Generations, with up to 256 states: "345/2/4", "B2/S345/C4"
//   - Larger than Life and HROT: "R5,C0,M1,S34..58,B34..45,NM"
//   - "WireWorld", and "LifeInvestigator"
//   - any of these on a bounded grid: "B3/S23:T30,20"
//
// "LifeHistory" and other History and Super rules give their base rule; a
// [RuleParser] keeps their marks, and finds rule tables. Under a rule with B0,
// a [Board] holds the cells that differ from the background, as in Golly.
// Any other rule is an error that lists the families that run.
// The file docs/rules.md has every spelling.
func ParseRules(s string) (Rules, error) {
	r, err := rule.Parse(s)
	return Rules(r), err
}

// String returns the canonical spelling, or a table's name. [ParseRules] reads it
// back, except for tables and marks; [Rules.MarshalText] is exact for all.
func (r Rules) String() string { return rule.Rule(r).String() }

// States returns the number of states that a cell can have, [Dead] included.
func (r Rules) States() int { return rule.Rule(r).States() }
