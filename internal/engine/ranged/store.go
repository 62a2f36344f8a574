package ranged

import "math/bits"

// store writes some rows of a job to the tile's other buffer, and notes in which rows and columns that changes it.
func (w *worker) store(j *job, first, end int, columns *[largestSide / word]uint64) {
	rowWords := wholeWords(j.box.Dx()) / word
	now, next := j.tile.cells[w.current], j.tile.cells[w.current^1]
	v := w.verdicts()
	inGrid := ^uint64(0) // of the last word of a row
	if beyond := j.tile.x*int64(w.side) + int64(j.box.Min.X+rowWords*word) - w.width; w.width != 0 && beyond > 0 {
		inGrid >>= beyond
	}
	for row := range end - first {
		y := j.box.Min.Y + first + row
		at := y*w.rowWords + j.box.Min.X/word
		born, survives := w.lives[0][row*rowWords:][:rowWords], w.lives[1][row*rowWords:][:rowWords]
		born[rowWords-1] = (born[rowWords-1]^v[0].flip)&inGrid ^ v[0].flip
		var changed uint64
		var growth int
		if w.planes == 1 {
			changed, growth = storeLive(next[at:], now[at:], born, survives, columns[:], v[0].flip)
		} else {
			changed, growth = w.storeAgeing(next[at:], now[at:], born, survives, columns[:])
		}
		if j.growth += growth; changed != 0 {
			if j.changed.Max.Y == 0 {
				j.changed.Min.Y = y
			}
			j.changed.Max.Y = y + 1
		}
	}
}

// storeLive makes a row of two states.
func storeLive(next, now, born, survives, columns []uint64, flip uint64) (changed uint64, growth int) {
	next, now, survives, columns = next[:len(born)], now[:len(born)], survives[:len(born)], columns[:len(born)]
	for i := range born {
		live := (born[i]&^now[i] | survives[i]&now[i]) ^ flip
		growth += bits.OnesCount64(live) - bits.OnesCount64(next[i])
		columns[i] |= live ^ next[i]
		changed |= live ^ next[i]
		next[i] = live
	}
	return changed, growth
}

// storeAgeing makes a row of more states. The planes are a counter, which goes up in
// every cell that is neither dead nor survives, and from the last state back to 0.
func (b *board) storeAgeing(next, now, born, survives, columns []uint64) (changed uint64, growth int) {
	for i := range born {
		occupied, last := uint64(0), ^uint64(0)
		for p := range b.planes {
			plane := now[p*b.planeWords+i]
			occupied |= plane
			last &= plane ^ (uint64(b.states-1)>>p&1 - 1)
		}
		stays, arrives := now[b.live*b.planeWords+i]&survives[i], born[i]&^occupied
		next[b.live*b.planeWords+i] = stays | arrives
		carry := occupied&^stays | arrives
		var was, differs uint64
		for p := range b.planes {
			at := p*b.planeWords + i
			plane := (now[at] ^ carry) &^ last
			carry &= now[at]
			was |= next[at]
			differs |= next[at] ^ plane
			next[at] = plane
		}
		growth += bits.OnesCount64(occupied&^last|arrives) - bits.OnesCount64(was)
		columns[i] |= differs
		changed |= differs
	}
	return changed, growth
}
