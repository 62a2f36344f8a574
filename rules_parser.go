package gameoflife

import (
	"io"
	"io/fs"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/rulefile"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// RuleParser reads rule strings that need more than [ParseRules] knows. The zero value is the same as that.
type RuleParser struct {
	// Marks makes History and Super rules keep all their states. Investigator rules always do.
	Marks bool
	// Tables is where NAME.rule is looked for, then NAME.table and NAME.tree; nil is
	// nowhere. Only a plain file at its top is opened, whatever the name.
	Tables fs.FS
}

// Parse reads a rule string, or the name of a table. Either may end in a grid, as in "WireWorld:T30,20".
func (p RuleParser) Parse(s string) (Rules, error) {
	parser := rulefile.Parser(p.Tables, nil, 0)
	parser.Marks = p.Marks
	r, err := parser.Parse(s)
	return Rules(r), err
}

// ReadRules reads one of Golly's .rule files, which defines up to 256 states by
// a table or a tree. The rules have the name on its @RULE line.
func ReadRules(r io.Reader) (Rules, error) {
	t, err := table.Read(r, "", limit.DefaultMemory())
	if err != nil {
		return Rules{}, err
	}
	return Rules(rule.Of(t)), nil
}
