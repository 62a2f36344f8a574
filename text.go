package gameoflife

import (
	"bytes"
	"fmt"

	"github.com/gameoflife/gameoflife/internal/format/macrocell"
	"github.com/gameoflife/gameoflife/internal/limit"
)

// MarshalText returns the canonical spelling, as [Rules.String] does.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what [ParseRules] does. If it fails, r stays as it was.
func (r *Rules) UnmarshalText(text []byte) error {
	parsed, err := ParseRules(string(text))
	if err == nil {
		*r = parsed
	}
	return err
}

// MarshalText returns the board as a macrocell file, which holds every cell in
// its place, and grows with the board's variety and not with its area.
// Boards that are [Board.Equal] give the same text.
//
// A board has no rules. So that programs can open one with more than two states,
// its text names a rule that has enough of them, under which every cell dies.
func (b Board) MarshalText() ([]byte, error) {
	nodes, err := macrocell.Encode(b.tree(), false, limit.DefaultMemory())
	if err != nil {
		return nil, err
	}
	text := bytes.NewBufferString(macrocell.Mark + "\n")
	if highest := int(b.tree().Root().MaxState()); highest > int(Live) {
		fmt.Fprintf(text, "#R //%d\n", highest+1)
	}
	err = nodes.Write(text)
	return text.Bytes(), err
}

// UnmarshalText reads what [Board.MarshalText] writes, within the default memory
// limit. If it fails, b stays as it was. For files, see the package pattern.
func (b *Board) UnmarshalText(text []byte) error {
	tree, err := macrocell.Decode(text, limit.DefaultMemory())
	if err != nil {
		return fmt.Errorf("reading a board: %w", err)
	}
	*b = Board(tree)
	return nil
}
