package pattern

import (
	"errors"
	"io"
)

// Reader reads patterns within limits. The zero value is ready to use.
type Reader struct {
	Format      Format
	InputLimit  int64
	MemoryLimit int64
}

type decoder struct{}

// Read reads a pattern in any format, within the default limits.
func Read(r io.Reader) (Pattern, error) { return Reader{}.Read(r) }

// Read reads one pattern.
func (Reader) Read(io.Reader) (Pattern, error) { return Pattern{}, errors.ErrUnsupported }

// Write writes a pattern.
func Write(io.Writer, Pattern, Format) error { return errors.ErrUnsupported }
