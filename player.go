package gameoflife

import (
	"context"
	"fmt"
	"math/big"
)

// Player seeds a game and watches it.
type Player struct {
	Seed    Board
	Options Options
	Stride  *big.Int // generations from one look to the next; nil is 1
}

// Play shows watch the seed, then the board after every stride, until watch
// returns false. It returns early, with the error, if ctx ends or the game fails.
func (p Player) Play(ctx context.Context, watch func(generation *big.Int, b Board) bool) error {
	stride := big.NewInt(1)
	if p.Stride != nil {
		stride.Set(p.Stride)
	}
	if stride.Sign() <= 0 {
		return fmt.Errorf("the stride is %v, but must be at least 1", stride)
	}
	game, err := NewGame(p.Seed, &p.Options)
	if err != nil {
		return err
	}
	for watch(game.Generation(), game.Board()) {
		if err := game.AdvanceTo(ctx, new(big.Int).Add(game.Generation(), stride)); err != nil {
			return err
		}
	}
	return nil
}
