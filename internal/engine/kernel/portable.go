package kernel

import "github.com/gameoflife/gameoflife/internal/engine/circuit"

// portable has one lane, so its block is a window.
var portable = level{
	name: "portable", lanes: 1,
	interleave: interleaveGo,
	separate:   separateGo,
	conway:     conwayGo,
	tally:      tallyGo,
	count:      countGo,
	interpret:  interpretGo,
	stripStep:  portableStrip,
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

// polynomial is a function of three bits as an exclusive or of products: each
// term is all ones if the product of the bits in its index is among them.
type polynomial [8]uint64

func polynomialOf(table int) (p polynomial) {
	table ^= table & 0x55 << 1
	table ^= table & 0x33 << 2
	table ^= table & 0x0F << 4
	for i := range p {
		p[i] = -uint64(table >> i & 1)
	}
	return p
}

// at evaluates a polynomial that is false at 0.
func (p *polynomial) at(a, b, c uint64) uint64 {
	return a&p[1] ^ b&(p[2]^a&p[3]) ^ c&(p[4]^a&p[5]^b&(p[6]^a&p[7]))
}

func tallyGo(block []uint64, first, last, shape, ifLive, always, crowded int) {
	rows := (*Window)(block)
	inLive, inAll := polynomialOf(2*ifLive), polynomialOf(2*always)
	inCrowd := polynomialOf(crowded&3 | crowded&4<<1) // of the cell and the total's lowest bit
	var hexagon uint64
	if circuit.Shape(shape) == circuit.Hexagon {
		hexagon = ^hexagon
	}
	for edge := first; edge <= last; edge++ {
		above := rows[edge-1]
		above0, above1 := across(above)
		level0, level1 := across(rows[edge])
		for y := edge; y < Size-edge; y++ {
			cell, below := rows[y], rows[y+1]
			below0, below1 := across(below)
			outer0, outer1 := below0, below1
			if circuit.Shape(shape) != circuit.Square {
				west, east := above<<1&hexagon, below>>1&hexagon
				above0, above1, outer0, outer1 = above^west, above&west, below^east, below&east
			}
			ones, carry := add(above0, level0, outer0)
			twos, fours := add(above1, level1, outer1)
			twos, carry = twos^carry, twos&carry
			next := inAll.at(ones, twos, fours^carry) ^ cell&inLive.at(ones, twos, fours^carry)
			if crowded != 0 {
				next ^= fours & carry & (inCrowd[0] ^ cell&inCrowd[1] ^ ones&(inCrowd[2]^inCrowd[3]))
			}
			rows[y], above = next, cell
			above0, above1, level0, level1 = level0, level1, below0, below1
		}
	}
}

func countGo(planes, block []uint64, edge int) {
	to, rows := (*[(circuit.LiveColumns + circuit.CountBits) * blockRows]uint64)(planes), (*Window)(block)
	for y := edge - 1; y <= Size-edge; y++ {
		to[y], to[y+blockRows], to[y+2*blockRows] = rows[y]<<1, rows[y], rows[y]>>1
	}
	above0, above1 := across(rows[edge-1])
	level0, level1 := across(rows[edge])
	for y := edge; y < Size-edge; y++ {
		below0, below1 := across(rows[y+1])
		ones, carry := add(above0, level0, below0)
		twos, fours := add(above1, level1, below1)
		to[y+3*blockRows], to[y+4*blockRows], to[y+5*blockRows] = ones, carry^twos, carry&twos^fours
		above0, above1, level0, level1 = level0, level1, below0, below1
	}
}

// portableStrip is as many rows as the compiler can keep in registers.
const portableStrip = 8

func interpretGo(space []uint64, code []instruction, rows int) {
	var a, b, c, d, e, f, g, h uint64
	var aside [portableStrip]uint64
	for top := 0; top < rows; top += portableStrip {
		strip := space[top:]
		for i := 0; i < len(code); i++ {
			in := code[i]
			o := (*[portableStrip]uint64)(strip[in.offset/8:])
			if in.op > circuit.Aside {
				i++
				p := (*[portableStrip]uint64)(strip[code[i].offset/8:])
				switch in.op - circuit.Aside {
				case circuit.And:
					aside = [...]uint64{p[0] & o[0], p[1] & o[1], p[2] & o[2], p[3] & o[3], p[4] & o[4], p[5] & o[5], p[6] & o[6], p[7] & o[7]}
				case circuit.Or:
					aside = [...]uint64{p[0] | o[0], p[1] | o[1], p[2] | o[2], p[3] | o[3], p[4] | o[4], p[5] | o[5], p[6] | o[6], p[7] | o[7]}
				case circuit.Xor:
					aside = [...]uint64{p[0] ^ o[0], p[1] ^ o[1], p[2] ^ o[2], p[3] ^ o[3], p[4] ^ o[4], p[5] ^ o[5], p[6] ^ o[6], p[7] ^ o[7]}
				default:
					aside = [...]uint64{p[0] &^ o[0], p[1] &^ o[1], p[2] &^ o[2], p[3] &^ o[3], p[4] &^ o[4], p[5] &^ o[5], p[6] &^ o[6], p[7] &^ o[7]}
				}
				in, o = code[i], &aside
			}
			switch in.op {
			case circuit.Load:
				a, b, c, d, e, f, g, h = o[0], o[1], o[2], o[3], o[4], o[5], o[6], o[7]
			case circuit.Store:
				o[0], o[1], o[2], o[3], o[4], o[5], o[6], o[7] = a, b, c, d, e, f, g, h
			case circuit.And:
				a, b, c, d, e, f, g, h = a&o[0], b&o[1], c&o[2], d&o[3], e&o[4], f&o[5], g&o[6], h&o[7]
			case circuit.Or:
				a, b, c, d, e, f, g, h = a|o[0], b|o[1], c|o[2], d|o[3], e|o[4], f|o[5], g|o[6], h|o[7]
			case circuit.Xor:
				a, b, c, d, e, f, g, h = a^o[0], b^o[1], c^o[2], d^o[3], e^o[4], f^o[5], g^o[6], h^o[7]
			case circuit.Without:
				a, b, c, d, e, f, g, h = a&^o[0], b&^o[1], c&^o[2], d&^o[3], e&^o[4], f&^o[5], g&^o[6], h&^o[7]
			case circuit.TakeFrom:
				a, b, c, d, e, f, g, h = o[0]&^a, o[1]&^b, o[2]&^c, o[3]&^d, o[4]&^e, o[5]&^f, o[6]&^g, o[7]&^h
			case circuit.FromWest:
				a, b, c, d, e, f, g, h = a<<1, b<<1, c<<1, d<<1, e<<1, f<<1, g<<1, h<<1
			case circuit.FromEast:
				a, b, c, d, e, f, g, h = a>>1, b>>1, c>>1, d>>1, e>>1, f>>1, g>>1, h>>1
			case circuit.End:
			}
		}
	}
}
