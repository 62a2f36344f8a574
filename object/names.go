package object

// Name returns the common name of an object of Conway's rule, or "" if none is known.
func Name(apgcode string) string { return map[string]string{"xs4_33": "block"}[apgcode] }
