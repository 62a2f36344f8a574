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
// live neighbours, and survives with 2 or 3.
func ParseRules(s string) (Rules, error) {
	r, err := rule.Parse(s)
	return Rules(r), err
}

// String returns the canonical spelling, which [ParseRules] reads back.
func (r Rules) String() string { return rule.Rule(r).String() }

// States returns the number of states that a cell can have, [Dead] included.
func (r Rules) States() int { return rule.Rule(r).States() }
