package table

import (
	"strconv"
	"strings"
)

// Tree decides by one place after another.
type Tree struct {
	// Order lists the places as they are asked, from the root. The centre is last.
	Order []int
	// Nodes has a number for each state: an earlier node, or for the centre the
	// next state. The last node is the root.
	Nodes [][]uint32
}

func (t *Tree) next(square *[9]uint8) uint8 {
	at := uint32(len(t.Nodes) - 1)
	for _, place := range t.Order {
		at = t.Nodes[at][square[place]]
	}
	return uint8(at)
}

var treeOrders = map[int][]int{4: {1, 3, 5, 7, Centre}, 8: {0, 2, 6, 8, 1, 3, 5, 7, Centre}}

func (d *definition) readTree(s section) error {
	t, nodes, last := &Tree{}, 0, s.heading
	var levels []uint8
	for number, line := range s.lines {
		last = number
		if key, value, found := setting(line); found {
			n, _ := strconv.Atoi(value)
			switch {
			case len(levels) > 0:
				return faultAt(number, "%.40q comes after the first node; settings go before the nodes", line)
			case key == "num_states" && 2 <= n && n <= 256:
				d.states = n
			case key == "num_neighbors" && treeOrders[n] != nil:
				t.Order = treeOrders[n]
			case key == "num_nodes" && n > 0:
				nodes = n
			default:
				return faultAt(number, "%.40q is none of num_states=2 to 256, num_neighbors=4 or 8, and num_nodes=1 or more", line)
			}
			continue
		}
		if d.states == 0 || t.Order == nil || nodes == 0 {
			return faultAt(number, "num_states, num_neighbors and num_nodes must come before the first node")
		}
		level, node, err := d.readNode(number, line, levels, len(t.Order))
		if err != nil {
			return err
		}
		levels, t.Nodes = append(levels, level), append(t.Nodes, node)
	}
	switch {
	case len(levels) == 0:
		return faultAt(last, "the tree has no nodes")
	case len(levels) != nodes:
		return faultAt(last, "the tree has %d nodes, but num_nodes is %d; is the file whole?", len(levels), nodes)
	case int(levels[nodes-1]) != len(t.Order):
		return faultAt(last, "the last node is the root, so its level must be %d, not %d", len(t.Order), levels[nodes-1])
	}
	d.tree, d.neighbours = t, t.Order[:len(t.Order)-1]
	return nil
}

// readNode reads a level and its numbers, given the levels of the earlier nodes.
func (d *definition) readNode(number int, line string, levels []uint8, top int) (level uint8, node []uint32, err error) {
	node = make([]uint32, 0, d.states)
	for word := range strings.FieldsSeq(line) {
		n, err := strconv.ParseUint(word, 10, 31)
		switch {
		case err != nil:
			return 0, nil, faultAt(number, "%.40q is not a number that a node can hold", word)
		case level == 0 && (n < 1 || int(n) > top):
			return 0, nil, faultAt(number, "a node's level is 1 to %d, not %d", top, n)
		case level == 0:
			level = uint8(n)
			continue
		case len(node) == d.states:
			return 0, nil, faultAt(number, "a node has a level and %d numbers, one for each state, but this has more", d.states)
		case level == 1 && int(n) >= d.states:
			return 0, nil, faultAt(number, "there is no state %d, as num_states is %d", n, d.states)
		case level > 1 && (int(n) >= len(levels) || levels[n] != level-1):
			return 0, nil, faultAt(number, "%d is not an earlier node of level %d; nodes count from 0", n, level-1)
		}
		node = append(node, uint32(n))
	}
	if len(node) < d.states {
		return 0, nil, faultAt(number, "a node has a level and %d numbers, one for each state, but this has %d", d.states, len(node))
	}
	return level, node, nil
}
