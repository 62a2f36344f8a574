package gameoflife_test

import (
	"context"
	"os"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/pattern"
)

func benchmarkMarks(b *testing.B, name string, seed gameoflife.Board, engine gameoflife.Engine, ticks int64, rules ...string) {
	for _, spelling := range rules {
		b.Run(name+"/"+spelling, func(b *testing.B) {
			options := &gameoflife.Options{Rules: gameoflife.Rules(lifetest.MustMarks(spelling)), Engine: engine, Threads: 1}
			for b.Loop() {
				game, err := gameoflife.NewGame(seed, options)
				if err == nil {
					err = game.Advance(context.Background(), ticks)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkMarksOnASoup(b *testing.B) {
	const side, ticks = 1024, 2000
	soup := gameoflife.Board(lifetest.Soup(side, side, 0.4, 1))
	// with puts a state in every window, so that none can take a simpler plan.
	with := func(state uint8) gameoflife.Board {
		var cells quad.Builder
		for i := range int64(side * side / 32 / 32) {
			cells.Set(i%(side/32)*32, i/(side/32)*32, state)
		}
		return soup.Overlay(gameoflife.Board(cells.Tree()))
	}
	benchmarkMarks(b, "plain", soup, gameoflife.Tiles, ticks, "Life", "LifeHistory", "LifeSuper", "LifeInvestigator", "HighLife", "HighLifeHistory")
	benchmarkMarks(b, "marked", with(4), gameoflife.Tiles, ticks, "LifeHistory")
	benchmarkMarks(b, "walled", with(6), gameoflife.Tiles, ticks, "LifeHistory", "LifeInvestigator")
	benchmarkMarks(b, "labelled", with(18), gameoflife.Tiles, ticks, "LifeSuper")
}

func BenchmarkMarksOnALeap(b *testing.B) {
	for _, name := range []string{"Turing-Machine-3-state", "Unit-Life-Deep-Cell", "constructor-memory-tape", "p46racetrack", "stargate"} {
		file, err := os.Open(lifetest.Golly(b, "Patterns/Life/Signal-Circuitry/"+name+".rle"))
		if err != nil {
			b.Fatal(err)
		}
		p, err := pattern.Read(file)
		if _ = file.Close(); err != nil {
			b.Fatal(err)
		}
		benchmarkMarks(b, name, p.Board, gameoflife.HashLife, 1<<24, "Life", "LifeHistory")
	}
}
