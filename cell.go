package gameoflife

// Cell is the state of one square of a [Board].
// Rules with more than two states use 2 and up.
type Cell uint8

// A cell is dead or live.
const (
	Dead Cell = iota
	Live
)
