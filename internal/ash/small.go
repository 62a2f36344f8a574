package ash

import "image"

// ResolveSmall is Resolve for a small board, and several times quicker. It cuts the
// board as it is, and lets boxes prove the clusters apart; only those that are
// in pieces or in doubt are run. If it does not find the board settled, Resolve still may.
func (r *Resolver) ResolveSmall(board Shape, ticks int) Ash {
	r.trace(board, 0)
	first := r.recogniseAll(board, ticks)
	r.mayMeet = append(r.mayMeet[:0], make([]bool, len(first.Clusters))...)
	for i, a := range first.Clusters {
		if a.Period == 1 && a.Move == (image.Point{}) {
			continue // it is as far from any other still life as the cut has shown
		}
		for j, b := range first.Clusters {
			if i != j && MayMeet(a, b) {
				r.mayMeet[i], r.mayMeet[j] = true, true
			}
		}
	}
	r.plain, r.doubtful = r.plain[:0], append(r.doubtful[:0], r.unsettled...)
	for i, c := range first.Clusters {
		if r.mayMeet[i] {
			r.doubtful = append(r.doubtful, r.shapes[i]...)
		} else {
			r.plain = append(r.plain, c)
		}
	}
	r.doubtful.Sort()
	rest := r.Resolve(r.doubtful, ticks)
	for _, a := range rest.Clusters {
		for _, b := range r.plain {
			rest.Settled = rest.Settled && !MayMeet(a, b)
		}
	}
	r.plain = append(r.plain, rest.Clusters...)
	rest.Clusters = r.plain
	return rest
}
