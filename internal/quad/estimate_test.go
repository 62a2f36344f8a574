package quad_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/gameoflife/gameoflife/internal/quad"
)

func scatter(side int64) *quad.Builder {
	random := rand.New(rand.NewPCG(1, 2))
	var cells quad.Builder
	for range 500 {
		cells.Set(random.Int64N(side)-side/2, random.Int64N(side)-side/2, 1)
	}
	return &cells
}

func TestEstimatesCountTheNodesAboveLoneCells(t *testing.T) {
	for _, side := range []int64{100, 1000, 1e6, 1e15} {
		tree, leaves := scatter(side).Tree(), scatter(side).Leaves()
		inner := tree.Bytes() - int64(len(leaves))*(quad.NodeBytes+quad.PlaneBytes)
		if !quad.CanAssemble(leaves, inner) || quad.CanAssemble(leaves, inner-1) {
			t.Errorf("side %d: the inner nodes should take just %d bytes", side, inner)
		}
		if !quad.Assemble(leaves).Equal(tree) {
			t.Errorf("side %d: counting moved the leaves", side)
		}
		if rough := tree.RoughBytes(1 << 30); rough < tree.Bytes() || rough > 2*tree.Bytes() {
			t.Errorf("side %d: roughly %d bytes, but exactly %d", side, rough, tree.Bytes())
		}
	}
}

func TestOverlayWithinGivesAllOrNothing(t *testing.T) {
	below := scatter(1e6).Tree()
	top := below.Translate(big.NewInt(7), big.NewInt(9))
	for bytes := int64(1); bytes < 1<<30; bytes *= 2 {
		both, ok := below.OverlayWithin(top, bytes)
		if ok && (bytes < top.Bytes() || !both.Equal(below.Overlay(top))) || !ok && bytes > 16*top.Bytes() {
			t.Errorf("within %d bytes: %v", bytes, ok)
		}
	}
}
