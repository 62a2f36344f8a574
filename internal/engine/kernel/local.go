package kernel

import (
	"errors"
	"fmt"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
	"github.com/gameoflife/gameoflife/internal/engine/diagram"
	"github.com/gameoflife/gameoflife/internal/engine/lookup"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// compileLocal prepares a rule of range 1 that is not Life-like.
func compileLocal(whole rule.Rule, l *level) (*Kernel, error) {
	if r, ok := rule.As[marks.Rule](whole); ok {
		k := &Kernel{rule: whole, level: l, planes: whole.Planes()}
		k.follow(circuit.Marks(r))
		return k, nil
	}
	local, ok := rule.As[rule.Local](whole)
	switch {
	case !ok:
		return nil, fmt.Errorf("%w: this engine cannot run rule %.80v", errors.ErrUnsupported, whole)
	case local.Next(new([9]uint8)) != 0:
		return nil, fmt.Errorf("%w: rule %.80v fills empty space, which only the sweep engine can follow", errors.ErrUnsupported, whole)
	}
	var d *diagram.Diagram
	if t, ok := local.(table.Rule); ok {
		d = diagram.Of(t)
	}
	single := *l // lookups gain nothing from lanes
	single.lanes = 1
	return &Kernel{rule: whole, level: &single, planes: whole.Planes(), lookup: lookup.New(local, d)}, nil
}

// LooksUp reports whether the rule is stepped a cell at a time, and not by a circuit.
func (k *Kernel) LooksUp() bool { return k.lookup != nil }

// Lookup returns what steps the rule, if the kernel looks it up.
func (s *Stepper) Lookup() *lookup.Stepper { return s.lookup }

// lookUp is Run for one lane, a cell at a time. If there is a fence, nothing is born outside it.
func (s *Stepper) lookUp(lane int, fence *Fence, generations, margin int) {
	var planes [8]*lookup.Window
	for p := range s.kernel.planes {
		planes[p] = (*lookup.Window)(s.Window(lane, p))
	}
	var within *lookup.Window
	if fence != nil {
		within = new(lookup.Window)
		for y := fence.Top; y < fence.Bottom; y++ {
			within[y] = fence.Columns
		}
	}
	s.lookup.Run(planes[:s.kernel.planes], within, margin-generations+1, margin)
}
