package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strconv"
)

// workload is a pattern and how far to run it. The algorithm and step are for
// bgolly, and are the fastest found; life is given no such help.
type workload struct {
	class       string
	source      source
	generations uint64
	algorithm   string
	step        uint64
}

// lopsidedLife is Conway's rule, but a cell is also born of its north and north-east
// neighbours alone. That has no symmetry, so only a MAP string can spell it.
const lopsidedLife = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiA6IDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

var workloads = []workload{
	{"soups", soup{2048, "B3/S23"}, 8192, "QuickLife", 8192},
	{"soups", soup{4096, "B3/S23"}, 1024, "QuickLife", 1024},
	{"soups", soup{8192, "B3/S23"}, 128, "QuickLife", 128},

	{"leaps", soup{1024, "B3/S23"}, 1 << 17, "QuickLife", 1 << 17},
	{"leaps", golly("HashLife/unlimited-novelty.mc"), 1 << 17, "HashLife", 1 << 13},
	{"leaps", golly("HashLife/metapixel-parity64.mc.gz"), 1 << 22, "HashLife", 1 << 22},
	{"leaps", golly("HashLife/linear-propagator-p237228340.mc.gz"), 1 << 23, "HashLife", 1 << 19},
	{"leaps", golly("HashLife/demonoid-c512-hashlife-friendly.mc.gz"), 1 << 20, "HashLife", 1 << 20},
	{"leaps", golly("HashLife/catacryst.mc"), 1 << 30, "HashLife", 1 << 26},
	{"leaps", golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1 << 40, "HashLife", 1 << 40},

	{"rules", soup{1536, "B3/S23:T1536,1536"}, 1024, "QuickLife", 1024},
	{"rules", soup{2048, "B3678/S34678"}, 1024, "QuickLife", 1024},
	{"rules", soup{4096, "B36/S23"}, 1024, "QuickLife", 1024},
	{"rules", soup{4096, "B3/S2-i34q"}, 1024, "QuickLife", 1024},
	{"rules", soup{384, "345/2/4"}, 256, "Generations", 256},
	{"rules", soup{2048, "B245/S3H"}, 1024, "QuickLife", 1024},
	{"rules", soup{2048, lopsidedLife}, 1024, "QuickLife", 1024},
	{"rules", soup{2048, "B017/S1"}, 1024, "QuickLife", 1024},

	{"tables", golly("WireWorld/primes.mc"), 1 << 21, "RuleLoader", 1 << 19},
	{"tables", golly("Loops/Evoloop.rle"), 10240, "RuleLoader", 1024},
	{"tables", golly("Self-Rep/Codd/Goucher-replicator.mc.gz"), 1 << 25, "RuleLoader", 1 << 25},
	{"tables", golly("Other-Rules/HPP-demo.rle"), 256, "RuleLoader", 32},
	{"tables", golly("Turmites/ComputerArt.rle"), 1 << 20, "RuleLoader", 1 << 20},

	{"ranged", soup{1024, "R2,C0,M0,S3..6,B3..5,NN:T1024,1024"}, 32, "Larger than Life", 32},
	{"ranged", soup{1024, "R5,C0,M1,S34..58,B34..45,NM"}, 256, "Larger than Life", 256},
	{"ranged", soup{768, "R10,C0,M1,S81..172,B85..138,NC:T768,768"}, 64, "Larger than Life", 64},
	{"ranged", soup{1536, "R50,C0,M1,S2267..5100,B2830..3777,NM:T1536,1536"}, 256, "Larger than Life", 256},

	// The rest of Golly's HashLife folder, bar wolfram22.mc, whose rule is not Life-like.
	// Each runs until bgolly needs about one to three seconds, with the best of up to three steps.
	{"collection", golly("HashLife/broken-lines.mc"), 1 << 21, "HashLife", 1 << 18},
	{"collection", golly("HashLife/gotts-dots.mc"), 1 << 26, "HashLife", 1 << 20},
	{"collection", golly("HashLife/hashlife-oddity2.mc"), 1 << 20, "HashLife", 1 << 20},
	{"collection", golly("HashLife/hexadecimal.mc.gz"), 1 << 16, "HashLife", 1 << 16},
	{"collection", golly("HashLife/jagged.mc"), 1 << 21, "HashLife", 1 << 18},
	{"collection", golly("HashLife/jagged2.mc"), 1 << 18, "HashLife", 1 << 12},
	{"collection", golly("HashLife/loafer-gun-p8388608-linear.mc.gz"), 1 << 18, "HashLife", 1 << 18},
	{"collection", golly("HashLife/logarithmic-width.mc"), 1 << 25, "HashLife", 1 << 25},
	{"collection", golly("HashLife/metacatacryst.mc"), 1 << 30, "HashLife", 1 << 30},
	{"collection", golly("HashLife/metapixel-galaxy.mc.gz"), 1 << 17, "HashLife", 1 << 17},
	{"collection", golly("HashLife/metapixel-p216-gun.mc.gz"), 1 << 17, "HashLife", 1 << 11},
	{"collection", golly("HashLife/mosquito5.mc"), 1 << 14, "HashLife", 1 << 8},
	{"collection", golly("HashLife/nick-gotts-2.mc"), 1 << 23, "HashLife", 1 << 20},
	{"collection", golly("HashLife/puzzle.mc"), 1 << 16, "HashLife", 1 << 10},
	{"collection", golly("HashLife/totalperiodic.mc"), 1 << 20, "HashLife", 1 << 17},
	{"collection", golly("HashLife/wedge-grow.mc"), 1 << 32, "HashLife", 1 << 29},
	{"collection", golly("HashLife/hashlife-oddity1.mc"), 1 << 14, "HashLife", 1 << 11},
	{"collection", golly("HashLife/nick-gotts-1.mc"), 1 << 18, "HashLife", 1 << 18},
	{"collection", golly("HashLife/ruler.mc"), 1 << 36, "HashLife", 1 << 33},
	{"collection", golly("HashLife/triple-Snark-wick-extruder.rle.gz"), 1 << 13, "HashLife", 1 << 13},
}

// source is where a workload's pattern comes from.
type source interface {
	fmt.Stringer
	// file returns the path of the pattern, which it may write in dir.
	file(dir string) (string, error)
}

func gollyPatterns() string { return cmp.Or(os.Getenv("GOLLY_PATTERNS"), "/usr/share/golly/Patterns") }

// gollyRules is the folder of rule tables, which lies beside that of the patterns.
func gollyRules() string { return filepath.Join(gollyPatterns(), "..", "Rules") }

// golly is a file in Golly's pattern collection.
type golly string

func (g golly) String() string { return path.Base(string(g)) }

func (g golly) file(string) (string, error) {
	name := filepath.Join(gollyPatterns(), string(g))
	if _, err := os.Stat(name); err != nil {
		return "", fmt.Errorf("%w; install Debian's golly package, or set GOLLY_PATTERNS to Golly's Patterns folder", err)
	}
	return name, nil
}

// soup is a square in which each cell is live with a chance of one half. It is the same on every run.
type soup struct {
	side int
	rule string
}

func (s soup) String() string {
	rule := s.rule
	if rule == lopsidedLife {
		rule = "a MAP rule"
	}
	return fmt.Sprintf("%dx%d soup, %s", s.side, s.side, rule)
}

// file streams the soup out as RLE. Holding it in memory would spoil the
// measurements, as Linux counts a parent's memory in its child's peak.
func (s soup) file(dir string) (string, error) {
	f, err := os.Create(filepath.Join(dir, "soup.rle"))
	if err != nil {
		return "", err
	}
	out := bufio.NewWriter(f) // keeps its first error for Flush
	line := fmt.Appendf(nil, "x = %d, y = %d, rule = %s\n", s.side, s.side, s.rule)
	_, _ = out.Write(line)
	line = line[:0]
	put := func(count int, tag byte) {
		if count > 1 {
			line = strconv.AppendInt(line, int64(count), 10)
		}
		if line = append(line, tag); len(line) > 66 || tag == '!' {
			_, _ = out.Write(append(line, '\n'))
			line = line[:0]
		}
	}
	random := rand.NewPCG(uint64(s.side), 0)
	for y := range s.side {
		if y > 0 {
			put(1, '$')
		}
		state, count := random.Uint64()&1, 1
		for range s.side - 1 {
			if next := random.Uint64() & 1; next != state {
				put(count, "bo"[state])
				state, count = next, 0
			}
			count++
		}
		put(count, "bo"[state])
	}
	put(1, '!')
	return f.Name(), errors.Join(out.Flush(), f.Close())
}
