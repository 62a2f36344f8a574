package table

import (
	"slices"
	"strings"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// maxRows is the most rows that a table may expand to.
const maxRows = 1 << 20

// What things take in memory, with room for their slices and maps to grow.
const (
	writtenBytes  = 192
	variableBytes = 256
	rowBytes      = 80
)

// budget counts bytes against the memory limit.
type budget struct{ spent, limit int64 }

func (b *budget) spend(bytes int) error {
	if b.spent += int64(bytes); b.spent > b.limit {
		return limit.MemoryError("the rule table", b.limit)
	}
	return nil
}

// expand writes out each binding and image of each row. It counts them first,
// so a table that is too large is refused before it takes any room.
func (p *parser) expand() ([]Row, error) {
	images, total := p.around.images(p.symmetry), 0
	indexBytes := (len(p.around.ring)+1)*p.states/8 + 1
	for _, w := range p.rows {
		yield.Count()
		count := len(w.distinct(images))
		for _, v := range w.bound() {
			count = min(count*len(v.states), maxRows+1)
		}
		if total += count; total > maxRows {
			return nil, faultAt(w.line, "with its symmetries and bound variables the table grows past the limit of %d rows here; "+
				"a variable that stands twice in a row is bound, so give other names to those that need not be equal", maxRows)
		}
		if err := p.spend(count * (rowBytes + indexBytes)); err != nil {
			return nil, &Error{w.line, err}
		}
	}
	rows := make([]Row, 0, total)
	for _, w := range p.rows {
		rows = p.appendRows(rows, w, w.distinct(images))
	}
	return rows, nil
}

// bound returns the variables that stand twice or more, sorted by name.
func (w written) bound() (bound []*variable) {
	for i, v := range w.entries {
		if len(v.states) > 1 && slices.Contains(w.entries[:i], v) && !slices.Contains(bound, v) {
			bound = append(bound, v)
		}
	}
	slices.SortFunc(bound, func(a, b *variable) int { return strings.Compare(a.name, b.name) })
	return bound
}

// distinct leaves out the images that make the same row as an earlier one.
func (w written) distinct(images []arrangement) (distinct []arrangement) {
	neighbours, bound := w.entries[1:len(w.entries)-1], w.bound()
	for _, image := range images {
		same := func(earlier arrangement) bool {
			for i := range neighbours {
				a, b := neighbours[image[i]], neighbours[earlier[i]]
				if a != b && (a.set != b.set || slices.Contains(bound, a) || slices.Contains(bound, b)) {
					return false
				}
			}
			return true
		}
		if !slices.ContainsFunc(distinct, same) {
			distinct = append(distinct, image)
		}
	}
	return distinct
}

// appendRows tries bindings in Golly's order: as a counter whose first variable turns fastest.
func (p *parser) appendRows(rows []Row, w written, images []arrangement) []Row {
	bound, entries := w.bound(), slices.Clone(w.entries)
	for binding := 0; ; binding++ {
		yield.Count()
		rest := binding
		for _, v := range bound {
			for i, entry := range w.entries {
				if entry == v {
					entries[i] = p.numbers[v.states[rest%len(v.states)]]
				}
			}
			rest /= len(v.states)
		}
		if rest > 0 {
			return rows
		}
		for _, image := range images {
			row := Row{Next: entries[len(entries)-1].states[0]}
			row.Sets[Centre] = entries[0].set
			for i, place := range p.around.ring {
				row.Sets[place] = entries[1+image[i]].set
			}
			rows = append(rows, row)
		}
	}
}
