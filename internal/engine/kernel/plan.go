package kernel

import (
	"bytes"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/gameoflife/gameoflife/internal/engine/circuit"
)

// plan is a circuit.Plan that has been linked.
type plan struct {
	enter, tick, leave []program
	planes             int // the State planes that it uses; the others are empty, and stay so
	simpler            *plan
	highest            uint8
	refined            atomic.Pointer[[1]program] // takes the place of tick, once there is one
}

type program struct {
	*circuit.Program
	before, after []instruction
	counted       int // where that plane starts in the space
}

// follow makes a plan the kernel's, for every generation.
func (k *Kernel) follow(whole *circuit.Plan) {
	for p := whole; p != nil; p = p.Simpler {
		k.shared = max(k.shared, p.Shared)
	}
	k.plans[0] = k.linkPlan(whole, k.planes)
	k.plans[1] = k.plans[0]
}

func (k *Kernel) linkProgram(p *circuit.Program) program {
	return program{p, k.link(p.BeforeCount), k.link(p.AfterCount), k.rowOf(p.Counted) * k.level.lanes}
}

func (k *Kernel) linkPlan(p *circuit.Plan, planes int) *plan {
	linkAll := func(programs []*circuit.Program) (all []program) {
		for _, p := range programs {
			all = append(all, k.linkProgram(p))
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
	top := bits.Len8(highest) - 1
	for lane := range used {
		for p := top + 1; p < s.plan.planes; p++ {
			if !isEmpty(s.Window(lane, p)[edge : Size-edge]) {
				return true
			}
		}
		rows := s.Window(lane, top)[edge : Size-edge]
		if isEmpty(rows) {
			continue
		}
		for y, cells := range rows {
			// Cells holds those whose bits above p are the same as highest's.
			for p := top - 1; p >= 0 && cells != 0; p-- {
				if row := s.Window(lane, p)[edge+y]; highest>>p&1 != 0 {
					cells &= row
				} else if cells&row != 0 {
					return true
				}
			}
		}
	}
	return false
}

var zeros [Size * 8]byte

// isEmpty compares bytes, which the runtime does with vectors.
func isEmpty(rows []uint64) bool {
	return bytes.Equal(unsafe.Slice((*byte)(unsafe.Pointer(&rows[0])), 8*len(rows)), zeros[:8*len(rows)])
}

func (s *Stepper) planesInUse() int {
	if s.plan == nil {
		return 1
	}
	return s.plan.planes
}
