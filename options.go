package gameoflife

import (
	"cmp"
	"fmt"
	"math/big"
	"runtime"

	"github.com/gameoflife/gameoflife/internal/engine"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// Engine names a way to compute generations. It changes speed, never results.
type Engine string

// The engines. Sweep, Rows and Radial are there to be read and compared.
const (
	Auto     Engine = ""         // chooses among the fast engines
	Sweep    Engine = "sweep"    // marks each cell that will change, then flips the marked ones
	Rows     Engine = "rows"     // works down the board row by row
	Radial   Engine = "radial"   // works outward ring by ring
	Tiles    Engine = "tiles"    // ticks bit-packed tiles with vector instructions, on all cores
	HashLife Engine = "hashlife" // remembers the future of every square that it meets
	Ranged   Engine = "ranged"   // counts by running sums; for Larger than Life and HROT, and only those
)

// Options are the settings of a [Game]. The zero value suits most games.
type Options struct {
	Rules       Rules
	Generation  *big.Int // of the seed; nil is 0
	Engine      Engine
	Threads     int   // the most to use; 0 is one for each core
	MemoryLimit int64 // in bytes; 0 is the default

	// Progress, if set, is called on the goroutine that advances the game:
	// about twenty times a second during Advance and AdvanceTo, and as they
	// end. It must not call the game's methods.
	Progress func(Stats)
}

// Stats is a report on a running [Game].
type Stats struct {
	Generation *big.Int // the last that is complete
	Engine     Engine   // the one at work; never Auto
	Memory     int64    // bytes that the engine holds
}

// ErrMemoryLimit is wrapped by the errors of work that needs more memory than its limit allows.
var ErrMemoryLimit = limit.ErrMemory

// config checks the options, whose Generation must be set, and fills in their defaults.
func (o *Options) config() (engine.Config, error) {
	switch {
	case o.Generation.Sign() < 0:
		return engine.Config{}, fmt.Errorf("the seed's generation is %v, but cannot be negative", o.Generation)
	case o.Threads < 0:
		return engine.Config{}, fmt.Errorf("the number of threads is %d, but cannot be negative", o.Threads)
	case o.MemoryLimit < 0:
		return engine.Config{}, fmt.Errorf("the memory limit is %d, but cannot be negative", o.MemoryLimit)
	}
	cores := runtime.GOMAXPROCS(0)
	return engine.Config{
		Rule:    rule.Rule(o.Rules),
		Odd:     o.Generation.Bit(0) == 1,
		Threads: min(cmp.Or(o.Threads, cores), cores),
		Memory:  cmp.Or(o.MemoryLimit, limit.DefaultMemory()),
	}, nil
}
