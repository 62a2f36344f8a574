// Life plays Conway's Game of Life on an infinite board. Run "life --help" to see how.
package main

import (
	"os"

	"github.com/gameoflife/gameoflife/internal/cli"
)

func main() { os.Exit(cli.Main()) }
