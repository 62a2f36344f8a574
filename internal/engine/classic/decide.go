package classic

import (
	"errors"
	"fmt"

	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/internal/rule/ranged"
)

// decider returns the state that cell (x, y), which is inside the rim, has a tick later.
type decider func(cells [][]uint8, x, y int) uint8

// deciderOf returns the plain definition of a rule, for a tick from an odd or an even generation.
func deciderOf(r rule.Rule, odd bool) (decider, error) {
	switch family := r.Family().(type) {
	case lifelike.Rule:
		return lifeLikeDecider(family, odd), nil
	case ranged.Rule:
		return rangedDecider(family, odd), nil
	case rule.Local:
		square := new([9]uint8)
		return func(cells [][]uint8, x, y int) uint8 {
			for row := range 3 {
				copy(square[3*row:], cells[y-1+row][x-1:x+2])
			}
			return family.Next(square)
		}, nil
	}
	return nil, fmt.Errorf("%w: this engine cannot run rule %.80v", errors.ErrUnsupported, r)
}

func lifeLikeDecider(r lifelike.Rule, odd bool) decider {
	var outcomes [lifelike.Neighbourhoods]uint8 // the next state of the centre of each
	for n := range lifelike.Neighbourhood(lifelike.Neighbourhoods) {
		outcomes[n] = r.Next(uint8(n&lifelike.Centre/lifelike.Centre), n, odd)
	}
	return func(cells [][]uint8, x, y int) uint8 {
		if state := cells[y][x]; state > live {
			return r.After(state, false) // a dying cell ages, whatever is around it
		}
		return outcomes[three(cells[y-1], x)<<6|three(cells[y], x)<<3|three(cells[y+1], x)]
	}
}

// three says which of row[x-1], row[x] and row[x+1] are live, a bit for each.
func three(row []uint8, x int) lifelike.Neighbourhood {
	return isLive[row[x-1]]<<2 | isLive[row[x]]<<1 | isLive[row[x+1]]
}

// isLive is 1 for the one state that counts as a neighbour.
var isLive = [256]lifelike.Neighbourhood{live: 1}
