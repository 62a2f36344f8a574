package pattern

import (
	"fmt"
	"math/big"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// Omits names what [Write] would leave out of p in this format, in phrases such as "the generation".
// Without the vital things the file would run on differently. Without the others, it would only
// be counted or placed differently. States and marks are never left out: Write refuses instead.
func (f Format) Omits(p Pattern) (vital, other []string) {
	rules, err := p.Rules()
	r := rule.Rule(rules)
	switch {
	case !f.HoldsRule() && (err != nil || rules != gameoflife.Rules{}):
		vital = append(vital, fmt.Sprintf("the rule %.80s", p.Rule))
	case isTable(rules) && f != RLE && f != Macrocell:
		vital = append(vital, fmt.Sprintf("the definition of the rule %.80s", p.Rule))
	}
	switch {
	case f.HoldsGeneration() || p.Generation == nil || p.Generation.Sign() == 0:
	case p.Generation.Bit(0) == 1 && alternates(r):
		vital = append(vital, "the odd generation (on which a rule with B0 depends)")
	default:
		other = append(other, "the generation")
	}
	cells := quad.Tree(p.Board)
	if f.HoldsPosition() || cells.Root() == nil {
		return vital, other
	}
	box := cells.Box().Union(geometry.FromRectangle(p.Frame))
	x, y := cornerOn(r.Grid(), box.W.Int64(), box.H.Int64()) // where a reader will put it
	dx, dy := new(big.Int).Sub(box.X, big.NewInt(x)), new(big.Int).Sub(box.Y, big.NewInt(y))
	switch family, _ := rule.As[ranged.Rule](r); {
	case dx.Sign() == 0 && dy.Sign() == 0:
	case r.Grid().Topology != rule.Unbounded:
		vital = append(vital, "the position on the grid")
	case family.Triangular() && dx.Bit(0) != dy.Bit(0):
		vital = append(vital, "the position (on which triangular cells depend)")
	default:
		other = append(other, "the position")
	}
	return vital, other
}

// alternates reports whether empty space is live in odd generations alone.
func alternates(r rule.Rule) bool {
	if family, ok := rule.As[lifelike.Rule](r); ok {
		return family.Table(true) != family.Table(false)
	}
	family, ok := rule.As[ranged.Rule](r)
	return ok && family.Definition().Background(true) != family.Definition().Background(false)
}
