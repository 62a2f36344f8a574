package object

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/ash"
	"github.com/gameoflife/gameoflife/internal/quad"
)

// likelyMoves returns the moves that an engine may have made between two boards, the likeliest first.
//
// The pieces of an engine are as many on both, while those of its output become more. So each shape
// of piece that keeps its number votes for the move of its first copy. Staying is always among them.
func likelyMoves(before, after ash.Shape, ticks int) []image.Point {
	const most = 4
	votes, later := map[image.Point]int{}, kindsOfPiece(after)
	for key, kind := range kindsOfPiece(before) {
		other := later[key]
		if move := other.first.Sub(kind.first); other.count == kind.count && max(move.X, -move.X, move.Y, -move.Y) <= ticks {
			votes[move] += kind.cells
		}
	}
	moves := slices.SortedFunc(maps.Keys(votes), func(a, b image.Point) int {
		return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
	})
	if moves = moves[:min(len(moves), most)]; !slices.Contains(moves, image.Point{}) {
		moves = append(moves, image.Point{})
	}
	return moves
}

// pieceKind is the copies of one shape of touching cells.
type pieceKind struct {
	count, cells int // of copies, and in each
	first        image.Point
}

func kindsOfPiece(s ash.Shape) map[string]pieceKind {
	pieces := make([]ash.Shape, len(s))
	for i, first := range ash.Pieces(s, 1) {
		pieces[first] = append(pieces[first], s[i])
	}
	kinds := map[string]pieceKind{}
	var key []byte
	for _, piece := range slices.Backward(pieces) {
		if piece != nil {
			key = piece.AppendKey(key[:0])
			kinds[string(key)] = pieceKind{kinds[string(key)].count + 1, len(piece), piece[0].Point}
		}
	}
	return kinds
}

// differingPieces lays two shapes over each other, and returns each without the pieces in which they agree.
func differingPieces(a, b ash.Shape, reach int) [2]gameoflife.Board {
	both := a.Union(nil, b)
	pieces, states, differs := ash.Pieces(both, reach), make([][2]uint8, len(both)), make([]bool, len(both))
	for i, c := range both {
		states[i] = [2]uint8{takeState(&a, c.Point), takeState(&b, c.Point)}
		differs[pieces[i]] = differs[pieces[i]] || states[i][0] != states[i][1]
	}
	var rests [2]quad.Builder
	for i, c := range both {
		for side, state := range states[i] {
			if state != 0 && differs[pieces[i]] {
				rests[side].Set(int64(c.X), int64(c.Y), state)
			}
		}
	}
	return [2]gameoflife.Board{gameoflife.Board(rests[0].Tree()), gameoflife.Board(rests[1].Tree())}
}
