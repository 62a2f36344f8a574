// Package gameoflife plays Conway's Game of Life on an infinite board.
//
// The model has five parts:
//
//   - A [Cell] is live or dead.
//   - A [Board] holds cells. It has no size: all that was not given is dead.
//   - [Rules] decide each cell's next state from its neighbours.
//   - A [Game] takes a seed and rules, and ticks from one generation to the next.
//   - A [Player] seeds a game and watches it.
//
// Boards are values, to be moved, cut and compared, and [Evolve] runs one without a game.
//
// Package [github.com/gameoflife/gameoflife/pattern] reads and writes boards as files.
package gameoflife
