package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/interrupt"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/search"
	"github.com/gameoflife/gameoflife/internal/seed"
)

type searchCommand struct {
	console           *console
	root, rule, state string
	symmetry          *random.Symmetry
	soups             int64
	json              bool
	machine           machineFlags
	cluster           clusterFlags
}

func newSearch(c *console) *cobra.Command {
	s := &searchCommand{console: c, soups: search.Endless}
	cmd := &cobra.Command{
		Use:   "search --root ROOT",
		Short: "Count the objects that many random soups leave",
		Long: `Run the soups ROOT0, ROOT1 and so on until they settle, and count the objects
that they leave. They are Catagolue's soups, and soup:ID is a seed for the other
commands. Ctrl-C stops the search, and prints the census so far.

SYMMETRY is one of these, and soup:ID needs the same:
  C1                                 none, in 16x16 cells
  C2_1 C2_2 C2_4                     a half turn
  C4_1 C4_4                          quarter turns
  D2_+1 D2_+2 D2_x                   one mirror
  D4_+1 D4_+2 D4_+4 D4_x1 D4_x4      two mirrors
  D8_1 D8_4                          all turns and mirrors
  8x32 4x64 2x128 1x256              none, in an oblong

With --listen or --nats, other machines can help: see 'life worker'. All of them
need the same secret in LIFE_TOKEN.`,
		Example: `  life search --root k_test --soups 1e5
  life search --root k_test --soups 1e4 --symmetry D8_1
  life search --root k_test --rule B36/S23 --state highlife
  LIFE_TOKEN=secret life search --root k_test --state big --listen :4222`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("search takes no seed, but got %q; name the soups with --root", args[0])
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return s.run(cmd.Context()) },
	}
	addFlag(cmd, flag{name: "root", usage: "start every soup's id with this `TEXT`"}, &s.root, parseRoot)
	addFlag(cmd, flag{name: "soups", usage: "stop at `N` soups in all (default: run until stopped)"}, &s.soups, parseSoups)
	addFlag(cmd, flag{name: "rule", usage: "search this `RULE` (default: B3/S23)", choices: ruleChoices}, &s.rule, parseText)
	addSymmetryFlag(cmd, "search soups of this `SYMMETRY` (default: C1)", &s.symmetry)
	addFlag(cmd, flag{name: "state", usage: "keep the search in this `FOLDER`, and resume from it", files: true}, &s.state, parseText)
	addJSONFlag(cmd, &s.json)
	s.cluster.add(cmd)
	s.machine.add(cmd)
	addQuietFlag(cmd, c)
	return cmd
}

func (s *searchCommand) run(ctx context.Context) error {
	if s.root == "" {
		return usagef("no root: give any text that names the soups, as in 'life search --root k_test --soups 1e5'")
	}
	if err := s.cluster.check(s.state); err != nil {
		return err
	}
	machine := s.machine.claim()
	ledger, err := s.open()
	if err != nil {
		return err
	}
	defer ledger.Close()
	ledger.Found = func(find search.Find) { s.console.noticef("%s", describeFind(ledger.Job, find)) }

	end := s.console.begin(s.progress(ledger))
	if s.cluster.wanted() {
		err = s.cluster.coordinate(ctx, s.console, ledger, s.soups, s.state, machine)
	} else {
		err = search.Run(ctx, ledger, s.soups, machine)
	}
	end()
	interrupted := errors.Is(err, context.Canceled)
	// Whatever ended it, a census that is not on disk must not be lost.
	if err == nil || interrupted || ledger.Done() > ledger.Saved() {
		if err := s.print(interrupt.Grace(ctx), ledger); err != nil {
			return err
		}
	}
	if interrupted && s.state != "" {
		return advise(err, fmt.Sprintf("The census of %s is saved in %s. The same command resumes it.", report.Counted(ledger.Saved(), "soup"), s.state))
	}
	return err
}

// open returns the ledger to go on from. A rule that cannot be searched leaves no folder behind.
func (s *searchCommand) open() (*search.Ledger, error) {
	rules, err := gameoflife.RuleParser{Tables: seed.InstalledTables()}.Parse(cmp.Or(s.rule, gameoflife.Rules{}.String()))
	_, _, isPath := seed.CutRulePath(s.rule)
	if isPath || (&seed.Seed{Rules: rules}).HasTable() || err != nil && seed.IsTableHere(s.rule) {
		return nil, fmt.Errorf("%s: a search cannot use a rule table; give a Life-like rule of two states, such as B36/S23", s.rule)
	} else if errors.Is(err, rule.ErrUnknown) {
		return nil, fmt.Errorf("a search cannot use a rule table, and needs a Life-like rule of two states: %w", err)
	} else if err != nil {
		return nil, err
	}
	job := search.Job{Root: s.root, Rule: rules.String(), Symmetry: orC1(s.symmetry)}
	if err := new(search.Runner).Prepare(job); err != nil {
		return nil, err
	}
	if !job.Symmetry.Plain() && job.Symmetry.Group()&^rule.Rule(rules).Symmetries() != 0 {
		s.console.noticef("the rule %s lacks the symmetry %v, so the soups will not keep all of it", job.Rule, job.Symmetry)
	}
	if s.state == "" {
		return search.NewLedger(job), nil
	}
	ledger, err := search.Open(s.state, job)
	if err != nil {
		return nil, err
	}
	if done := ledger.Done(); done > s.soups {
		ledger.Close()
		return nil, fmt.Errorf("%s already holds %s, and none can be taken out; give --soups %d or more, or another folder",
			s.state, report.Counted(done, "soup"), done)
	} else if done > 0 {
		s.console.noticef("resuming after %s", report.Counted(done, "soup"))
	}
	if ledger.Renamed > 0 {
		s.console.noticef("renamed %s from an earlier release, so that each hexagonal object has one", report.Counted(int64(ledger.Renamed), "apgcode"))
	}
	return ledger, nil
}

func (s *searchCommand) progress(ledger *search.Ledger) task {
	began, first := time.Now(), ledger.Done()
	return func() (string, float64) {
		done := ledger.Done()
		label := describePace(done, done-first, began)
		if s.soups == search.Endless || s.soups == first {
			return label, -1
		}
		return label, float64(done-first) / float64(s.soups-first)
	}
}

// describePace tells of all the soups that are done, and the rate of those that are new since a time.
func describePace(all, fresh int64, since time.Time) string {
	rate := float64(fresh) / max(time.Since(since).Seconds(), 1e-3)
	return fmt.Sprintf("%s, %s a second", report.Counted(all, "soup"), report.Grouped(big.NewInt(int64(rate))))
}

func (s *searchCommand) print(ctx context.Context, ledger *search.Ledger) error {
	if s.json {
		return s.console.printJSON(ctx, newSearchJSON(ledger.Job, ledger.Total()))
	}
	return s.console.printText(ctx, describeSearch(ledger.Job, ledger.Total()))
}

// machineFlags say how much of this machine a search takes.
type machineFlags struct {
	threads int
	memory  int64
}

func (f *machineFlags) add(cmd *cobra.Command) {
	addThreadsFlag(cmd, &f.threads)
	addMemoryFlag(cmd, &f.memory)
}

// claim shares out the machine. From here on, the process keeps to the memory limit.
func (f *machineFlags) claim() search.Machine {
	return search.Share(f.threads, newBudget(cmp.Or(f.memory, limit.DefaultMemory())).limit)
}

// parseRoot takes only what can be read off a table, and typed again as soup:ID.
func parseRoot(s string) (string, error) {
	if printable(s) != s || strings.ContainsFunc(s, unicode.IsSpace) {
		return "", errors.New("a root is printable text without spaces, such as k_test")
	}
	return parseText(s)
}

func parseSoups(s string) (int64, error) {
	n, err := parseStride(s)
	if err != nil {
		return 0, err
	}
	if n.Cmp(big.NewInt(search.Endless)) > 0 {
		return 0, errors.New("it must be at most 10^18; without --soups, a search runs until it is stopped")
	}
	return n.Int64(), nil
}
