package macrocell

import (
	"bytes"
	"fmt"

	"github.com/gameoflife/gameoflife/internal/quad"
)

// Decode returns the cells of a whole file in memory, and skips its # lines.
func Decode(text []byte, memoryLimit int64) (quad.Tree, error) {
	newline := []byte("\n")
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte(Mark)) {
		return quad.Tree{}, fault("the text must be macrocell, which starts with %s", Mark)
	}
	_, rest, _ := bytes.Cut(text[bytes.Index(text, []byte(Mark)):], newline)
	d := NewDecoder(memoryLimit)
	for len(rest) > 0 {
		read, err := d.Hurry(rest)
		line, after, ended := bytes.Cut(rest[read:], newline)
		if line = bytes.TrimSpace(line); err == nil && len(line) > 0 && line[0] != '#' {
			err = d.Line(string(line), !ended)
		}
		if err != nil {
			return quad.Tree{}, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:len(text)-len(rest)+read], newline), err)
		}
		rest = after
	}
	return d.Tree(), nil
}
