// Package ash proves that a board has settled, and splits it into objects.
//
// The board is run for some generations, and cut into clusters whose cells
// never come close enough in that time to share a neighbour. A cluster that
// returns to its own shape is periodic. If all are, and those that move can
// never meet another, the whole future of the board is known.
//
// A cluster may hold several objects that merely sit close; split.go parts
// them as apgsearch does. Ash is much alike, so a Resolver remembers each
// cluster that it has seen.
package ash

import (
	"image"

	"github.com/gameoflife/gameoflife/internal/engine/sparse"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// A board comes to this package as a list of cells.
type (
	Shape = sparse.Shape
	Cell  = sparse.Cell
)

// ShapeOf lists the cells of a tree that lie in a window.
func ShapeOf(t quad.Tree, window image.Rectangle) Shape { return sparse.ShapeOf(t, window) }

// CellBytes is about the most memory that this package uses for each cell of a board.
const CellBytes = 400

// Cluster is a periodic shape. It is shared, and must not be changed.
type Cluster struct {
	Period      int
	Move        image.Point // in one period
	Populations []int       // by phase
	Objects     []Object    // its parts, by apgcode; none if the rule has more than two states

	phases []Shape // every stride-th, about the first cell
	stride int
	hull   hull
	radius int // how far the hull reaches from the first cell
}

// Object is a part of a cluster that needs no other.
type Object struct {
	Apgcode string
	Box     image.Rectangle // in the cluster's first phase, about its first cell
	Period  int
	Move    image.Point // in one period
}

// Placed is a cluster on a board, in its first phase.
type Placed struct {
	*Cluster
	At image.Point // of its first cell
}

// Ash is a board, split.
type Ash struct {
	Clusters  []Placed
	Unsettled int  // the cells that belong to no periodic cluster
	Settled   bool // there are none, and no two clusters will ever meet
}
