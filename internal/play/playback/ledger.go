package playback

import "github.com/gameoflife/gameoflife/internal/quad"

// ledger weighs trees and timelines, and counts what they share only once. To hold
// or release one takes time for what is its alone. The zero value holds nothing.
type ledger struct {
	bytes int64
	nodes map[*quad.Node]int32 // how many parents and holders each has
	edits map[*edit]int32      // likewise
}

// The steps of a count.
const (
	hold    = 1
	release = -1
)

// recount changes a count, and reports whether its subject has thereby come or gone.
func recount[K comparable](counts *map[K]int32, subject K, step int32) bool {
	if *counts == nil {
		*counts = map[K]int32{}
	}
	before := (*counts)[subject]
	if before+step == 0 {
		delete(*counts, subject)
		return true
	}
	(*counts)[subject] = before + step
	return before == 0
}

func (l *ledger) countNode(n *quad.Node, step int32) {
	if n != nil && recount(&l.nodes, n, step) {
		l.bytes += int64(step) * n.Bytes()
		for _, kid := range n.Kids() {
			l.countNode(kid, step)
		}
	}
}

// editBytes is about what an edit takes without its nodes.
const editBytes = 400

// countTimeline holds or releases the timeline that ends with an edit.
func (l *ledger) countTimeline(last *edit, step int32) {
	for e := last; e != nil && recount(&l.edits, e, step); e = e.previous {
		l.bytes += int64(step) * editBytes
		l.countNode(e.changed.Root(), step)
		l.countNode(e.cells.Root(), step)
	}
}

// timelineBytes is the memory of one timeline.
func timelineBytes(last *edit) int64 {
	var l ledger
	l.countTimeline(last, hold)
	return l.bytes
}
