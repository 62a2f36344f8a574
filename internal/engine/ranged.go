package engine

import (
	"errors"
	"fmt"

	"github.com/gameoflife/gameoflife/internal/engine/ranged"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	family "github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// isRanged reports whether a rule is one of Larger than Life or HROT.
func isRanged(r rule.Rule) bool {
	_, ok := rule.As[family.Rule](r)
	return ok
}

// newRanged serves every request in which either the rule or the engine is a ranged one.
func newRanged(name string, seed quad.Tree, c Config) (Engine, error) {
	switch {
	case !isRanged(c.Rule):
		return nil, fmt.Errorf("%w: the ranged engine runs only Larger than Life and HROT, not rule %.80v; the tiles engine can run it",
			errors.ErrUnsupported, c.Rule)
	case name != "" && name != "ranged":
		return nil, fmt.Errorf("%w: the %s engine cannot run Larger than Life or HROT, such as rule %.80v; the ranged engine can",
			errors.ErrUnsupported, name, c.Rule)
	}
	e, err := watchRanged(seed, c)
	switch {
	case errors.Is(err, ErrTooWide):
		return nil, ranged.ErrTooWide
	case err == nil && c.Rule.Grid().Topology != rule.Unbounded:
		return cycling{e}, nil
	}
	return e, err
}

// watchRanged is NewWatched for a ranged rule.
func watchRanged(seed quad.Tree, c Config) (Watched, error) {
	r, _ := rule.As[family.Rule](c.Rule)
	e, err := ranged.New(seed, r, c.Rule.Grid(), c.Odd, c.Threads, c.Memory)
	if errors.Is(err, ranged.ErrTooWide) {
		return nil, ErrTooWide
	} else if err != nil {
		return nil, err
	}
	return e, nil
}
