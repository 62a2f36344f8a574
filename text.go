package gameoflife

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/gameoflife/gameoflife/internal/format/macrocell"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// withMarks follows the name of a History or Super rule that keeps its states, as the name alone means its base rule.
const withMarks = " with marks"

// MarshalText returns the canonical spelling, as [Rules.String] does, and whatever
// else it takes to get the same rules back: "LifeHistory with marks", or a
// table's name and, from the next line on, its definition.
func (r Rules) MarshalText() ([]byte, error) {
	text := r.String()
	if t, ok := rule.As[table.Rule](rule.Rule(r)); ok {
		text += "\n" + t.Source()
	} else if rule.HasMarks(text) {
		text += withMarks
	}
	return []byte(text), nil
}

// UnmarshalText reads what [Rules.MarshalText] writes, and what [ParseRules] reads. If it fails, r stays as it was.
func (r *Rules) UnmarshalText(text []byte) error {
	var parser rule.Parser
	name, _, _ := strings.Cut(string(text), "\n@RULE ")
	if len(name) < len(text) {
		defined, err := ReadRules(bytes.NewReader(text[len(name)+1:]))
		if err != nil {
			return fmt.Errorf("rule %.140q: %w", name, err)
		}
		if parser = rule.Rule(defined).Parser(); rule.TableName(name) != rule.TableName(defined.String()) {
			return fmt.Errorf("rule %.140q: its definition is of another rule, %v", name, defined)
		}
	} else {
		name, parser.Marks = strings.CutSuffix(name, withMarks)
	}
	parsed, err := parser.Parse(name)
	if err == nil {
		*r = Rules(parsed)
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
