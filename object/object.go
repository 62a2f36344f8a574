// Package object says what a pattern is, and what it becomes.
//
// [Identify] finds a period, a speed or a lifespan. [Census] lists the objects
// in a pattern's ash. [Find] looks for one object on a board. [Recurs] tests a
// claimed period of any size, and [FindSource] that of a gun, puffer or rake.
//
// Nothing is guessed. A period is proved by comparing cells. A pattern has
// settled only when each of its parts is periodic, and no two can ever meet.
// Under a rule that is not Life-like or Generations, the whole board must recur.
// The one exception is [Grows], which rests on observation, as does its [Source].
package object

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// Kind is what a pattern does.
type Kind string

// The kinds. The first four mean that the seed itself recurs.
const (
	Empty      Kind = "empty"
	StillLife  Kind = "still-life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Dies       Kind = "dies"
	Settles    Kind = "settles" // into still lifes, oscillators and escaping spaceships
	Grows      Kind = "grows"   // for as long as it was watched
	Unknown    Kind = "unknown" // within the limit
)

// Options are the settings of an analysis. The zero value suits most.
type Options struct {
	Rules gameoflife.Rules
	// Limit is the most ticks to run. If it is 0, the run ends after a million
	// ticks, or sooner on a large board: after some tens of seconds' work, which
	// is counted in cells and so is the same on every machine. [Find] has a lower default.
	Limit int64
	// Effort scales that amount of work; 0 is 1. It does not apply if Limit is set.
	Effort      float64
	Threads     int   // the most to use; 0 is one for each core
	MemoryLimit int64 // in bytes; 0 is the default
	// Progress, if set, is called now and then on the caller's goroutine.
	Progress func(gameoflife.Stats)
	// SettledOnly spares [Census] the time and memory of splitting a pattern that
	// has not settled. It then lists no objects, and all the cells are unsettled.
	SettledOnly bool
}

// game returns the options of a game that starts from the seed.
func (o *Options) game() *gameoflife.Options {
	return &gameoflife.Options{Rules: o.Rules, Threads: o.Threads, MemoryLimit: o.MemoryLimit, Progress: o.Progress}
}

// advance returns a board some ticks later.
func (o *Options) advance(ctx context.Context, b gameoflife.Board, ticks *big.Int) (gameoflife.Board, error) {
	game, err := gameoflife.NewGame(b, o.game())
	if err == nil {
		err = game.AdvanceTo(ctx, ticks)
	}
	if err != nil {
		return gameoflife.Board{}, err
	}
	return game.Board(), nil
}

// withValidLimits returns a copy of the options, which may be nil, if their limit and effort make sense.
func (o *Options) withValidLimits() (Options, error) {
	if o == nil {
		o = &Options{}
	}
	if o.Limit < 0 {
		return *o, fmt.Errorf("the limit is %d ticks, but cannot be negative", o.Limit)
	}
	if o.Effort < 0 || math.IsNaN(o.Effort) {
		return *o, fmt.Errorf("the effort is %v, but must be 0 or more", o.Effort)
	}
	return *o, nil
}

// checked is withValidLimits for options that must also suit the watching of a seed.
func (o *Options) checked(seed gameoflife.Board) (Options, error) {
	valid, err := o.withValidLimits()
	if err != nil {
		return valid, err
	}
	o = &valid
	if hasB0(rule.Rule(o.Rules)) {
		return *o, unsupported(fmt.Sprintf("rule %.140v has birth on 0 neighbours (B0), which is not supported here", o.Rules))
	}
	_, err = gameoflife.NewGame(seed, o.game())
	return *o, err
}

// unsupported is an [errors.ErrUnsupported] that gives only its reason.
type unsupported string

func (u unsupported) Error() string { return string(u) }
func (u unsupported) Unwrap() error { return errors.ErrUnsupported }

// hasApgcodes reports whether apgcodes can name a rule's objects. A table or a ranged rule may have two states too.
func hasApgcodes(r rule.Rule) bool {
	return isLifeLike(r) && r.States() == 2 && r.Grid().Topology == rule.Unbounded
}

// isLifeLike reports whether package ash can split a rule's boards.
func isLifeLike(r rule.Rule) bool {
	_, ok := rule.As[lifelike.Rule](r)
	return ok
}

// orientations returns the turns and reflections that leave a rule as it is.
func orientations(r rule.Rule) []geometry.Linear {
	if life, ok := rule.As[lifelike.Rule](r); ok && life.Hexagonal() && r.Grid().Topology == rule.Unbounded {
		return life.Orientations()
	}
	return r.Symmetries().Linear()
}

// hasB0 reports whether empty space comes to life.
func hasB0(r rule.Rule) bool {
	if local, ok := rule.As[rule.Local](r); ok {
		return local.Next(new([9]uint8)) != 0
	}
	family, ok := rule.As[interface{ HasB0() bool }](r)
	return ok && family.HasB0()
}

// isTriangular reports whether a pattern acts the same only after a move whose dx + dy is even.
func isTriangular(r rule.Rule) bool {
	family, _ := rule.As[ranged.Rule](r)
	return family.Triangular()
}

func oddSum(x, y *big.Int) bool { return x.Bit(0) != y.Bit(0) }
