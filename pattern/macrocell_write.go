package pattern

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
)

func writeMacrocell(e *encoder, p Pattern) error {
	tree := quad.Tree(p.Board)
	rule, err := headerRule(p.Rule)
	if err != nil {
		return err
	}
	generation, err := generationToWrite(p)
	if err != nil {
		return err
	}
	level := rootLevel(tree)
	if level > limit.MaxLevel {
		return limit.DepthError("the pattern")
	}
	nodes := numbering{
		encoder: e,
		bitmaps: tree.Root().MaxState() <= 1 && !takesStateLayout(rule),
		bytes:   tree.Bytes(),
		slots:   make([]uint32, pageLength),
		seed:    [2]uint64{rand.Uint64(), rand.Uint64()},
	}
	nodes.records.add(record{})
	x, y := macrocellCorner(level)
	if _, err := quad.Fold(tree, x, y, level, &nodes); err != nil {
		return err
	}

	head := fmt.Appendf(nil, "%s (life)\n#R %s\n", macrocellMark, rule)
	if generation.Sign() > 0 {
		head = fmt.Appendf(head, "#G %v\n", generation)
	}
	_, err = e.out.Write(head)
	e.writeRemarks(p, "#N ", "#O ", "#C ")
	var line []byte
	for number := uint32(1); number < nodes.records.length && err == nil; number++ {
		line = nodes.records.at(number).appendLine(line[:0])
		_, err = e.out.Write(line)
	}
	return err
}

// takesStateLayout reports whether Golly runs a rule on an algorithm for many
// states, which cannot read bitmaps. Rules that are not known here are told by
// their shape: Generations have two slashes, and the name of a table has none.
func takesStateLayout(rule string) bool {
	if rules, err := gameoflife.ParseRules(rule); err == nil {
		return rules.States() > 2
	}
	rule, _, _ = strings.Cut(rule, ":")
	isWolfram := strings.HasPrefix(rule, "W") && consistsOf(rule[1:], "0123456789")
	return strings.Count(rule, "/") != 1 && !isWolfram && !strings.HasPrefix(rule, "MAP")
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
	*encoder
	bitmaps bool // whether the layout is that for two states
	records paged[record]
	// slots is a hash table, at most three quarters full. A slot has a number in
	// the bits that index the table, and the rest of its record's hash above them.
	slots []uint32
	seed  [2]uint64 // so that no file can make its squares collide
	bytes int64     // of the tree and the fold
}

// Leaf implements [quad.Folder].
func (n *numbering) Leaf(planes []quad.Plane) (uint32, error) {
	return n.square(planes, quad.LeafLevel, 0, 0), n.charge()
}

// Join implements [quad.Folder].
func (n *numbering) Join(level int, quadrants [4]uint32) (uint32, error) {
	return n.number(record{parts: quadrants, level: uint16(level)}), n.charge()
}

// charge accounts for one step of the fold, and makes room for the next.
func (n *numbering) charge() error {
	const mostPerStep = quad.LeafSize * quad.LeafSize / 3
	slots := int64(len(n.slots))
	needed := int64(n.records.length) + mostPerStep
	full := needed > slots/4*3
	if full {
		slots *= 3 // the old table and the new
	}
	n.bytes += quad.FoldBytes
	if err := n.checkFits(n.bytes + needed*recordBytes + 4*slots); err != nil || !full {
		return err
	}
	if len(n.slots) >= mostRecords {
		return errors.New("the pattern is too large for macrocell output, whose limit is 3 x 2^28 nodes")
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
	return *slot ^ tag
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
