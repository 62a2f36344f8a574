package kernel

import "github.com/gameoflife/gameoflife/internal/engine/circuit"

// Effort is about how many times longer the rule's circuit takes over a window
// than Conway's does on AVX2. It is 0 for a rule that has no circuit.
func (k *Kernel) Effort() float64 {
	const (
		conway   = 6.5 // interpreted instructions take as long as Conway's circuit
		counting = 1.4 // times as long takes any other tally, or a count
		compiled = 3.5 // times slower is a lane in Go than one in assembly
	)
	effort := 0.0
	switch {
	case k.plans[0] != nil:
		for _, p := range k.plans[0].tick {
			effort += float64(len(p.BeforeCount)+len(p.AfterCount)) / conway
			if p.Tally != nil && *p.Tally == circuit.Conway {
				effort++
			} else if p.Tally != nil || p.Counts {
				effort += counting
			}
		}
	case k.lookup == nil:
		effort = 1
	}
	if k.level == &portable {
		effort *= compiled
	}
	return effort * 4 / float64(k.level.lanes)
}
