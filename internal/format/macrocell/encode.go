package macrocell

import (
	"errors"
	"io"
	"math/big"
	"math/bits"
	"math/rand/v2"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// Nodes are the lines of a file, ready to be written.
type Nodes struct {
	records paged[record]
	stream  *job // if set, the lines are made as they are written
}

// Encode lists the squares of a tree. Equal trees give equal lists. They are in
// the layout for many states if that is asked for, or if the tree needs it.
func Encode(tree quad.Tree, stateLayout bool, memoryLimit int64) (Nodes, error) {
	n, err := newJob(tree, stateLayout, memoryLimit).fold(nil)
	return Nodes{records: n.records}, err
}

// Write writes a line for each node.
func (n Nodes) Write(w io.Writer) error {
	if n.stream == nil {
		return writeRecords(w, &n.records)
	}
	_, err := n.stream.fold(w)
	return err
}

func writeRecords(w io.Writer, records *paged[record]) (err error) {
	var line []byte
	for number := uint32(1); number < records.length && err == nil; number++ {
		line = records.at(number).appendLine(line[:0])
		_, err = w.Write(line)
	}
	return err
}

// job is a tree, and a way to number its squares.
type job struct {
	tree        quad.Tree
	treeBytes   int64
	memoryLimit int64
	bitmaps     bool // whether the layout is that for two states
	streams     bool // records are dropped after each stretch
	afresh      bool // even the squares that the tree shares are forgotten
}

func newJob(tree quad.Tree, stateLayout bool, memoryLimit int64) job {
	return job{tree: tree, treeBytes: tree.Bytes(), memoryLimit: memoryLimit, bitmaps: tree.Root().MaxState() <= 1 && !stateLayout}
}

// fold numbers the squares. A stream's lines go to out, unless that is nil.
func (j job) fold(out io.Writer) (*numbering, error) {
	n := &numbering{job: j, out: out, bytes: j.treeBytes, slots: make([]uint32, 1<<10), seed: [2]uint64{rand.Uint64(), rand.Uint64()}}
	level := rootLevel(j.tree)
	if level > limit.MaxLevel {
		return n, limit.DepthError("the pattern")
	}
	n.records.add(record{})
	fold := quad.Fold[uint32]
	if j.afresh {
		fold = quad.FoldAfresh[uint32]
	}
	x, y := corner(level)
	_, err := fold(j.tree, x, y, level, n)
	if err == nil && j.streams {
		err = n.endStretch()
	}
	return n, err
}

// rootLevel returns the level of the smallest root, from a leaf up, that holds every cell.
func rootLevel(tree quad.Tree) int {
	x, y, w, h := tree.Extent()
	one := big.NewInt(1)
	y.Sub(y, one)
	level := quad.LeafLevel
	for _, edge := range [...]*big.Int{x, y, w.Add(w, x).Sub(w, one), h.Add(h, y).Sub(h, one)} {
		if edge.Sign() < 0 {
			edge.Not(edge)
		}
		level = max(level, edge.BitLen()+1)
	}
	return level
}

// numbering gives each distinct square of a tree a number, quadrants first.
// It goes by content, since a tree may hold equal squares under different pointers.
type numbering struct {
	job

	out     io.Writer
	dropped uint32 // records, which have the numbers before those that are held
	records paged[record]
	// slots is a hash table, at most three quarters full. A slot has a number in
	// the bits that index the table, and the rest of its record's hash above them.
	slots []uint32
	seed  [2]uint64 // so that no file can make its squares collide
	bytes int64     // of the tree and the fold

	readerBytes int64 // of the tree that a reader will build
}

// Leaf implements [quad.Folder].
func (n *numbering) Leaf(planes []quad.Plane) (uint32, error) {
	before := n.records.length
	number := n.square(planes, quad.LeafLevel, 0, 0)
	return number, n.charge(before, len(planes))
}

// Join implements [quad.Folder].
func (n *numbering) Join(level int, quadrants [4]uint32) (uint32, error) {
	before := n.records.length
	number := n.number(record{parts: quadrants, level: uint16(level)})
	return number, n.charge(before, 0)
}

// mostPerStep is the number of squares in a leaf.
const mostPerStep = quad.LeafSize * quad.LeafSize / 3

var errTooMany = errors.New("the pattern is too large for macrocell output, whose limit is 3 x 2^28 nodes")

// charge accounts for a step of the fold that began with so many records, and makes room for the next.
func (n *numbering) charge(before uint32, planes int) error {
	if n.records.length > before {
		n.readerBytes += quad.NodeBytes + int64(planes)*quad.PlaneBytes + pointerBytes
	}
	if n.streams && n.records.length >= stretch {
		if err := n.endStretch(); err != nil {
			return err
		}
	}
	slots := int64(len(n.slots))
	needed := int64(n.records.length) + mostPerStep
	full := needed > slots/4*3
	if full {
		slots *= 3 // the old table and the new
	}
	if !n.afresh {
		n.bytes += quad.FoldBytes
	}
	if n.bytes+needed*recordBytes+4*slots > n.memoryLimit || n.afresh && n.readerBytes/mostGrowth > n.treeBytes {
		return limit.MemoryError("writing the pattern", n.memoryLimit)
	}
	if !full {
		return nil
	}
	if len(n.slots) >= mostRecords {
		return errTooMany
	}
	n.slots = make([]uint32, 2*len(n.slots))
	for number := uint32(1); number < n.records.length; number++ {
		slot, tag := n.find(n.records.at(number))
		*slot = tag | number
	}
	return nil
}

// square numbers the part of a leaf whose top left cell is (x, y).
func (n *numbering) square(planes []quad.Plane, level uint16, x, y int) uint32 {
	if n.bitmaps && level == bitmapLevel {
		var rows uint64
		for i, row := range planes[0][y : y+bitmapSize] {
			rows |= uint64(uint8(row>>x)) << (i * bitmapSize)
		}
		return n.number(bitmapRecord(rows))
	}
	r := record{level: level}
	half := 1 << (level - 1)
	for q := range r.parts {
		x, y := x+q&1*half, y+q>>1*half
		if level > 1 {
			r.parts[q] = n.square(planes, level-1, x, y)
			continue
		}
		for p := range planes {
			r.parts[q] |= planes[p][y] >> x & 1 << p
		}
	}
	return n.number(r)
}

func (n *numbering) number(r record) uint32 {
	if r.parts == [4]uint32{} {
		return 0
	}
	slot, tag := n.find(&r)
	if *slot == 0 {
		*slot = tag | n.records.add(r)
	}
	return n.dropped + (*slot ^ tag)
}

// find returns the slot that holds a record, or else the free one that should.
func (n *numbering) find(r *record) (slot *uint32, tag uint32) {
	const odd = 0x9E3779B97F4A7C15
	north, south := r.rows(), uint64(r.parts[2])|uint64(r.parts[3])<<32
	high, low := bits.Mul64(north^n.seed[0], south^n.seed[1])
	hash := uint32((high ^ low + uint64(r.level)) * odd >> 32)
	mask := uint32(len(n.slots) - 1)
	tag = hash &^ mask
	for ; ; hash++ {
		slot = &n.slots[hash&mask]
		if *slot == 0 || *slot&^mask == tag && *n.records.at(*slot & mask) == *r {
			return slot, tag
		}
	}
}
