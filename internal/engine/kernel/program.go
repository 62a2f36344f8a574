package kernel

import "github.com/gameoflife/gameoflife/internal/engine/circuit"

const (
	// blockRows is the distance between blocks. The spare rows keep the same
	// row of different blocks out of the same cache set.
	blockRows = Size + 2
	// stripRows is the most rows in the interpreter's accumulator.
	stripRows = 12
)

// instruction is a circuit.Instruction with its operand as a byte offset into a stepper's space.
type instruction struct {
	op     circuit.Op
	offset uint32
}

// rowOf lays out a stepper's space: a spare row, a block for each state plane,
// blocks for the live cells and their two shifts, three for the count, the shared
// planes, and then the temporaries. Those live within one strip, so a strip's rows are enough for each.
func (k *Kernel) rowOf(o circuit.Operand) int {
	block, row := o.Index, 1+o.Down
	switch o.Kind {
	case circuit.State:
	case circuit.Live:
		block += k.planes
	case circuit.Count:
		block += k.planes + circuit.LiveColumns
	case circuit.Shared:
		block += k.planes + circuit.LiveColumns + circuit.CountBits
	case circuit.Temporary:
		block, row = k.planes+circuit.LiveColumns+circuit.CountBits+k.shared, row+o.Index*stripRows
	}
	return block*blockRows + row
}

// link gives each operand its address, and ends the code as the interpreter expects.
func (k *Kernel) link(code []circuit.Instruction) []instruction {
	var linked []instruction
	for _, in := range code {
		linked = append(linked, instruction{in.Op, uint32(k.rowOf(in.Operand) * k.level.lanes * 8)})
	}
	return append(linked, instruction{op: circuit.End})
}

// runPrograms makes the rows at least edge from the top and bottom.
func (s *Stepper) runPrograms(programs []program, edge int) {
	for i := range programs {
		p := &programs[i]
		if len(p.BeforeCount) > 0 {
			s.runRows(p.before, edge-1)
		}
		if p.Counts {
			s.count(s.block(circuit.Live, 0), s.space[p.counted:], edge)
		} else if p.Tally != nil {
			s.runTally(p.Tally, s.space[p.counted:], edge, edge)
		}
		if len(p.AfterCount) > 0 {
			s.runRows(p.after, edge)
		}
	}
}

// runTally makes a generation of a block for each edge from first to last.
func (s *Stepper) runTally(t *circuit.Tally, block []uint64, first, last int) {
	if *t == circuit.Conway {
		s.conway(block, first, last)
	} else {
		s.tally(block, first, last, int(t.Shape), int(t.IfLive>>1), int(t.Always>>1), int(t.Crowded))
	}
}

// runRows covers the rows at least edge from the top and bottom.
// The few more rows that this spoils are wrong already.
func (s *Stepper) runRows(code []instruction, edge int) {
	edge &^= s.stripStep/2 - 1
	s.interpret(s.space[edge*s.lanes:], code, Size-2*edge)
}
