package kernel

import "github.com/gameoflife/gameoflife/internal/engine/circuit"

// portable has one lane, so its block is a window.
var portable = level{
	name: "portable", lanes: 1,
	interleave: interleaveGo,
	separate:   separateGo,
	conway:     conwayGo,
	count:      countGo,
	interpret:  interpretGo,
}

func interleaveGo(block []uint64, windows []Window, used, edge int) {
	for lane := range used {
		for y, row := range windows[lane][edge : Size-edge] {
			block[(edge+y)*len(windows)+lane] = row
		}
	}
}

func separateGo(windows []Window, block []uint64, used, edge int) {
	for lane := range used {
		rows := windows[lane][edge : Size-edge]
		for y := range rows {
			rows[y] = block[(edge+y)*len(windows)+lane]
		}
	}
}

// add sums three bits in every position.
func add(a, b, c uint64) (low, high uint64) {
	odd := a ^ b
	return odd ^ c, a&b | odd&c
}

// across sums each cell and the two beside it.
func across(row uint64) (low, high uint64) { return add(row<<1, row, row>>1) }

func conwayGo(block []uint64, first, last int) {
	rows := (*Window)(block)
	for edge := first; edge <= last; edge++ {
		above0, above1 := across(rows[edge-1])
		level0, level1 := across(rows[edge])
		for y := edge; y < Size-edge; y++ {
			below0, below1 := across(rows[y+1])
			// The 3x3 total is ones + 2*(carry+twos) + 4*fours.
			ones, carry := add(above0, level0, below0)
			twos, fours := add(above1, level1, below1)
			oneTwo := carry ^ twos
			three := ones & oneTwo &^ fours
			four := (carry&twos ^ fours) &^ (ones | oneTwo)
			rows[y] = three | four&rows[y]
			above0, above1, level0, level1 = level0, level1, below0, below1
		}
	}
}

func countGo(totals, block []uint64, edge int) {
	above0, above1 := across(block[edge-1])
	level0, level1 := across(block[edge])
	for y := edge; y < Size-edge; y++ {
		below0, below1 := across(block[y+1])
		ones, carry := add(above0, level0, below0)
		twos, fours := add(above1, level1, below1)
		totals[y], totals[y+blockRows] = ones, carry^twos
		carry &= twos
		totals[y+2*blockRows], totals[y+3*blockRows] = carry^fours, carry&fours
		above0, above1, level0, level1 = level0, level1, below0, below1
	}
}

func interpretGo(space []uint64, code []instruction, strips int) {
	var acc [stripRows]uint64
	for strip := range strips {
		for _, in := range code {
			operand := (*[stripRows]uint64)(space[strip*stripRows+int(in.offset/8):])
			switch in.op {
			case circuit.Load:
				acc = *operand
			case circuit.Store:
				*operand = acc
			case circuit.And:
				for y := range acc {
					acc[y] &= operand[y]
				}
			case circuit.Or:
				for y := range acc {
					acc[y] |= operand[y]
				}
			case circuit.Xor:
				for y := range acc {
					acc[y] ^= operand[y]
				}
			case circuit.Without:
				for y := range acc {
					acc[y] &^= operand[y]
				}
			case circuit.TakeFrom:
				for y := range acc {
					acc[y] = operand[y] &^ acc[y]
				}
			case circuit.FromWest:
				for y := range acc {
					acc[y] <<= 1
				}
			case circuit.FromEast:
				for y := range acc {
					acc[y] >>= 1
				}
			case circuit.End:
			}
		}
	}
}
