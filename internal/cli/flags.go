package cli

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/pattern"
)

// The values that flags offer for completion, each with a description after a tab.
var (
	engineChoices = []string{
		"auto\tthe fastest for the pattern",
		"tiles\tbit-packed tiles, on all cores",
		"hashlife\tleaps through regular patterns",
		"ranged\tLarger than Life and HROT",
		"sweep\tclassic: mark, then flip",
		"rows\tclassic: row by row",
		"radial\tclassic: ring by ring",
	}
	ruleChoices = []string{"B3/S23\tConway's Life", "B36/S23\tHighLife", "B3678/S34678\tDay & Night", "B2/S\tSeeds"}
	sizeChoices = []string{"256MiB", "1GiB", "4GiB", "16GiB"}
)

// readFormats returns the choices for --from.
func readFormats() []string { return formatChoices(func(pattern.Format) bool { return true }) }

// writeFormats returns the choices for --format.
func writeFormats() []string { return formatChoices(pattern.Format.Writable) }

func formatChoices(wanted func(pattern.Format) bool) (choices []string) {
	descriptions := map[pattern.Format]string{
		pattern.Grid:      "X and -",
		pattern.RLE:       "run-length encoded",
		pattern.Cells:     "plaintext, O and .",
		pattern.Macrocell: "a quadtree, for huge patterns",
		pattern.Life105:   "Life 1.05, blocks of * and .",
		pattern.Life106:   "Life 1.06, a line for each cell",
		pattern.MCell:     "Mirek's Cellebration",
		pattern.Apgcode:   "a code such as xq4_153",
		pattern.Pairs:     "a table of x and y",
		pattern.DBLife:    "David Bell's plaintext with counts",
		pattern.Matrix:    "a table of 0 and 1",
	}
	for _, format := range pattern.Formats() {
		if wanted(format) {
			choices = append(choices, string(format)+"\t"+descriptions[format])
		}
	}
	return choices
}

func choiceNames(choices []string) []string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i], _, _ = strings.Cut(choice, "\t")
	}
	return names
}

func listChoices(choices []string) string { return strings.Join(choiceNames(choices), ", ") }

// flag describes a flag that takes a value. Its usage names the value in backquotes.
type flag struct {
	name, short, usage string
	choices            []string // for completion
	files              bool     // complete file names instead
}

// addFlag gives cmd a flag whose value parse reads into dst. If the flag is absent, dst is left alone.
func addFlag[T any](cmd *cobra.Command, f flag, dst *T, parse func(string) (T, error)) {
	cmd.Flags().SortFlags = false
	cmd.Flags().FuncP(f.name, f.short, f.usage, func(s string) (err error) {
		*dst, err = parse(s)
		return err
	})
	if !f.files {
		// This fails only for a flag that is missing or registered twice.
		_ = cmd.RegisterFlagCompletionFunc(f.name, cobra.FixedCompletions(f.choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

func addQuietFlag(cmd *cobra.Command, c *console) {
	cmd.Flags().BoolVarP(&c.quiet, "quiet", "q", false, "show no notices and no progress bar")
}

func addJSONFlag(cmd *cobra.Command, dst *bool) {
	cmd.Flags().BoolVar(dst, "json", false, "print a summary as one JSON object")
}

func addFormatFlag(cmd *cobra.Command, dst *pattern.Format) {
	choices := writeFormats()
	addFlag(cmd, flag{name: "format", usage: "write in this `FORMAT`: " + listChoices(choices), choices: choices}, dst, parseWriteFormat)
}

// addSymmetryFlag leaves dst nil if the flag is absent.
func addSymmetryFlag(cmd *cobra.Command, usage string, dst **random.Symmetry) {
	var choices []string
	for _, s := range random.Symmetries() {
		choices = append(choices, s.String())
	}
	addFlag(cmd, flag{name: "symmetry", usage: usage, choices: choices}, dst, func(name string) (*random.Symmetry, error) {
		s, err := random.ParseSymmetry(name)
		return &s, err
	})
}

func orC1(s *random.Symmetry) random.Symmetry { return *cmp.Or(s, new(random.C1)) }

func addOutputFlag(cmd *cobra.Command, o *output) {
	addFlag(cmd, flag{name: "output", short: "o", usage: "write the result to `FILE`", files: true}, &o.file, parseText)
}

// engineFlags say how a game is computed.
type engineFlags struct {
	engine  gameoflife.Engine
	threads int
}

func (f *engineFlags) add(cmd *cobra.Command) {
	usage := "use this `ENGINE`: " + listChoices(engineChoices)
	addFlag(cmd, flag{name: "engine", usage: usage, choices: engineChoices}, &f.engine, parseEngine)
	addThreadsFlag(cmd, &f.threads)
}

func addThreadsFlag(cmd *cobra.Command, dst *int) {
	addFlag(cmd, flag{name: "threads", usage: "use at most `N` threads (default: one for each core)"}, dst, parseThreads)
}

func addMemoryFlag(cmd *cobra.Command, dst *int64) {
	addFlag(cmd, flag{name: "memory", usage: "use at most `SIZE` (default: half the machine's)", choices: sizeChoices}, dst, amount.ParseSize)
}

// spanFlags say how far a game runs.
type spanFlags struct{ ticks, to *big.Int }

func (f *spanFlags) add(cmd *cobra.Command) {
	addFlag(cmd, flag{name: "ticks", short: "n", usage: "advance by `N` generations (default: 1)"}, &f.ticks, amount.ParseCount)
	addFlag(cmd, flag{name: "to", usage: "advance to this `GENERATION`"}, &f.to, amount.ParseCount)
}

func (f *spanFlags) check() error {
	if f.ticks != nil && f.to != nil {
		return usagef("-n and --to both say where to stop; give one of them")
	}
	return nil
}

// last returns the generation at which a game from the seed stops.
func (f *spanFlags) last(s *input) (*big.Int, error) {
	if f.to == nil {
		return new(big.Int).Add(s.Generation, cmp.Or(f.ticks, big.NewInt(1))), nil
	}
	if f.to.Cmp(s.Generation) < 0 {
		return nil, fmt.Errorf("%s: the seed is at generation %v, past --to %v, and life only runs forward; -n counts from the seed",
			s.Source, s.Generation, f.to)
	}
	return f.to, nil
}
