package object

import "github.com/gameoflife/gameoflife/internal/names"

// Name returns the common name of an object of Conway's rule, or "" if none is known.
func Name(apgcode string) string { return names.Of(apgcode) }
