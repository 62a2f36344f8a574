package object

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

const (
	rangedLife = "R1,C0,M0,S2..3,B3..3,NM"
	// Every cell stays on these triangles.
	stillTriangles = "R1,C2,S0-12,B,NL"
	wireClock      = ".BA2C$C4.C$.4C!"
)

func marked(rules string) *Options {
	return &Options{Rules: gameoflife.Rules(lifetest.MustMarks(rules))}
}

// twoStateTable moves every cell to the east.
func twoStateTable() *Options {
	const text = "@RULE East\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n" +
		"var a={0,1}\nvar b={0,1}\nvar c={0,1}\nvar d={0,1}\nvar w={0,1}\na,b,c,d,w,w\n"
	return &Options{Rules: must(gameoflife.ReadRules(strings.NewReader(text)))}
}

func TestIdentifyUnderOtherFamilies(t *testing.T) {
	for _, tt := range []struct {
		seed string
		opts *Options
		want string
	}{
		{"3o!", marked("LifeHistory"), "settles p2 after 1"},
		{".B$3A$.B!", marked("LifeHistory"), "oscillator p2 mod 1 D4+"},
		{glider, marked("LifeHistory"), "grows p1"},
		{".M$2.M$3M!", marked("LifeSuper"), "spaceship p4 c/4 diagonal mod 2 C1"},
		{"2o$2o!", marked("B/S0123456HHistory"), "still-life p1 mod 1 D4x"},
		{"J!", marked("LifeInvestigator"), "oscillator p2 mod 2 D8"},
		{wireClock, marked("WireWorld"), "oscillator p10 mod 5 C1"},
		{"BA8C!", marked("WireWorld"), "settles p1 after 10"},
		{"2o$2o!", twoStateTable(), "spaceship p1 c orthogonal mod 1 C1"},
		{glider, marked(rangedLife), "spaceship p4 c/4 diagonal mod 2 C1"},
		{"2o$o!", marked(rangedLife), "settles p1 after 1"},
		{"2o!", marked(stillTriangles), "still-life p1 mod 1 C1"},
		{"3o!", marked(stillTriangles), "still-life p1 mod 1 D2+"},
	} {
		id := must(Identify(t.Context(), seed(tt.seed), tt.opts))
		got := fmt.Sprintf("%s p%v %s", id.Kind, id.Period, id.Speed())
		if id.Kind == Settles {
			got += fmt.Sprint(" after ", id.Lifespan)
		} else if id.Cycle != nil {
			got += fmt.Sprint(" mod ", id.Cycle.Mod, " ", id.Cycle.Symmetry)
		}
		if got = strings.Join(strings.Fields(got), " "); got != tt.want || id.Apgcode+id.Name != "" {
			t.Errorf("%s under %v is %s %s, want %s", tt.seed, tt.opts.Rules, got, id.Apgcode, tt.want)
		}
	}
}

func TestGollysRangedPatterns(t *testing.T) {
	for name, want := range map[string]string{"Bosco.mcl": "166 ", "SlowShip.rle": "1846 c/923 diagonal"} {
		p := must(pattern.Read(bytes.NewReader(must(os.ReadFile(lifetest.Golly(t, "Patterns/Larger-than-Life/"+name))))))
		id := must(Identify(t.Context(), p.Board, marked(p.Rule)))
		if got := fmt.Sprint(id.Period, " ", id.Speed()); got != want {
			t.Errorf("%s has period and speed %q, want %q", name, got, want)
		}
	}
}

func TestComparingACircuitCountsAsWork(t *testing.T) {
	p := must(pattern.Read(bytes.NewReader(must(os.ReadFile(lifetest.Golly(t, "Patterns/WireWorld/primes.mc"))))))
	opts := marked(p.Rule)
	opts.Limit, opts.Effort = 0, 0.01
	// Its population never changes, so it is compared with the seed in every tick.
	if id := must(Identify(t.Context(), p.Board, opts)); id.Kind != Unknown || id.Ticks > 300 {
		t.Errorf("it is %s after %d ticks, want unknown within 300", id.Kind, id.Ticks)
	}
}

func TestCyclesWithMarksMatchAListOfGenerations(t *testing.T) {
	const ticks = 60
	lifetest.Check(t, func(t *rapid.T) {
		opts := marked(lifetest.MarksSpelling().Draw(t, "rule") + ":P5,4")
		opts.Limit = 4 * ticks
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "cells"), 0))
		var cells quad.Builder
		cells.Set(0, 0, 4)
		for range 12 {
			cells.Set(random.Int64N(5)-2, random.Int64N(4)-2, uint8(1+random.IntN(1+random.IntN(opts.Rules.States()-1))))
		}
		boards := []gameoflife.Board{gameoflife.Board(cells.Tree())}
		for len(boards) < ticks {
			next := later(boards[len(boards)-1], opts.Rules, 1)
			if first := slices.IndexFunc(boards, next.Equal); first >= 0 {
				id := must(Identify(t.Context(), boards[0], opts))
				if id.Lifespan != int64(first) || id.Kind != Dies && id.Period.Int64() != int64(len(boards)-first) {
					t.Fatalf("got %+v, but generation %d is generation %d again", id, len(boards), first)
				}
				return
			}
			boards = append(boards, next)
		}
	})
}

func TestOtherFamiliesHaveNoCensus(t *testing.T) {
	for _, opts := range []*Options{twoStateTable(), marked(rangedLife), marked("LifeHistory"), marked("WireWorld")} {
		_, err := Census(t.Context(), seed(glider), opts)
		if !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), opts.Rules.String()) {
			t.Errorf("%v: got %v, want a refusal by name", opts.Rules, err)
		}
	}
	if _, err := Identify(t.Context(), seed(glider), marked("R2,C2,S1,B0")); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a ranged rule with B0: got %v, want a refusal", err)
	}
}

func TestAClockRecursAfterItsPeriodAlone(t *testing.T) {
	for ticks, want := range map[int64]bool{5: false, 10: true, 1e15: true, 1e15 + 1: false} {
		if _, got, err := Recurs(t.Context(), seed(wireClock), big.NewInt(ticks), marked("WireWorld")); err != nil || got != want {
			t.Errorf("after %d ticks: got %v, %v", ticks, got, err)
		}
	}
}

func TestFindUnderOtherFamilies(t *testing.T) {
	wires := marked("WireWorld")
	board := seed(wireClock).Overlay(later(seed(wireClock), wires.Rules, 3).Rotate(1).Translate(image.Pt(40, 9)))
	if m := must(Find(t.Context(), board, seed(wireClock), wires)); len(m) != 2 || m[1].Phase != 3 || m[1].QuarterTurns != 1 {
		t.Errorf("two clocks are found as %+v", m)
	}
	// The second is upside down, and so is another object.
	board = beside("3o!", "3o!", 10, 1).Overlay(seed("3o!").Translate(image.Pt(21, 3)))
	for offset, want := range []int{2, 1} {
		if m := must(Find(t.Context(), board, seed("3o!").Translate(image.Pt(offset, 0)), marked(stillTriangles))); len(m) != want {
			t.Errorf("triangles at x = %d have %d matches, want %d", offset, len(m), want)
		}
	}
}
