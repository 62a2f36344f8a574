package kernel

// Rows returns the block itself, for a caller with a two-state Life-like rule who
// would rather fill that than windows. Row y of a lane is word y*Lanes+lane.
func (s *Stepper) Rows() []uint64 { return s.cells[:Size*s.lanes] }

// RunRows is Run, from an even generation, for all the lanes of Rows.
func (s *Stepper) RunRows(generations, margin int) {
	s.plan = s.kernel.plans[0]
	s.step(margin-generations+1, margin, false)
}
