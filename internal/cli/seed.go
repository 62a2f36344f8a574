package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"os"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/interrupt"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/pattern"
)

// seed is a pattern as the command line leaves it. Its Generation is never nil,
// and its Rule is canonical if it can be run, and else as written.
type seed struct {
	pattern.Pattern

	source  string // what messages call it
	rules   gameoflife.Rules
	ruleErr error // why the rule cannot be run; the pattern can still be described or converted
	budget  *budget
	file    fs.FileInfo // what it was read from; nil if it was made from its name
	origin  *origin     // nil unless it is the partial file of a run
}

// seedFlags are the flags of every command that reads a seed.
type seedFlags struct {
	rule               string
	from               pattern.Format
	memory, inputLimit int64
	density            *float64 // nil if not given, like randomSeed
	randomSeed         *uint64
}

func (f *seedFlags) add(cmd *cobra.Command) {
	addFlag(cmd, flag{name: "rule", usage: "replace the seed's `RULE`, as in B36/S23", choices: ruleChoices}, &f.rule, parseText)
	addFlag(cmd, flag{name: "from", usage: "read the seed in this `FORMAT` (default: told from its content)", choices: readFormats()},
		&f.from, parseReadFormat)
	addFlag(cmd, flag{name: "density", usage: "make this `FRACTION` of a soup live (default: 0.5)"}, &f.density, parseDensity)
	addFlag(cmd, flag{name: "seed", usage: "make the soup of this `NUMBER` (default: 1)"}, &f.randomSeed, parseRandomSeed)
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
	cmd.ValidArgsFunction = completeSeed(1)
}

// load reads the seed that args name, or standard input if they are empty.
// From here on, the process keeps to the memory limit.
func (f *seedFlags) load(ctx context.Context, c *console, args []string) (*seed, error) {
	if f.rule != "" {
		if _, err := gameoflife.ParseRules(f.rule); err != nil {
			return nil, err
		}
	}
	word := "-"
	if len(args) > 0 {
		word = args[0]
	} else if isTerminal(os.Stdin) {
		return nil, usagef(`no seed: name a pattern file or a built-in, as in 'life run glider', or pipe one in, as in: echo "X X X" | life run`)
	}
	create, err := f.named(word)
	if err != nil {
		return nil, err
	}
	s := &seed{source: word, budget: newBudget(cmp.Or(f.memory, limit.DefaultMemory()))}
	if word == "-" {
		s.source = "standard input"
	}
	err = interrupt.Do(ctx, func() (err error) {
		if create == nil {
			return f.read(c, word, s)
		}
		s.Pattern, err = create(s.budget.limit)
		return err
	})
	if err != nil {
		return nil, readError(s.source, err)
	}
	for _, notice := range s.Notices {
		c.noticef("%s: %s", s.source, notice)
	}
	s.Generation = cmp.Or(s.Generation, new(big.Int))
	s.takeOrigin()
	if s.Rule = cmp.Or(f.rule, s.Rule); s.Rule != "" {
		s.rules, s.ruleErr = gameoflife.ParseRules(s.Rule)
	}
	if s.ruleErr == nil {
		s.Rule = s.rules.String()
	}
	if create != nil {
		s.centreOnGrid()
	}
	return s, nil
}

// read fills in s from a file, or from standard input if the name is "-".
func (f *seedFlags) read(c *console, name string, s *seed) (err error) {
	file := os.Stdin
	if name != "-" {
		if file, err = os.Open(name); err != nil {
			return err
		}
	} else if isTerminal(file) {
		c.noticef("type or paste a pattern, then end it with Ctrl-D (Ctrl-Z on Windows)")
	}
	defer file.Close()
	if s.file, err = file.Stat(); err != nil {
		return err
	}
	reader := pattern.Reader{Format: f.from, Rule: f.rule, InputLimit: cmp.Or(f.inputLimit, defaultInputLimit), MemoryLimit: s.budget.limit}
	s.Pattern, err = readFile(c, file, s.file, reader)
	return err
}

func readFile(c *console, file *os.File, info fs.FileInfo, reader pattern.Reader) (pattern.Pattern, error) {
	if info.IsDir() {
		return pattern.Pattern{}, errors.New("it is a folder; name a pattern file in it")
	}
	// A slow pipe is another program's work, and that may have a bar of its own.
	if info.Mode().IsRegular() {
		defer c.begin(func() (string, float64) {
			read, err := file.Seek(0, io.SeekCurrent)
			if err != nil || info.Size() == 0 {
				return "reading", -1
			}
			return "reading", float64(read) / float64(info.Size())
		})()
	}
	// An empty pipe means that the program before failed, and its result must not replace a good file.
	input := bufio.NewReader(file)
	if _, err := input.Peek(1); errors.Is(err, io.EOF) && (file == os.Stdin || !info.Mode().IsRegular()) {
		return pattern.Pattern{}, errors.New("nothing came in; name a pattern file, or pipe one in")
	}
	return reader.Read(input)
}

func readError(source string, err error) error {
	if errors.Is(err, pattern.ErrAmbiguous) {
		return fmt.Errorf("%s: %w; --from FORMAT says which it is", source, err)
	}
	if syntax, ok := errors.AsType[*pattern.SyntaxError](err); ok && syntax.Line > 0 {
		return fmt.Errorf("%s: line %d: %s", source, syntax.Line, syntax.Cause)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return missingSeed(source)
	}
	return fmt.Errorf("%s: %w", source, withoutPath(err))
}
