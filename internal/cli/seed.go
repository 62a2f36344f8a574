package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/internal/interrupt"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/seed"
	"github.com/gameoflife/gameoflife/pattern"
)

// seedHelp is part of the help of every command that takes a seed.
const seedHelp = `SEED is a pattern file, - for piped input, a name (see 'life patterns'), an
apgcode such as xq4_153, a soup such as random:64x64, or a search's soup:ID.
Of a zip bundle with several patterns, name one as in loops.zip/demo.rle.`

// input is a seed, and the memory in which a command may work on it.
type input struct {
	*seed.Seed

	budget *budget
}

// copy returns a seed that can be used up without harm to this one.
func (s *input) copy() *input { return &input{new(*s.Seed), s.budget} }

// seedFlags are the flags of every command that reads a seed.
type seedFlags struct {
	rule               string
	ruleDirs           []string
	marks              bool // if it is set before add, that is the default
	from               pattern.Format
	memory, inputLimit int64
	density            *float64 // nil if not given, like the next two
	randomSeed         *uint64
	symmetry           *random.Symmetry
	hasEach, each      bool // the command has --each; it was given

	base seed.Loader // once the flags are checked
}

func (f *seedFlags) add(cmd *cobra.Command) {
	addFlag(cmd, flag{name: "rule", usage: "replace the seed's `RULE`, as in B36/S23, WireWorld or my/Loops.rule", files: true}, &f.rule, parseText)
	addFlag(cmd, flag{name: "rule-dir", usage: "look for rule tables in this `FOLDER` too; may be repeated", files: true}, &f.ruleDirs,
		func(folder string) ([]string, error) { return append(f.ruleDirs, folder), nil })
	// These fail only for a flag that is missing or registered twice.
	_ = cmd.RegisterFlagCompletionFunc("rule", completeRule)
	_ = cmd.MarkFlagDirname("rule-dir")
	cmd.Flags().BoolVar(&f.marks, "marks", f.marks, "keep every state of a History or Super rule")
	addFlag(cmd, flag{name: "from", usage: "read the seed in this `FORMAT` (default: told from its content)", choices: readFormats()},
		&f.from, parseReadFormat)
	addFlag(cmd, flag{name: "density", usage: "make this `FRACTION` of a soup live (default: 0.5)"}, &f.density, parseDensity)
	addFlag(cmd, flag{name: "seed", usage: "make the soup of this `NUMBER` (default: 1)"}, &f.randomSeed, parseRandomSeed)
	addSymmetryFlag(cmd, "give soup:ID this `SYMMETRY`, as its search did (default: C1)", &f.symmetry)
	addMemoryFlag(cmd, &f.memory)
	addFlag(cmd, flag{name: "input-limit", usage: "read at most `SIZE` (default: 1GiB)", choices: sizeChoices},
		&f.inputLimit, amount.ParseSize)
}

const defaultInputLimit = 1 << 30

// takesSeed gives cmd one optional argument, the seed.
func takesSeed(cmd *cobra.Command) {
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 {
			return usagef("%s takes one seed, but %q follows %q", cmd.Name(), args[1], args[0])
		}
		return nil
	}
	cmd.ValidArgsFunction = completeSeed(1, 1)
}

// seedWord returns the seed that args name, or standard input if they are empty.
func seedWord(args []string) (string, error) {
	if len(args) > 0 {
		return args[0], nil
	}
	if isTerminal(os.Stdin) {
		return "", usagef(`no seed: name a pattern file or a built-in, as in 'life run glider', or pipe one in, as in: echo "X X X" | life run`)
	}
	return seed.Stdin, nil
}

// loader checks the flags against all the seeds that a command will read.
// From here on, the process keeps to the memory limit.
func (f *seedFlags) loader(c *console, words ...string) (seed.Loader, *budget, error) {
	for _, folder := range f.ruleDirs {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return seed.Loader{}, nil, fmt.Errorf("--rule-dir %s: no such folder; name one that holds .rule files", folder)
		}
	}
	if (f.density != nil || f.randomSeed != nil) && !slices.ContainsFunc(words, seed.IsRandom) {
		return seed.Loader{}, nil, usagef("--density and --seed are for a soup, as in 'life run random:64x64 --density 0.3 --seed 7'")
	}
	if f.symmetry != nil && !slices.ContainsFunc(words, seed.IsSoup) {
		return seed.Loader{}, nil, usagef("--symmetry is for the soup of a search, as in 'life run soup:k_test0 --symmetry D8_1'")
	}
	if first := slices.Index(words, seed.Stdin); first >= 0 && slices.Contains(words[first+1:], seed.Stdin) {
		return seed.Loader{}, nil, usagef("only one of the patterns can be piped in")
	}
	b := newBudget(cmp.Or(f.memory, limit.DefaultMemory()))
	f.base = seed.Loader{
		Reader: pattern.Reader{
			Format: f.from, InputLimit: cmp.Or(f.inputLimit, defaultInputLimit), MemoryLimit: b.limit, RuleParser: gameoflife.RuleParser{Marks: f.marks},
		},
		RuleDirs: f.ruleDirs, MissingTable: "--rule-dir names another folder to look in",
		Density: f.density, RandomSeed: f.randomSeed, Symmetry: orC1(f.symmetry), Reading: c.reading,
	}
	if err := f.base.UseRule(f.rule); err != nil {
		return seed.Loader{}, nil, err
	}
	own := "" // the seed comes last
	if len(words) > 0 {
		own = words[len(words)-1]
	}
	return f.base, b, f.base.CheckRule(own)
}

// spareMarks keeps the marks of a seed that the output will replace, as they would be gone for good.
func (f *seedFlags) spareMarks(o output, args []string) {
	f.marks = f.marks || o.toFile() && isSeedFile(o.file, args)
}

// load reads the seed that args name. Others are the seeds that the command reads with loadBeside.
func (f *seedFlags) load(ctx context.Context, c *console, args []string, others ...string) (*input, error) {
	word, err := seedWord(args)
	if err != nil {
		return nil, err
	}
	loader, b, err := f.loader(c, append(others, word)...)
	if err != nil {
		return nil, err
	}
	s, err := f.read(ctx, c, loader, word)
	return &input{s, b}, err
}

// room is the memory left beside the seed's cells. It lends some slack, so that a small pattern always fits.
func (s *input) room() int64 {
	return max(s.budget.limit-quad.Tree(s.Board).RoughBytes(s.budget.limit/16), 0) + s.budget.slack()/4
}

// loadBeside reads a further pattern, which is to be used under the seed's rule.
func (f *seedFlags) loadBeside(ctx context.Context, c *console, word string, s *input) (*seed.Seed, error) {
	loader := f.base.Beside(s.Seed)
	loader.Reader.MemoryLimit = min(s.room(), s.budget.limit)
	other, err := f.read(ctx, c, loader, word)
	if errors.Is(err, gameoflife.ErrMemoryLimit) && loader.Reader.MemoryLimit < s.budget.limit {
		err = limit.MemoryError("holding "+word+" beside "+s.Source, s.budget.limit)
	}
	if err != nil {
		return nil, err
	}
	if state := int(quad.Tree(other.Board).Root().MaxState()); s.RuleErr == nil && state >= s.Rules.States() {
		return nil, fmt.Errorf("%s: a cell has state %d, but the rule %s of %s has only 0 to %d", other.Source, state, s.Rule, s.Source, s.Rules.States()-1)
	}
	if base, _, _ := strings.Cut(s.Rule, ":"); other.HasRule && other.Rule != s.Rule && other.Rule != base {
		c.noticef("%s is a pattern of rule %.80s, but is used here under %.80s", other.Source, other.Rule, s.Rule)
	}
	return other, nil
}

func (f *seedFlags) read(ctx context.Context, c *console, loader seed.Loader, word string) (*seed.Seed, error) {
	var s *seed.Seed
	err := interrupt.Do(ctx, func() (err error) {
		s, err = loader.Load(word)
		return err
	})
	if choice, ok := errors.AsType[*format.ChoiceError](err); ok && f.hasEach && len(choice.Members) > 1 {
		err = fmt.Errorf("%w; --each takes every one", err)
	}
	if err != nil {
		return nil, seedError(err)
	}
	f.passOnNotices(c, s)
	return s, nil
}

func (f *seedFlags) passOnNotices(c *console, s *seed.Seed) {
	for _, notice := range s.Notices {
		if f.hasEach && (notice == format.MorePatterns || notice == format.MaybeMorePatterns) {
			notice += "; --each takes every one"
		}
		if !f.marks && strings.HasSuffix(notice, format.MarksDropped) {
			notice += "; --marks keeps them"
		}
		c.noticef("%s: %s", s.Source, notice)
	}
}

// seedError adds the way out that the command line has.
func seedError(err error) error {
	switch {
	case errors.As(err, new(seed.UsageError)):
		return usageError{err}
	case errors.As(err, new(seed.UnknownName)):
		return advise(err, "'life patterns' lists the built-in patterns.")
	case errors.Is(err, pattern.ErrAmbiguous):
		return fmt.Errorf("%w; --from FORMAT says which it is", err)
	}
	return err
}

// reading tells the user of a file that is being read.
func (c *console) reading(file *os.File, info fs.FileInfo) (done func()) {
	if file == os.Stdin && isTerminal(file) {
		c.noticef("type or paste a pattern, then end it with Ctrl-D (Ctrl-Z on Windows)")
	}
	if !info.Mode().IsRegular() {
		return func() {} // a slow pipe is another program's work, and that may have a bar of its own
	}
	return c.begin(func() (string, float64) {
		read, err := file.Seek(0, io.SeekCurrent)
		if err != nil || info.Size() == 0 {
			return "reading", -1
		}
		return "reading", float64(read) / float64(info.Size())
	})
}
