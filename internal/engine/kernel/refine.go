package kernel

// instalment is the number of rows that a stepper runs between visits to a rule's circuit.Refiner: about a millisecond's worth.
const instalment = 1 << 17

// tickOf returns the best programs yet for a generation, and counts the rows that they are about to make.
// The parity is 1 only in the odd generations of a rule that alternates.
func (s *Stepper) tickOf(parity, edge int) []program {
	p := s.plan
	if parity == 1 {
		p = s.kernel.plans[1]
	}
	refiner := p.tick[0].Refiner
	if refiner == nil {
		return p.tick
	}
	tick := p.tick
	if refined := p.refined.Load(); refined != nil {
		tick = refined[:]
	}
	if s.rowsRun[parity] += Size - 2*edge; s.rowsRun[parity] >= instalment {
		s.rowsRun[parity] = 0
		if best := refiner.Earn(instalment); best != nil && best != tick[0].Program {
			p.refined.Store(&[1]program{s.kernel.linkProgram(best)})
		}
	}
	return tick
}
