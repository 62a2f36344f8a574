package lifelike

import "strings"

// Base is a rule of two states on which another family builds. Unlike a Rule it
// keeps the neighbourhood in which it was written, even where its table ignores some of that.
type Base struct {
	Rule
	ignored Neighbourhood
}

// ParseBase is Parse for the spelling of a rule of two states. A hexagonal MAP is in reading order.
func ParseBase(text string) (Base, error) {
	r, err := Parse(text)
	if err != nil {
		return Base{}, err
	}
	s := moore
	if startsMap(text) {
		digits := text[len("map"):]
		switch {
		case len(digits) >= mapLength(mooreOrder):
		case len(digits) >= mapLength(hexOrder):
			// With a number of states, the digits are in reading order.
			table, _, _ := parseMap(digits[:mapLength(hexOrder)] + "/2")
			r, s = New(table, 2), hexagonal
		default:
			s = vonNeumann
		}
	} else if !isWolfram(text) {
		_, s = cutShape(splitParts(strings.ToLower(text)))
	}
	return Base{r, moore.cells &^ s.cells}, nil
}

// Neighbours returns the cells that are beside the centre.
func (b Base) Neighbours() Neighbourhood { return moore.cells &^ b.ignored }

// Hexagonal reports whether the rule was written for hexagons.
func (b Base) Hexagonal() bool { return b.Neighbours() == hexagonal.cells }

// String returns the plainest spelling that has the same neighbours.
func (b Base) String() string {
	s, order := moore, mooreOrder
	switch b.Neighbours() {
	case hexagonal.cells:
		s, order = hexagonal, hexGenerationsOrder
	case vonNeumann.cells:
		s, order = vonNeumann, vonNeumannOrder
	}
	table := b.changes.xor(conway)
	if birth, survival, ok := s.spell(&table, s == moore); ok {
		return "B" + birth + "/S" + survival + s.suffix
	}
	return spellMapIn(&table, order)
}
