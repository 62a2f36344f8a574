//go:build !linux || race

package arena

import "unsafe"

// Here arrays stay on the heap, which is also all that the race detector watches.
type mapping struct{}

func newMapping(int) *mapping          { return nil }
func (*mapping) start() unsafe.Pointer { return nil }
func (*mapping) resize(int) bool       { return false }
func (*mapping) free()                 {}
