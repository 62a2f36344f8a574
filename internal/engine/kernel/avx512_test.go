package kernel

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

// Most machines lack AVX-512. So that its routines are tested
// everywhere, this runs their assembly text on a model of the few instructions
// that they use. The model also fails on any access outside the given slices.
func TestAVX512OnAModelCPU(t *testing.T) {
	if testing.Short() {
		t.Skip("the model is slow, and the same in every build")
	}
	source, err := os.ReadFile("vector_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	call := func(name string, arguments map[string]uint64, first, second []uint64) {
		_, body, _ := strings.Cut(string(source), "TEXT ·"+name+"(SB)")
		body, _, _ = strings.Cut(body, "\n\n")
		cpu := modelCPU{t: t, scalars: arguments, vectors: map[string][8]uint64{}, memory: [3][]uint64{nil, first, second}}
		cpu.run(strings.Split(strings.ReplaceAll(body, "; ", "\n"), "\n")[1:])
	}
	const first, second = 1 << 32, 2 << 32
	model := level{
		name: "avx512 model", lanes: 8, stripStep: 4, interleave: interleaveGo, separate: separateGo,
		conway: func(block []uint64, from, to int) {
			call("conwayAVX512", map[string]uint64{"block_base+0(FP)": first, "first+24(FP)": uint64(from), "last+32(FP)": uint64(to)}, block[:8*Size], nil)
		},
		tally: func(block []uint64, from, to, shape, ifLive, always, crowded int) {
			call("tallyAVX512", map[string]uint64{
				"block_base+0(FP)": first, "first+24(FP)": uint64(from), "last+32(FP)": uint64(to), "shape+40(FP)": uint64(shape),
				"ifLive+48(FP)": uint64(ifLive), "always+56(FP)": uint64(always), "crowded+64(FP)": uint64(crowded),
			}, block[:8*Size], nil)
		},
		count: func(planes, block []uint64, edge int) {
			call("countAVX512", map[string]uint64{"planes_base+0(FP)": first, "block_base+24(FP)": second, "edge+48(FP)": uint64(edge)}, planes, block[:8*Size])
		},
		interpret: func(space []uint64, code []instruction, rows int) {
			var words []uint64
			for _, in := range code {
				words = append(words, uint64(in.op)|uint64(in.offset)<<32)
			}
			call("interpretAVX512", map[string]uint64{"space_base+0(FP)": first, "code_base+24(FP)": second, "rows+48(FP)": uint64(rows)}, space, words)
		},
	}
	checkSampleRules(t, &model, 3)
	checkEveryPiece(t, &model)
	model.avx2 = UsesAVX2() // whose moves AVX-512 uses, on wider blocks
	checkBatches(t, &model, 6)
}

// modelCPU takes operands in the order of Go's assembler: the destination is last.
type modelCPU struct {
	t            *testing.T
	scalars      map[string]uint64 // registers and arguments
	vectors      map[string][8]uint64
	memory       [3][]uint64 // by the upper half of an address
	carry, equal bool
}

func (c *modelCPU) run(lines []string) {
	labels, pieces := map[string]int{}, map[uint64]int{} // lines by name, and by their distance from the start
	for i, line := range lines {
		if name, ok := strings.CutSuffix(line, ":"); ok {
			labels[name] = i
		} else if _, bytes, ok := strings.Cut(line, "PCALIGN "); ok {
			pieces[uint64(len(pieces)+1)*c.scalar(bytes)] = i
		}
	}
	for i := 0; ; i++ {
		name, rest, _ := strings.Cut(strings.TrimSpace(lines[i]), " ")
		o := strings.Split(rest, ", ")
		switch name {
		case "RET":
			return
		case "JMP", "JCS", "JCC", "JEQ":
			to, known := labels[o[0]]
			if !known {
				to = pieces[c.scalar(o[0])]
			}
			if map[string]bool{"JMP": true, "JCS": c.carry, "JCC": !c.carry, "JEQ": c.equal}[name] {
				i = to
			}
		case "LEAQ":
			_, distance, _ := strings.Cut(strings.TrimSuffix(o[0], "(SB)"), "+")
			c.scalars[o[1]] = c.scalar("$" + distance)
		case "MOVQ":
			c.scalars[o[1]] = c.scalar(o[0])
		case "MOVL":
			words, offset := c.address(o[0])
			c.scalars[o[1]] = uint64(uint32(words[0] >> (8 * offset)))
		case "ADDQ":
			c.scalars[o[1]] += c.scalar(o[0])
		case "IMUL3Q":
			c.scalars[o[2]] = c.scalar(o[0]) * c.scalar(o[1])
		case "CMPQ":
			c.carry, c.equal = c.scalar(o[0]) < c.scalar(o[1]), c.scalar(o[0]) == c.scalar(o[1])
		case "VZEROUPPER":
		default:
			if !strings.HasSuffix(name, ":") {
				c.vectorOp(name, o)
			}
		}
	}
}

func (c *modelCPU) scalar(operand string) uint64 {
	if n, err := strconv.ParseInt(operand[1:], 10, 64); operand[0] == '$' && err == nil {
		return uint64(n)
	}
	value, ok := c.scalars[operand]
	if !ok {
		c.t.Fatalf("%s has no value", operand)
	}
	return value
}

func (c *modelCPU) address(operand string) (words []uint64, offset uint64) {
	displacement, base, _ := strings.Cut(strings.TrimSuffix(operand, ")"), "(")
	address := c.scalar("$"+displacement) + c.scalar(base)
	return c.memory[address>>32][uint32(address)/8:], address % 8
}

func (c *modelCPU) vector(operand string) [8]uint64 {
	if operand[0] == 'Z' {
		return c.vectors[operand]
	}
	words, _ := c.address(operand)
	return [8]uint64(words)
}

func (c *modelCPU) vectorOp(name string, o []string) {
	var result [8]uint64
	for lane := range result {
		in := func(i int) uint64 { return c.vector(o[i])[lane] }
		switch name {
		case "VMOVDQU64":
			result[lane] = in(0)
		case "VPADDQ":
			result[lane] = in(1) + in(0)
		case "VPSRLQ":
			result[lane] = in(1) >> c.scalar(o[0])
		case "VPANDQ":
			result[lane] = in(1) & in(0)
		case "VPORQ":
			result[lane] = in(1) | in(0)
		case "VPXORQ":
			result[lane] = in(1) ^ in(0)
		case "VPANDNQ":
			result[lane] = ^in(1) & in(0)
		case "VPTERNLOGQ": // the destination gives the high bit of the index
			table, high, middle, low := c.scalar(o[0]), in(3), in(2), in(1)
			for bit := range 64 {
				result[lane] |= table >> (high>>bit&1<<2 | middle>>bit&1<<1 | low>>bit&1) & 1 << bit
			}
		default:
			c.t.Fatalf("the model lacks %s", name)
		}
	}
	if to := o[len(o)-1]; to[0] == 'Z' {
		c.vectors[to] = result
	} else {
		words, _ := c.address(to)
		*(*[8]uint64)(words) = result
	}
}
