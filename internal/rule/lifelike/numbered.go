package lifelike

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Two spellings give the table bit by bit: MAP in base64, and Wolfram's in decimal.

// The cells that index a MAP, from the high bit down. Golly's two-state
// algorithms and its Generations algorithm disagree on the hexagonal order;
// each spelling is read as the algorithm that accepts it does.
var (
	mooreOrder          = []Neighbourhood{NW, N, NE, W, Centre, E, SW, S, SE}
	vonNeumannOrder     = []Neighbourhood{N, W, Centre, E, S}
	hexOrder            = []Neighbourhood{S, SE, W, Centre, E, NW, N}
	hexGenerationsOrder = []Neighbourhood{NW, N, W, Centre, E, S, SE}
)

// parseMap reads what follows "MAP". A slash is a digit of base64 too, so only
// their number tells where the digits end.
func parseMap(text string) (table Table, states int, err error) {
	for _, order := range [...][]Neighbourhood{mooreOrder, hexOrder, vonNeumannOrder} {
		length := mapLength(order)
		if len(text) < length {
			continue
		}
		count, counted := strings.CutPrefix(strings.TrimPrefix(text[length:], "=="), "/")
		if !counted && count != "" {
			break
		}
		if states = 2; counted {
			if states, err = parseStates(strings.ToLower(count)); err != nil {
				return Table{}, 0, err
			}
			if len(order) == len(hexOrder) {
				order = hexGenerationsOrder
			}
		}
		data, err := base64.RawStdEncoding.DecodeString(text[:length])
		if err != nil {
			return Table{}, 0, errors.New("the digits of a MAP are A-Z, a-z, 0-9, + and /")
		}
		return TableOf(func(n Neighbourhood) bool {
			bit := gather(n, order)
			return data[bit/8]<<(bit%8)&0x80 != 0
		}), states, nil
	}
	return Table{}, 0, SpellingError{errors.New("a MAP has 86, 22 or 6 digits of base64")}
}

func mapLength(order []Neighbourhood) int {
	return base64.RawStdEncoding.EncodedLen(1 << len(order) / 8)
}

// spellMap spells any table. It never uses the hexagonal form, which has two readings.
func spellMap(t *Table) string {
	order := mooreOrder
	if *t == TableOf(func(n Neighbourhood) bool { return t.Has(n & (vonNeumann.cells | Centre)) }) {
		order = vonNeumannOrder
	}
	return spellMapIn(t, order)
}

func spellMapIn(t *Table, order []Neighbourhood) string {
	data := make([]byte, 1<<len(order)/8)
	for n := range Neighbourhood(Neighbourhoods) {
		if bit := gather(n, order); t.Has(n) {
			data[bit/8] |= 0x80 >> (bit % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(data)
}

// parseWolfram reads the number that follows "W".
func parseWolfram(digits string) (Table, error) {
	number, err := strconv.ParseUint(digits, 10, 8)
	if err != nil || number%2 != 0 {
		return Table{}, errors.New("a Wolfram rule has an even number from 0 to 254")
	}
	return wolfram(number), nil
}

// wolfram draws a one-dimensional rule down the board: live cells stay, and
// the three cells above a dead one choose the bit that says if it is born.
func wolfram(number uint64) Table {
	return TableOf(func(n Neighbourhood) bool { return n&Centre != 0 || number>>(n/NE)&1 != 0 })
}

func spellWolfram(t *Table) (string, bool) {
	var number uint64
	for above := Neighbourhood(1); above < 8; above++ {
		if t.Has(above * NE) {
			number |= 1 << above
		}
	}
	return fmt.Sprint("W", number), wolfram(number) == *t
}

// gather returns the given cells of n as a number, with the first as its high bit.
func gather(n Neighbourhood, cells []Neighbourhood) (number Neighbourhood) {
	for _, cell := range cells {
		number <<= 1
		if n&cell != 0 {
			number |= 1
		}
	}
	return number
}
