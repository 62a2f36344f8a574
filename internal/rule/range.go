package rule

import (
	"errors"
	"strings"

	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// Range returns how far a cell sees along either axis.
func (r Rule) Range() int {
	if family, ok := r.family.(ranged.Rule); ok {
		return family.Range()
	}
	return 1
}

// CheckGrid refuses a grid that the rule's family does not have. Parse never returns one, but On can.
func (r Rule) CheckGrid() error {
	if _, ok := r.family.(ranged.Rule); ok && (r.grid.Topology > Torus || r.grid.ShiftX != 0 || r.grid.ShiftY != 0) {
		return errors.New("the only bounded grids of Larger than Life and HROT are the plane (:P) and the torus (:T), without a shift")
	}
	return nil
}

// raised returns the grid with the least sides that a family allows.
func (g Grid) raised(f Family) Grid {
	if family, ok := f.(ranged.Rule); ok && g.Topology != Unbounded {
		least := int64(2 * family.Range())
		g.Width, g.Height = max(g.Width, least), max(g.Height, least)
	}
	return g
}

// withSuffix returns the rule on the grid that follows its colon.
func (r Rule) withSuffix(suffix string) (Rule, error) {
	g, err := parseGrid(suffix)
	if err != nil {
		return Rule{}, err
	}
	suffix = strings.ToUpper(strings.TrimSpace(suffix))
	if _, ok := r.family.(ranged.Rule); ok && g.Topology == Unbounded && suffix != "" {
		g.Topology = topologyOf(suffix[0]) // two sides of 0 are raised like any others
	}
	r = r.On(g)
	return r, r.CheckGrid()
}
