package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// checkBatches compares RunBatch with windows that are filled, run and read back the plain way.
func checkBatches(t *testing.T, l *level, runs int) {
	chance := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{"B3/S23", "B03/S23", "345/2/4"} {
		r := mustParse(t, name)
		s, plain, planes := newStepper(r, l), newStepper(r, &portable), r.Planes()
		for range runs {
			b := Batch{Size: 1 + chance.IntN(l.lanes), Slabs: 1 + chance.IntN(Slabs)}
			generations, odd, margin := 1+chance.IntN(Halo), chance.IntN(2) == 1, b.margin()
			from := make([]Core, 9*b.Size*planes)
			for y := range rowsOf(from) {
				rowsOf(from)[y] = chance.Uint64() & chance.Uint64() & CoreColumns
			}
			got, want := slices.Clone(from), slices.Clone(from)
			var changes [MaxLanes]uint64
			for lane := range b.Size {
				var tiles [9]uint32
				for i, tile := range chance.Perm(9) {
					tiles[i] = uint32(9*lane + tile)
				}
				first := chance.IntN(Slabs - b.Slabs + 1)
				b.Pieces[lane].Aim(&tiles, planes, first, b.Slabs)
				for p := range planes {
					for y := margin - Halo; y < Size-margin+Halo; y++ {
						down := CoreSize + first*Halo + y - margin
						row := func(x int) uint64 { return from[int(tiles[down/CoreSize*3+x])*planes+p][down%CoreSize] }
						plain.Window(0, p)[y] = row(0)>>CoreSize | row(1) | row(2)<<CoreSize
					}
				}
				plain.Run(1, generations, margin, odd)
				for p := range planes {
					core := &want[int(tiles[4])*planes+p]
					for i, row := range plain.Window(0, p)[margin : Size-margin] {
						y := first*Halo + i
						changes[lane] |= NonzeroBytes(core[y]^row&CoreColumns) << (y / Halo)
						core[y] = row & CoreColumns
					}
				}
			}
			next := b
			next.Size = chance.IntN(b.Size + 1)
			if s.RunBatch(&b, &next, from, got, generations, odd); !slices.Equal(got, want) {
				t.Fatalf("%s, %s: %d pieces of %d slabs are wrong after %d generations", l.name, name, b.Size, b.Slabs, generations)
			}
			for lane, piece := range b.Pieces[:b.Size] {
				if piece.Changes != changes[lane] {
					t.Fatalf("%s, %s, lane %d: changes %x, want %x", l.name, name, lane, piece.Changes, changes[lane])
				}
			}
		}
	}
}

func TestEveryLevelRunsBatches(t *testing.T) {
	for _, l := range levels() {
		checkBatches(t, l, 200)
	}
}
