package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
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

var workloads = []workload{
	{"soups", soup{2048, "B3/S23"}, 8192, "QuickLife", 8192},
	{"soups", soup{4096, "B3/S23"}, 1024, "QuickLife", 1024},
	{"soups", soup{8192, "B3/S23"}, 128, "QuickLife", 128},
}

// source is where a workload's pattern comes from.
type source interface {
	fmt.Stringer
	// file returns the path of the pattern, which it may write in dir.
	file(dir string) (string, error)
}

// soup is a square in which each cell is live with a chance of one half. It is the same on every run.
type soup struct {
	side int
	rule string
}

func (s soup) String() string { return fmt.Sprintf("%dx%d soup, %s", s.side, s.side, s.rule) }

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
