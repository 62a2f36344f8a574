package kernel

import (
	"math/bits"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
)

// plan is a circuit.Plan that has been linked.
type plan struct {
	enter, tick, leave []program
	planes             int // the State planes that it uses; the others are empty, and stay so
	simpler            *plan
	highest            uint8
}

type program struct {
	*circuit.Program
	before, after []instruction
}

// follow makes a plan the kernel's, for every generation.
func (k *Kernel) follow(whole *circuit.Plan) {
	for p := whole; p != nil; p = p.Simpler {
		k.shared = max(k.shared, p.Shared)
	}
	k.plans[0] = k.linkPlan(whole, k.planes)
	k.plans[1] = k.plans[0]
}

func (k *Kernel) linkPlan(p *circuit.Plan, planes int) *plan {
	linkAll := func(programs []*circuit.Program) (all []program) {
		for _, p := range programs {
			all = append(all, program{p, k.link(p.BeforeCount), k.link(p.AfterCount)})
			k.rows = max(k.rows, k.rowOf(circuit.Operand{Kind: circuit.Temporary, Index: p.Temporaries})+blockRows)
		}
		return all
	}
	linked := &plan{enter: linkAll(p.Enter), tick: linkAll(p.Tick), leave: linkAll(p.Leave), planes: planes, highest: p.Highest}
	if p.Simpler != nil {
		linked.simpler = k.linkPlan(p.Simpler, bits.Len8(p.Highest))
	}
	return linked
}

// choosePlan takes the simplest plan that suits the rows at least edge from the top and bottom.
func (s *Stepper) choosePlan(used, edge int) {
	s.plan = s.kernel.plans[0]
	for s.plan != nil && s.plan.simpler != nil && !s.exceeds(s.plan.highest, used, edge) {
		s.plan = s.plan.simpler
	}
}

// exceeds reports whether any cell of those rows has a state above highest.
func (s *Stepper) exceeds(highest uint8, used, edge int) bool {
	// A greater number has a bit that highest lacks, and above that all the bits that highest has.
	for p := s.plan.planes - 1; p >= 0; p-- {
		if highest>>p&1 != 0 {
			continue
		}
		above := highest >> p << p
		for lane := range used {
			for y, cells := range s.Window(lane, p)[edge : Size-edge] {
				for rest := above; cells != 0; rest &= rest - 1 {
					if rest == 0 {
						return true
					}
					cells &= s.Window(lane, bits.TrailingZeros8(rest))[edge+y]
				}
			}
		}
	}
	return false
}

func (s *Stepper) planesInUse() int {
	if s.plan == nil {
		return 1
	}
	return s.plan.planes
}
