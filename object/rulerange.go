package object

import (
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/engine/sparse"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// ruleRange finds the isotropic rules in which an object acts as it does, from the neighbourhoods that occur in it.
type ruleRange struct {
	rule    lifelike.Rule
	stepper sparse.Stepper
	next    ash.Shape
}

// newRuleRange returns nil unless the rule is itself in such a range: Life-like or Generations, isotropic, and unbounded.
func newRuleRange(r rule.Rule) *ruleRange {
	life, ok := rule.As[lifelike.Rule](r)
	// A mirror and a diagonal one make all the orientations.
	if !ok || r.Grid().Topology != rule.Unbounded || !life.Keeps(geometry.FlipX) || !life.Keeps(geometry.Transpose) {
		return nil
	}
	stepper := sparse.NewStepper(life)
	stepper.Met = &[lifelike.Neighbourhoods]bool{0: true} // empty space is all around
	return &ruleRange{rule: life, stepper: stepper}
}

func (r *ruleRange) add(phase ash.Shape) { r.next = r.stepper.Step(r.next, phase) }

// ends returns the rule with only the transitions that the object needs, and that with all that it can bear.
func (r *ruleRange) ends() (least, most string) {
	var occurs [lifelike.Neighbourhoods]bool
	for n, met := range r.stepper.Met {
		for o := range geometry.Orientations {
			if met {
				occurs[lifelike.Neighbourhood(n).Oriented(o)] = true
			}
		}
	}
	own := r.rule.Table(false)
	with := func(others bool) string {
		return lifelike.New(lifelike.TableOf(func(n lifelike.Neighbourhood) bool {
			return occurs[n] && own.Has(n) || !occurs[n] && others
		}), r.rule.States()).String()
	}
	return with(false), with(true)
}
