// Lifepage writes life.html, the page that plays and edits a game with no server.
package main

import (
	"os"

	"github.com/gameoflife/gameoflife/internal/lifepage"
)

func main() { os.Exit(lifepage.Main(os.Args[1:], os.Stdout, os.Stderr)) }
