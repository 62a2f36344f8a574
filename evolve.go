package gameoflife

import "context"

// Evolve returns seed as it is some ticks later. It is a [Game] in one call,
// and cheap enough to call a million times. If ctx ends first, it returns ctx's error.
func Evolve(ctx context.Context, seed Board, ticks int64, opts *Options) (Board, error) {
	game, err := NewGame(seed, opts)
	if err != nil {
		return Board{}, err
	}
	defer game.engine.Free()
	if err := game.Advance(ctx, ticks); err != nil {
		return Board{}, err
	}
	return game.Board(), nil
}
