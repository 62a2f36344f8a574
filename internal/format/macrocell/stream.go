package macrocell

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// The records of a dense pattern take twice the memory of its tree, or ten times with
// many states. So a writer that is short of memory streams: it looks for equal squares
// only within a stretch of lines. No line then refers far back to a square smaller
// than a leaf, and a reader that is short of memory can forget those.

const (
	// stretch is part of what stored files rely on: a reader must never keep fewer records.
	stretch = 1 << 12

	// mostGrowth stops a highly shared tree from being spelt out. A move to the file's grid can cut each square in four.
	mostGrowth = 5

	keptBytes = 12
)

// Fit is like [Encode] if those lines can be both listed and read back
// within the limit. Otherwise it streams, which may give a longer file.
func Fit(tree quad.Tree, stateLayout bool, memoryLimit int64) (Nodes, error) {
	j := newJob(tree, stateLayout, memoryLimit)
	n, err := j.fold(nil)
	if err == nil && (n.readerBytes+int64(n.records.length)*recordBytes <= memoryLimit || n.readerBytes > memoryLimit) {
		return Nodes{records: n.records}, nil // or else no stream would be readable either
	}
	if err != nil && !errors.Is(err, limit.ErrMemory) {
		return Nodes{}, err
	}
	// A trial finds any fault before the first byte is written.
	j.streams = true
	if _, err = j.fold(nil); errors.Is(err, limit.ErrMemory) {
		j.afresh = true
		_, err = j.fold(nil)
	}
	return Nodes{stream: &j}, err
}

// endStretch writes the records that are held, and drops them.
func (n *numbering) endStretch() (err error) {
	if n.dropped += n.records.length - 1; n.dropped > mostRecords/4*3 {
		return errTooMany
	}
	if n.out != nil {
		err = writeRecords(n.out, &n.records)
	}
	n.records.length = 1
	clear(n.slots)
	return err
}

// kept is what stays of a forgotten record from the leaf level up.
type kept struct {
	number, square uint32
	level          uint16
}

// makeRoom forgets the oldest records, a page at a time, until the next line surely fits.
// The first page stays, for the sake of node 0.
func (d *Decoder) makeRoom() {
	const mostPerLine = quad.NodeBytes + quad.MaxPlanes*quad.PlaneBytes + pointerBytes + recordBytes
	for d.bytes+d.OtherBytes+mostPerLine > d.memoryLimit && d.forgotten+2*pageLength+stretch+mostPerStep < d.records.length {
		d.forgotten += pageLength
		page := &d.records.pages[d.forgotten/pageLength]
		var list []kept
		for i, r := range *page {
			if r.level >= quad.LeafLevel {
				list = append(list, kept{d.forgotten + uint32(i), r.parts[0], r.level})
			}
		}
		list = slices.Clone(list) // with no spare room
		*page, d.kept = nil, append(d.kept, list)
		d.bytes += int64(len(list))*keptBytes + 4*pointerBytes - pageLength*recordBytes
	}
}

func (d *Decoder) isForgotten(number uint32) bool { return number-pageLength < d.forgotten }

// recall restores a forgotten record, if it was from the leaf level up.
func (d *Decoder) recall(number uint32, r *record) bool {
	list := d.kept[number/pageLength-1]
	i, found := slices.BinarySearchFunc(list, number, func(k kept, number uint32) int { return cmp.Compare(k.number, number) })
	if found {
		*r = record{parts: [4]uint32{list[i].square}, level: list[i].level}
	}
	return found
}

// canPaint reports whether all the parts of a leaf, or of a smaller square, are still known.
func (d *Decoder) canPaint(r *record) bool {
	if r.isBitmap || r.level <= 1 {
		return true
	}
	for _, number := range &r.parts {
		if d.isForgotten(number) || !d.canPaint(d.records.at(number)) {
			return false
		}
	}
	return true
}
