package pattern

import (
	"bufio"
	"fmt"
	"image"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

const (
	rleLineLength = 70

	// RLE spells out every cell, however much of the tree is shared. These keep it to a few GiB.
	maxRLECells  = 1 << 31
	maxRLELeaves = 1 << 23
)

func writeRLE(e *encoder, p Pattern) error {
	tree := quad.Tree(p.Board)
	x, y, w, h := tree.Extent()
	widest := big.NewInt(min(maxCoordinate, math.MaxInt))
	if root := tree.Root(); root.Count() > maxRLECells || root.Leaves() > maxRLELeaves || w.Cmp(widest) > 0 || h.Cmp(widest) > 0 {
		return fmt.Errorf("%s live cells in %s x %s are too large for RLE output, "+
			"whose limit is 2^31 live cells, in 2^23 squares of 32x32, under 2^62 across: %s",
			roughly(tree.Population()), roughly(w), roughly(h), useMacrocell)
	}
	rule, err := headerRule(p)
	if err != nil {
		return err
	}
	generation, err := generationToWrite(p)
	if err != nil {
		return err
	}
	if max(x.BitLen(), y.BitLen()) > limit.MaxLevel {
		return limit.DepthError("the position")
	}
	if err := e.checkRowsFit(tree); err != nil {
		return err
	}
	if _, err := e.out.Write(appendExtension(nil, x, y, generation, rule)); err != nil {
		return err
	}
	e.writeRemarks(p, "#N ", "#O ", "#C ")
	if _, err := fmt.Fprintf(e.out, "x = %v, y = %v, rule = %s\n", w, h, rule); err != nil {
		return err
	}
	body := rleWriter{out: e.out, hasStates: tree.Root().MaxState() > 1}
	if rules, err := p.Rules(); err == nil {
		body.hasStates = rules.States() > 2
	}
	if err := body.write(tree.Translate(x.Neg(x), y.Neg(y)), image.Rect(0, 0, int(w.Int64()), int(h.Int64()))); err != nil {
		return err
	}
	_, err = e.out.WriteString(e.definitionOf(p))
	return err
}

// headerRule returns the spelling of a pattern's rule that most programs know.
func headerRule(p Pattern) (string, error) {
	rule := p.Rule
	if rules, err := p.Rules(); err == nil {
		if rule = rules.String(); !isTable(rules) {
			return rule, nil
		}
	}
	if strings.ContainsAny(rule, "$!#=") || strings.ContainsFunc(rule, unicode.IsControl) || valueEnd(rule, true) < len(rule) {
		return "", fmt.Errorf("the rule %s cannot stand in a file's header", quote(rule))
	}
	return rule, nil
}

// appendExtension appends the #CXRLE line, unless it would say nothing.
// On a bounded grid even (0, 0) says something: without it the pattern is centred.
func appendExtension(out []byte, x, y, generation *big.Int, rule string) []byte {
	if x.Sign() == 0 && y.Sign() == 0 && generation.Sign() == 0 && !strings.Contains(rule, ":") {
		return out
	}
	out = fmt.Appendf(out, "%s Pos=%v,%v", extensionMark, x, y)
	if generation.Sign() > 0 {
		out = fmt.Appendf(out, " Gen=%v", generation)
	}
	return append(out, '\n')
}

// rleWriter turns rows of bits into lines of items.
type rleWriter struct {
	out       *bufio.Writer
	err       error
	hasStates bool
	line      [128]byte // room for a full line and the longest item
	length    int
}

func (w *rleWriter) write(tree quad.Tree, bounds image.Rectangle) error {
	y, writeRow := 0, w.writeRow
	if w.hasStates {
		writeRow = w.writeStates
	}
	for band := range tree.Bands(bounds) {
		for row := band.First; row < band.End; row++ {
			if writeRow(band.Leaves, row, band.Y+row-y) {
				y = band.Y + row
			}
		}
		if w.err != nil {
			return w.err
		}
	}
	w.put(1, '!')
	w.breakLine(w.length)
	return w.err
}

// writeRow writes a row that lies some way below the last, and reports whether it has any cells.
func (w *rleWriter) writeRow(leaves []quad.PlacedLeaf, row, below int) bool {
	start, end := 0, 0 // the live run that is held back, since the next leaf may continue it
	for _, leaf := range leaves {
		for cells := uint64(leaf.Planes()[0][row]); cells != 0; {
			carried := cells + cells&-cells // clears the first run, and sets the bit after it
			from, to := leaf.X+bits.TrailingZeros64(cells), leaf.X+bits.TrailingZeros64(carried)
			cells &= carried
			if end == 0 && below > 0 {
				w.put(below, '$')
			}
			if from > end {
				if end > 0 {
					w.put(end-start, 'o')
				}
				w.put(from-end, 'b')
				start = from
			}
			end = to
		}
	}
	if end > 0 {
		w.put(end-start, 'o')
	}
	return end > 0
}

// writeStates is writeRow for more than two states.
func (w *rleWriter) writeStates(leaves []quad.PlacedLeaf, row, below int) bool {
	start, end, held := 0, 0, uint8(0)
	for _, leaf := range leaves {
		var cells uint32
		for p := range leaf.Planes() {
			cells |= leaf.Planes()[p][row]
		}
		for ; cells != 0; cells &= cells - 1 {
			column := bits.TrailingZeros32(cells)
			x, state := leaf.X+column, leaf.State(column, row)
			if x > end || state != held {
				if end > 0 {
					w.putState(end-start, held)
				} else if below > 0 {
					w.put(below, '$')
				}
				if x > end {
					w.put(x-end, '.')
				}
				start, held = x, state
			}
			end = x + 1
		}
	}
	if end > 0 {
		w.putState(end-start, held)
	}
	return end > 0
}

func (w *rleWriter) putState(count int, state uint8) {
	letter := 'A' + (state-1)%stateLetters
	if state <= stateLetters {
		w.put(count, letter)
		return
	}
	before, item := w.length, w.line[:w.length]
	if count > 1 {
		item = strconv.AppendInt(item, int64(count), 10)
	}
	if w.length = len(append(item, 'p'+(state-1)/stateLetters-1, letter)); w.length > rleLineLength {
		w.breakLine(before)
	}
}

func (w *rleWriter) put(count int, symbol byte) {
	n := w.length
	if count < 10 {
		w.line[n] = '0' + byte(count)
		n += (count + 14) >> 4 // keeps the digit unless it is 1, with no branch to mispredict
	} else {
		n = len(strconv.AppendInt(w.line[:n], int64(count), 10))
	}
	w.line[n] = symbol
	before := w.length
	if w.length = n + 1; w.length > rleLineLength {
		w.breakLine(before)
	}
}

// breakLine writes the first n bytes as a line, and keeps the rest.
func (w *rleWriter) breakLine(n int) {
	kept := w.line[n]
	w.line[n] = '\n'
	_, w.err = w.out.Write(w.line[:n+1]) // a bufio.Writer repeats its first error
	w.line[n] = kept
	w.length = copy(w.line[:], w.line[n:w.length])
}
