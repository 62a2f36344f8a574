// Bench compares life with bgolly, Golly's command-line program, and prints
// the tables of docs/performance.md.
//
// Usage, from a checkout:
//
//	go run ./bench [-runs N] [-life PATH] [class...]
//
// The classes are soups, leaps, rules, tables, ranged and collection. Leaps, tables and collection
// read the patterns of Debian's golly package, or of the folder that GOLLY_PATTERNS names.
//
// Each time is that of a whole process, reading included, and the best of
// several runs made in turn. Every run must end with the same population.
// Ratio is bgolly's time over life's; memory ratio is life's peak over bgolly's.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	runs := flag.Int("runs", 3, "take the best of this many runs")
	binary := flag.String("life", "", "measure this binary instead of building one")
	flag.Parse()
	if err := bench(*binary, *runs, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func bench(binary string, runs int, asked []string) error {
	classes, err := chooseClasses(asked)
	if err != nil {
		return err
	}
	if runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	if _, err := exec.LookPath("bgolly"); err != nil {
		return fmt.Errorf("%w; it is in Debian's golly package", err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "life-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if binary == "" {
		binary = filepath.Join(dir, "life.exe") // Windows needs the suffix, and other systems ignore it
		build := exec.CommandContext(ctx, "go", "build", "-o", binary, "github.com/gameoflife/gameoflife/cmd/life")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building life: %w\n%s", err, output)
		}
	}
	for _, class := range classes {
		if err := printTable(ctx, class, binary, dir, runs); err != nil {
			return err
		}
	}
	return nil
}

// chooseClasses returns the classes asked for, or all if none was.
func chooseClasses(asked []string) ([]string, error) {
	var all []string
	for _, w := range workloads {
		if !slices.Contains(all, w.class) {
			all = append(all, w.class)
		}
	}
	if len(asked) == 0 {
		return all, nil
	}
	for _, class := range asked {
		if !slices.Contains(all, class) {
			return nil, fmt.Errorf("unknown class %q: choose from %s", class, strings.Join(all, ", "))
		}
	}
	return asked, nil
}

func printTable(ctx context.Context, class, binary, dir string, runs int) error {
	fmt.Println("| Workload | Generations | bgolly | life | life, one thread | Ratio | bgolly memory | life memory | Memory ratio |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|")
	var speeds, speedsAlone, memories []float64
	for _, w := range workloads {
		if w.class != class {
			continue
		}
		path, err := w.source.file(dir)
		if err != nil {
			return err
		}
		results, err := race(ctx, runs, bgolly(w, path), life(binary, w, path), life(binary, w, path, "--threads", "1"))
		if err != nil {
			return fmt.Errorf("%v: %w", w.source, err)
		}
		theirs, ours, alone := results[0], results[1], results[2]
		ratio := theirs.time.Seconds() / ours.time.Seconds()
		memory := float64(ours.peak) / float64(theirs.peak)
		speeds, memories = append(speeds, ratio), append(memories, memory)
		fmt.Printf("| %v | %d | %.2f s | %.3f s | %.3f s | %.1fx | %s | %s | %s |\n", w.source, w.generations,
			theirs.time.Seconds(), ours.time.Seconds(), alone.time.Seconds(), ratio,
			megabytes(theirs.peak), megabytes(ours.peak), share(memory))
		speedsAlone = append(speedsAlone, theirs.time.Seconds()/alone.time.Seconds())
	}
	fmt.Printf("| Geometric mean of %s | | | | %.1fx | **%.1fx** | | | **%s** |\n\n", class,
		geometricMean(speedsAlone), geometricMean(speeds), share(geometricMean(memories)))
	return nil
}

func geometricMean(ratios []float64) float64 {
	var sum float64
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}

// share writes life's memory as a part of bgolly's, which is 0/0 where the system does not tell.
func share(ratio float64) string {
	if math.IsNaN(ratio) {
		return "n/a"
	}
	return fmt.Sprintf("%.2f", ratio)
}

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "n/a"
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
}
