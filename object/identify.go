package object

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Identity is what a pattern is. Each field is set only where it applies.
type Identity struct {
	Kind  Kind
	Ticks int64 // how long the pattern was watched

	// Motion is that of the seed, if it recurs. For linear growth, only its Period is set,
	// as it is for what settles under a rule that is not Life-like or Generations.
	Motion
	// Apgcode is set if the seed recurs under a two-state Life-like rule on the unbounded
	// plane, and Name if it also has a common name under Conway's rule.
	Apgcode, Name string
	// Cycle is set if the seed recurs, unless its period is too long to go through within the limit; then there is no apgcode either.
	Cycle *Cycle
	// With a Cycle that does not move, Stator is the number of cells that are not dead and never change, and Rotor of
	// those that change. StrictVolatility is the share of both whose own least period is the whole period.
	Rotor, Stator    int64
	StrictVolatility float64
	// MinRule and MaxRule span the isotropic rules in which the Cycle is the same, B0 aside. They are
	// set under an isotropic Life-like or Generations rule on the unbounded plane.
	MinRule, MaxRule string

	// Lifespan is the first generation from which the cells of a pattern that dies or settles
	// are those of its final periodic parts, and FinalPopulation its population then.
	Lifespan, FinalPopulation int64
	// Growth is the number of cells gained in each period of linear growth, on average over its phases.
	Growth int64
	// Source is set for linear growth whose engine and output have been shown to repeat.
	Source *Source
}

// Motion says that a pattern is the same after Period ticks, but moved by (DX, DY).
type Motion struct{ Period, DX, DY *big.Int }

// Speed writes a spaceship's speed as "c/4 diagonal", "2c/5 orthogonal" or
// "(2,1)c/6", in lowest terms. It returns "" for what does not move.
func (m Motion) Speed() string {
	if m.DX == nil || m.DX.Sign() == 0 && m.DY.Sign() == 0 {
		return ""
	}
	far, near := new(big.Int).Abs(m.DX), new(big.Int).Abs(m.DY)
	if far.Cmp(near) < 0 {
		far, near = near, far
	}
	common := new(big.Int).GCD(nil, nil, far, near)
	common.GCD(nil, nil, common, m.Period)
	far.Quo(far, common)
	near.Quo(near, common)
	speed := "c"
	if period := new(big.Int).Quo(m.Period, common); period.BitLen() > 1 {
		speed += "/" + period.String()
	}
	direction := " orthogonal"
	switch {
	case near.Cmp(far) == 0:
		direction = " diagonal"
	case near.Sign() != 0:
		return fmt.Sprintf("(%v,%v)%s", far, near, speed)
	}
	if far.BitLen() > 1 {
		speed = far.String() + speed
	}
	return speed + direction
}

func (m Motion) kind() Kind {
	switch {
	case m.Speed() != "":
		return Spaceship
	case m.Period.BitLen() > 1:
		return Oscillator
	}
	return StillLife
}

// Identify runs a pattern until it knows what kind it is. It takes any rule
// without B0; for one with B0 its error wraps [errors.ErrUnsupported].
func Identify(ctx context.Context, seed gameoflife.Board, opts *Options) (Identity, error) {
	w, err := watch(ctx, seed, opts)
	if err != nil {
		return Identity{}, err
	}
	id := w.found
	if id.Kind == Grows && id.Period != nil {
		if id.Source, err = w.findSource(); err != nil {
			return Identity{}, err
		}
	}
	if id.DX == nil || !w.canGoThrough(id.Period) {
		return id, nil
	}
	if err = w.describeCycle(&id); err != nil {
		return Identity{}, err
	}
	if w.rule == (rule.Rule{}) {
		id.Name = Name(id.Apgcode)
	}
	return id, nil
}

// Recurs proves or refutes, by one leap, that a pattern is the same after some
// ticks, in any place. Its true period may be a divisor of that. The limit in
// opts does not apply.
func Recurs(ctx context.Context, seed gameoflife.Board, ticks *big.Int, opts *Options) (m Motion, ok bool, err error) {
	o, err := opts.checked(seed)
	if err != nil {
		return Motion{}, false, err
	}
	if ticks == nil || ticks.Sign() <= 0 {
		return Motion{}, false, errors.New("a period must be at least 1")
	}
	later, err := o.advance(ctx, seed, ticks)
	if err != nil {
		return Motion{}, false, err
	}
	dx, dy, ok := newPose(seed, o).offsetTo(newPose(later, o))
	if !ok || outrunsLight(rule.Rule(o.Rules), dx, dy, ticks) {
		return Motion{}, false, nil
	}
	return Motion{new(big.Int).Set(ticks), dx, dy}, true, nil
}
