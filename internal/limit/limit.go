// Package limit holds the limits that reading, running and writing share.
package limit

import (
	"errors"
	"fmt"
)

// ErrMemory is wrapped by every error that says that the memory limit is too low.
var ErrMemory = errors.New("memory limit reached")

// MemoryError says that something, such as "the pattern", does not fit in the given limit.
func MemoryError(what string, limit int64) error {
	return fmt.Errorf("%w: %s needs more than %s", ErrMemory, what, Size(limit))
}

// MaxLevel is the depth of the deepest quadtree. It bounds the bits of a coordinate or a generation.
const MaxLevel = 4096

// ErrDepth is wrapped by every error that says that something is past MaxLevel.
var ErrDepth = errors.New("depth limit reached")

// DepthError says that something, such as "the pattern", is past MaxLevel.
func DepthError(what string) error {
	return fmt.Errorf("%w: %s needs more than %d quadtree levels", ErrDepth, what, MaxLevel)
}

// Size writes a number of bytes in the largest binary unit that it reaches.
func Size(bytes int64) string {
	value, unit := float64(bytes), "bytes"
	for _, larger := range []string{"KiB", "MiB", "GiB", "TiB"} {
		if value < 1024 {
			break
		}
		value, unit = value/1024, larger
	}
	return fmt.Sprintf("%.4g %s", value, unit)
}
