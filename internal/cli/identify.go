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
settles or grows, and whether as a gun, puffer or rake. Periods and lifespans are
proved; growth is observed.

` + seedHelp,
		Example: `  life identify pulsar                        period, symmetry, heat and apgcode
  life identify acorn --json                  lifespan and final population
  life identify gosper-glider-gun             the gun's period, and what it emits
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
	var source *object.Source
	err := s.analyse(a.console, object.Options{Threads: a.threads}, period, func(opts *object.Options) (err error) {
		if motion, recurs, err = object.Recurs(ctx, s.Board, period, opts); err == nil && !recurs {
			source, err = object.FindSource(ctx, s.Board, period, opts)
		}
		return err
	})
	if err != nil {
		return err
	}
	if a.json {
		return a.console.printJSON(ctx, struct {
			Recurs bool `json:"recurs"`
			motionJSON
			*sourceJSON
			Ticks *big.Int `json:"ticks"`
			Rule  string   `json:"rule"`
		}{recurs, newMotionJSON(motion), newSourceJSON(source), period, s.Rule})
	}
	return a.console.printText(ctx, labelled(report.Recurrence(period, motion, recurs, source)))
}

// identityJSON has pointers where 0 is a value, so that a key is absent only if it does not apply.
type identityJSON struct {
	Kind     object.Kind `json:"kind"`
	Observed bool        `json:"observed,omitempty"`
	Name     string      `json:"name,omitempty"`
	Apgcode  string      `json:"apgcode,omitempty"`
	motionJSON
	*cycleJSON
	*rotorJSON
	MinRule         string `json:"min_rule,omitempty"`
	MaxRule         string `json:"max_rule,omitempty"`
	Lifespan        *int64 `json:"lifespan,omitempty"`
	FinalPopulation *int64 `json:"final_population,omitempty"`
	Growth          *int64 `json:"growth,omitempty"`
	*sourceJSON
	Ticks int64  `json:"ticks"`
	Rule  string `json:"rule"`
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

type rotorJSON struct {
	Rotor            int64   `json:"rotor"`
	Stator           int64   `json:"stator"`
	StrictVolatility float64 `json:"strict_volatility"`
}

type sourceJSON struct {
	Kind   object.SourceKind `json:"source"`
	Period *big.Int          `json:"source_period"`
	DX     *big.Int          `json:"source_dx"`
	DY     *big.Int          `json:"source_dy"`
	Speed  string            `json:"source_speed,omitempty"`
	Emits  objectsJSON       `json:"emits,omitempty"`
}

func newSourceJSON(s *object.Source) *sourceJSON {
	if s == nil {
		return nil
	}
	return &sourceJSON{s.Kind, s.Period, s.DX, s.DY, s.Speed(), s.Emits}
}

func newMotionJSON(m object.Motion) motionJSON { return motionJSON{m.Period, m.DX, m.DY, m.Speed()} }

func newIdentityJSON(id object.Identity, rule string) identityJSON {
	j := identityJSON{
		Kind: id.Kind, Observed: id.Kind == object.Grows, Name: id.Name, Apgcode: id.Apgcode,
		motionJSON: newMotionJSON(id.Motion), cycleJSON: (*cycleJSON)(id.Cycle), Ticks: id.Ticks, Rule: rule,
		MinRule: id.MinRule, MaxRule: id.MaxRule, sourceJSON: newSourceJSON(id.Source),
	}
	if id.Cycle != nil && id.Kind != object.Spaceship {
		j.rotorJSON = &rotorJSON{id.Rotor, id.Stator, id.StrictVolatility}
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
