package cli

import (
	"context"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/object"
)

type identifyCommand struct {
	analysisCommand

	period *big.Int
}

func newIdentify(c *console) *cobra.Command {
	i := &identifyCommand{analysisCommand: analysisCommand{console: c}}
	cmd := &cobra.Command{
		Use:   "identify [SEED]",
		Short: "Find a pattern's period, speed or lifespan",
		Long: `Say whether a pattern is a still life, an oscillator or a spaceship, or else dies,
settles or grows. Periods and lifespans are proved; growth is observed.

` + seedHelp,
		Example: `  life identify pulsar                        period, symmetry, heat and apgcode
  life identify acorn --json                  lifespan and final population
  life identify xq4_153 --rule B36/S23        under other rules
  life identify gemini.mc --period 33699586   test a period by one leap`,
		RunE: func(cmd *cobra.Command, args []string) error { return i.run(cmd.Context(), args) },
	}
	addFlag(cmd, flag{name: "period", usage: "only test, by one leap, whether it recurs after `N` generations"}, &i.period, parseStride)
	i.add(cmd)
	return cmd
}

func (i *identifyCommand) run(ctx context.Context, args []string) error {
	if i.period != nil && i.limit > 0 {
		return usagef("--period and --limit both say how far to run; give one of them")
	}
	return i.ask(ctx, args, func(ctx context.Context, a *analysisCommand, s *input) error {
		if i.period != nil {
			return a.testPeriod(ctx, s, i.period)
		}
		return a.identify(ctx, s)
	})
}

func (a *analysisCommand) identify(ctx context.Context, s *input) error {
	var id object.Identity
	err := a.watch(s, func(opts *object.Options) (err error) {
		id, err = object.Identify(ctx, s.Board, opts)
		return err
	})
	if err != nil {
		return err
	}
	defer a.adviseOn(id.Kind)
	if a.json {
		return a.console.printJSON(ctx, newIdentityJSON(id, s.Rule))
	}
	return a.console.printText(ctx, labelled(report.Identity(id)))
}

// testPeriod answers --period. No is as good an answer as yes.
func (a *analysisCommand) testPeriod(ctx context.Context, s *input, period *big.Int) error {
	var motion object.Motion
	var recurs bool
	err := s.analyse(a.console, object.Options{Threads: a.threads}, period, func(opts *object.Options) (err error) {
		motion, recurs, err = object.Recurs(ctx, s.Board, period, opts)
		return err
	})
	if err != nil {
		return err
	}
	if a.json {
		return a.console.printJSON(ctx, struct {
			Recurs bool `json:"recurs"`
			motionJSON
			Ticks *big.Int `json:"ticks"`
			Rule  string   `json:"rule"`
		}{recurs, newMotionJSON(motion), period, s.Rule})
	}
	return a.console.printText(ctx, labelled(report.Recurrence(period, motion, recurs)))
}

// identityJSON has pointers where 0 is a value, so that a key is absent only if it does not apply.
type identityJSON struct {
	Kind     object.Kind `json:"kind"`
	Observed bool        `json:"observed,omitempty"`
	Name     string      `json:"name,omitempty"`
	Apgcode  string      `json:"apgcode,omitempty"`
	motionJSON
	*cycleJSON
	Lifespan        *int64 `json:"lifespan,omitempty"`
	FinalPopulation *int64 `json:"final_population,omitempty"`
	Growth          *int64 `json:"growth,omitempty"`
	Ticks           int64  `json:"ticks"`
	Rule            string `json:"rule"`
}

type motionJSON struct {
	Period *big.Int `json:"period,omitempty"`
	DX     *big.Int `json:"dx,omitempty"`
	DY     *big.Int `json:"dy,omitempty"`
	Speed  string   `json:"speed,omitempty"`
}

type cycleJSON struct {
	MinPopulation  int64   `json:"min_population"`
	MaxPopulation  int64   `json:"max_population"`
	MeanPopulation float64 `json:"mean_population"`
	Width          int64   `json:"width"`
	Height         int64   `json:"height"`
	Mod            int64   `json:"mod"`
	Heat           float64 `json:"heat"`
	Volatility     float64 `json:"volatility"`
	Symmetry       string  `json:"symmetry"`
}

func newMotionJSON(m object.Motion) motionJSON { return motionJSON{m.Period, m.DX, m.DY, m.Speed()} }

func newIdentityJSON(id object.Identity, rule string) identityJSON {
	j := identityJSON{
		Kind: id.Kind, Observed: id.Kind == object.Grows, Name: id.Name, Apgcode: id.Apgcode,
		motionJSON: newMotionJSON(id.Motion), cycleJSON: (*cycleJSON)(id.Cycle), Ticks: id.Ticks, Rule: rule,
	}
	if hasLifespan(id.Kind) {
		j.Lifespan, j.FinalPopulation = &id.Lifespan, &id.FinalPopulation
	}
	if id.Kind == object.Grows && id.Period != nil {
		j.Growth = &id.Growth
	}
	return j
}

func hasLifespan(kind object.Kind) bool { return kind == object.Dies || kind == object.Settles }
