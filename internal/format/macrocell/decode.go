// Package macrocell reads and writes the nodes of Golly's macrocell format, which
// lists each distinct square of a quadtree once. The # lines are left to its callers.
package macrocell

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Mark starts a file.
const Mark = "[M2]"

// Window is how much text [Decoder.Hurry] must see to read a line.
const Window = len(lineWindow{})

// Fault says why a line is not a node that can stand where it does.
type Fault string

func (f Fault) Error() string { return string(f) }

func fault(format string, args ...any) error { return Fault(fmt.Sprintf(format, args...)) }

// ErrNotNode is the fault of a line that is not spelt as a node.
const ErrNotNode = Fault("not a macrocell node: a level and four numbers, or 8 rows of up to 8 of . and *, each ending in $")

// corner returns the top left cell of a file's root. Golly counts y
// upward inside, which leaves the root one row below the centre.
func corner(level int) (x, y *big.Int) {
	x = new(big.Int).Lsh(big.NewInt(-1), uint(level-1))
	return x, new(big.Int).Add(x, big.NewInt(1))
}

// Decoder reads a file's nodes. Those smaller than a leaf of the tree
// stay as records; the others become the tree's own nodes as they come.
type Decoder struct {
	// NewState, if set, is told of each state when it first occurs, and where its line starts in the text.
	NewState func(state uint8, offset int)
	// OtherBytes is what the caller holds, which counts against the memory limit too.
	OtherBytes int64

	memoryLimit int64
	seen        [1 << quad.MaxPlanes]bool
	records     paged[record]     // by number
	squares     paged[*quad.Node] // a record from the leaf level up has its index here as its first part
	forgotten   uint32            // how many records are gone, from the second page on
	kept        [][]kept          // for each page of those
	recalled    [4]record
	batch       quad.Batch
	bytes       int64
	hasStates   bool   // whether a node of level 1 has come
	highest     uint16 // level so far
	endsLow     bool   // the last node is no higher than one before it
	planes      [quad.MaxPlanes]quad.Plane
	depth       int // planes from here on are blank
}

// NewDecoder returns a decoder that has read no node.
func NewDecoder(memoryLimit int64) *Decoder {
	d := &Decoder{memoryLimit: memoryLimit}
	d.records.add(record{})
	d.squares.add(nil)
	return d
}

// Hurry reads nodes for as long as they are spelt as programs write them, and a
// whole Window is left. It returns where it stopped, which is the start of a line.
func (d *Decoder) Hurry(text []byte) (read int, err error) {
	for len(text)-read >= Window {
		if text[read] == '\n' {
			read++
			continue
		}
		var r record
		length := r.parse((*lineWindow)(text[read:]))
		if length == 0 {
			break
		}
		if err := d.add(&r, read); err != nil {
			return read, err
		}
		read += length
	}
	return read, nil
}

// Line reads one node, with any blanks. Unended says that the input stops with no line end after it.
func (d *Decoder) Line(text string, unended bool) error {
	const longest = 64 << 10
	var window lineWindow
	if len(text) < longest {
		clean := strings.Join(strings.Fields(text), " ")
		if strings.HasSuffix(clean, "$$") {
			clean = strings.TrimRight(clean, "$") + "$"
		}
		copy(window[:], clean+"\n")
	}
	var r record
	if r.parse(&window) == 0 {
		return ErrNotNode
	}
	// Any start of a file is a valid file, but it does not end in its largest node.
	if unended && r.level < d.highest {
		return Fault("the file breaks off before its last node")
	}
	return d.add(&r, 0)
}

// add checks a node and gives it the next number. Its line starts at the offset.
func (d *Decoder) add(r *record, offset int) error {
	d.makeRoom()
	var kids [4]*record
	switch {
	case r.isBitmap:
	case r.level > limit.MaxLevel:
		return limit.DepthError("the pattern")
	case r.level == 0:
		return fault("a node cannot have level 0")
	case r.level == 1:
		d.hasStates = true
		if state := max(r.parts[0], r.parts[1], r.parts[2], r.parts[3]); state >= 1<<quad.MaxPlanes {
			return fault("a cell cannot have state %d: the highest is %d", state, 1<<quad.MaxPlanes-1)
		}
		for _, state := range &r.parts {
			if !d.seen[state] && d.NewState != nil {
				d.seen[state] = true
				d.NewState(uint8(state), offset)
			}
		}
	default:
		for q, number := range &r.parts {
			if number >= d.records.length {
				return fault("node %d refers to node %d, which does not come before it", d.records.length, number)
			}
			if !d.isForgotten(number) {
				kids[q] = d.records.at(number)
			} else if kids[q] = &d.recalled[q]; !d.recall(number, kids[q]) {
				return limit.MemoryError("the pattern", d.memoryLimit)
			}
			if level := kids[q].level; level != r.level-1 && level != 0 {
				return fault("a node of level %d must be made of level %d, but node %d has level %d", r.level, r.level-1, number, level)
			}
		}
	}
	if d.forgotten > 0 && r.level <= quad.LeafLevel && !d.canPaint(r) {
		return limit.MemoryError("the pattern", d.memoryLimit)
	}
	if r.level >= quad.LeafLevel {
		var n *quad.Node
		if r.level == quad.LeafLevel {
			n = d.leaf(r)
		} else {
			s := &d.squares
			n = d.batch.NewNode(*s.at(kids[0].parts[0]), *s.at(kids[1].parts[0]), *s.at(kids[2].parts[0]), *s.at(kids[3].parts[0]))
		}
		r.parts[0] = d.squares.add(n)
		d.bytes += n.Bytes() + pointerBytes
	}
	d.endsLow, d.highest = r.level <= d.highest, max(d.highest, r.level)
	d.bytes += recordBytes
	if d.records.add(*r) == mostRecords {
		return fault("a macrocell file cannot have 2^30 nodes")
	}
	if d.bytes+d.OtherBytes > d.memoryLimit {
		return limit.MemoryError("the pattern", d.memoryLimit)
	}
	return nil
}

// leaf returns a leaf with a record's cells at its top left.
func (d *Decoder) leaf(r *record) *quad.Node {
	if r.level == quad.LeafLevel && !d.hasStates {
		d.paintBitmaps(r)
		return d.batch.NewLeaf(d.planes[:1]...)
	}
	clear(d.planes[:max(d.depth, 1)])
	d.depth = 1
	d.paint(r, 0, 0)
	return d.batch.NewLeaf(d.planes[:d.depth]...)
}

// paintBitmaps fills the first plane from a leaf's 16 bitmaps. It has no branch
// on which are empty, so that the waits for their memory overlap.
func (d *Decoder) paintBitmaps(r *record) {
	var bitmaps [4][4]uint64
	for q, number := range &r.parts {
		for k, number := range &d.records.at(number).parts {
			bitmaps[q&2|k>>1][q&1<<1|k&1] = d.records.at(number).rows()
		}
	}
	const evenBytes, evenPairs = 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF
	for y := range bitmaps {
		b, rows := &bitmaps[y], (*[bitmapSize]uint32)(d.planes[0][y*bitmapSize:])
		for odd := range 2 {
			shift := odd * 8 & 8
			west := b[0]>>shift&evenBytes | b[1]>>shift&evenBytes<<8
			east := b[2]>>shift&evenBytes | b[3]>>shift&evenBytes<<8
			upper, lower := west&evenPairs|east&evenPairs<<16, west>>16&evenPairs|east&^evenPairs
			rows[odd], rows[odd+2], rows[odd+4], rows[odd+6] = uint32(upper), uint32(lower), uint32(upper>>32), uint32(lower>>32)
		}
	}
}

func (d *Decoder) paint(r *record, x, y uint) {
	switch {
	case r.isBitmap:
		for rows := r.rows(); rows != 0; rows, y = rows>>bitmapSize, y+1 {
			d.planes[0][y] |= uint32(uint8(rows)) << x
		}
	case r.level == 1:
		for q, state := range &r.parts {
			for p := 0; state != 0; p, state = p+1, state>>1 {
				d.planes[p][y+uint(q>>1)] |= state & 1 << (x + uint(q&1))
				d.depth = max(d.depth, p+1)
			}
		}
	default:
		half := uint(1) << (r.level - 1)
		for q, number := range &r.parts {
			if number != 0 {
				d.paint(d.records.at(number), x+uint(q&1)*half, y+uint(q>>1)*half)
			}
		}
	}
}

// StopsShort reports whether there is a node that the last cannot hold, as in nearly any file that has lost its end.
func (d *Decoder) StopsShort() bool { return d.endsLow }

// Tree returns the last node, in its place.
func (d *Decoder) Tree() quad.Tree {
	root := d.records.at(d.records.length - 1)
	if root.level == 0 {
		return quad.Tree{}
	}
	x, y := corner(int(root.level))
	if root.level < quad.LeafLevel {
		return quad.NewTree(d.leaf(root), x, y)
	}
	return quad.NewTree(*d.squares.at(root.parts[0]), x, y)
}
