package quad

// Batch makes nodes many to an allocation, which is quicker and leaves the
// collector less to do. Any one node keeps the others alive, so a batch is for
// a tree that is built in one go. The zero value is ready to use.
type Batch struct {
	nodes  []Node
	planes []Plane
	made   int
}

// take cuts n items off a stock. Stocks start small, for the sake of small trees.
func take[T any](stock *[]T, n, made int) []T {
	const largest = 1024
	if len(*stock) < n {
		*stock = make([]T, min(made+MaxPlanes, largest))
	}
	items := (*stock)[:n:n]
	*stock = (*stock)[n:]
	return items
}

func (b *Batch) blank() *Node {
	b.made++
	return &take(&b.nodes, 1, b.made)[0]
}

// NewLeaf is like the function NewLeaf.
func (b *Batch) NewLeaf(planes ...Plane) *Node {
	if planes = trimmed(planes); len(planes) == 0 {
		return nil
	}
	leaf := b.blank()
	leaf.planes = take(&b.planes, len(planes), b.made)
	copy(leaf.planes, planes)
	return leaf.sealed()
}

// NewNode is like the function NewNode.
func (b *Batch) NewNode(nw, ne, sw, se *Node) *Node {
	if nw == nil && ne == nil && sw == nil && se == nil {
		return nil
	}
	return b.blank().join(nw, ne, sw, se)
}
