package ranged

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unique"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

const (
	maxStates = 256
	digits    = "0123456789"
	hexDigits = digits + "ABCDEF"

	ltlExample     = "Larger than Life as R5,C0,M1,S34..58,B34..45,NM"
	hrotExample    = "HROT as R2,C0,S2,4-5,B3,7-8,NN"
	evansExample   = "the range, the ends of birth and the ends of survival, as 5,34,45,34,58"
	lifelibExample = "it as r2b4t6s5t9, or with a number of states as g5r2b4t6s5t9"
)

// Spells reports whether text, which has no spaces, is meant as a rule of this family.
// Other rules may be called R2D2, so it takes more than the first letter.
func Spells(text string) bool {
	s := scanner{rest: strings.ToUpper(text)}
	if s.skipNumber("") {
		return strings.Count(text, ",") == 4 && strings.Trim(text, digits+",") == ""
	}
	s.skipNumber("G")
	return s.skipNumber("R") && (s.rest == "" || s.skip(",") || s.skipNumber("B") && s.skip("T"))
}

// Parse reads any spelling, in any case, without spaces or a grid.
func Parse(text string) (Rule, error) {
	d, err := parse(strings.ToUpper(text))
	if err != nil {
		return Rule{}, err
	}
	return Rule{
		spelling: unique.Make(d.spell()), states: d.states, reach: d.reach(),
		hexagonal:  d.shape == hexagon || d.shape == asterisk || d.shape == tripod || d.tiling == hexagon,
		triangular: d.shape == triangle || d.tiling == triangle,
	}, nil
}

func parse(text string) (*Definition, error) {
	d, s := &Definition{shape: box}, &scanner{rest: text}
	switch {
	case !strings.Contains(text, ","):
		d.readLifelib(s)
	case strings.HasPrefix(text, "R"):
		d.readFields(s)
	default:
		d.readEvans(s)
	}
	if s.rest != "" {
		s.miss("the end of the rule")
	}
	if s.err != nil {
		return nil, s.err
	}
	return d, d.complete()
}

func (d *Definition) readEvans(s *scanner) {
	s.example, d.middle = evansExample, true
	d.radius = s.number("")
	d.Birth, d.Survival = s.span(",", ","), s.span(",", ",")
}

func (d *Definition) readLifelib(s *scanner) {
	s.example, d.middle = lifelibExample, true
	if strings.HasPrefix(s.rest, "G") {
		d.states = s.number("G")
	}
	d.radius = s.number("R")
	d.Birth, d.Survival = s.span("B", "T"), s.span("S", "T")
}

// readFields reads Larger than Life and HROT, which part ways at the third field.
func (d *Definition) readFields(s *scanner) {
	s.example = ltlExample + ", or " + hrotExample
	d.radius, d.states = s.number("R"), s.number(",C")
	if d.listed = strings.HasPrefix(s.rest, ",S"); d.listed {
		s.example = hrotExample
		if d.Survival, d.Birth = s.list(",S"), s.list(",B"); s.rest == "" {
			return
		}
	} else {
		if d.middle = s.skip(",M1"); !d.middle && !s.skip(",M0") {
			s.miss("M0, M1 or S")
		}
		s.example = ltlExample
		d.Survival, d.Birth = s.span(",S", ".."), s.span(",B", "..")
	}
	s.expect(",N")
	if s.rest == "" || !strings.Contains(shapes, s.rest[:1]) {
		s.miss("a neighbourhood, one of " + shapes + ",")
	}
	if s.err != nil {
		return
	}
	d.shape, s.rest = s.rest[0], s.rest[1:]
	if s.err = d.checkSize(); s.err == nil && (d.shape == custom || d.shape == weighted) {
		s.err = d.readWeights(s)
	}
}

func (d *Definition) checkSize() error {
	if most := largestRadius(d.shape); d.radius < 1 || d.radius > most {
		return fmt.Errorf("the range is %d, but with neighbourhood N%c it must be from 1 to %d", d.radius, d.shape, most)
	}
	if d.states > maxStates {
		return fmt.Errorf("it has %d states, but a rule has at most %d", d.states, maxStates)
	}
	d.states = max(d.states, 2)
	return nil
}

// readWeights reads what follows N@ or NW.
func (d *Definition) readWeights(s *scanner) error {
	hex, places := s.hex(), (2*d.radius+1)*(2*d.radius+1)
	switch {
	case d.shape == custom && len(hex) != places/4:
		return fmt.Errorf("neighbourhood N@ takes %d hexadecimal digits at range %d, but has %d", places/4, d.radius, len(hex))
	case d.shape == custom:
		for bit := range places - 1 {
			d.weights = append(d.weights, int8(hex[bit/4]>>(3-bit%4)&1))
		}
		d.weights = slices.Insert(d.weights, places/2, 0)
	case len(hex) == places:
		for _, digit := range hex {
			d.weights = append(d.weights, signed(digit, 0x8))
		}
	case len(hex) == 2*places:
		for pair := range slices.Chunk(hex, 2) {
			d.weights = append(d.weights, signed(pair[0]<<4|pair[1], 0x80))
		}
	default:
		return fmt.Errorf("neighbourhood NW takes %d or %d hexadecimal digits at range %d, but has %d", places, 2*places, d.radius, len(hex))
	}
	if d.shape == weighted {
		d.middle = false // the weights have the middle one among them
		if s.skip(",") {
			if d.worths = s.hex(); len(d.worths) != d.states {
				return fmt.Errorf("its %d states take a hexadecimal digit each after the weights, but there are %d", d.states, len(d.worths))
			}
		}
	}
	if s.rest == string(hexagon) || s.rest == string(triangle) {
		d.tiling, s.rest = s.rest[0], ""
	}
	return nil
}

// signed reads a weight whose top bit is its sign.
func signed(value, sign uint8) int8 {
	if value&sign != 0 {
		return -int8(value &^ sign)
	}
	return int8(value)
}

// complete checks what has been read, and works out the rest.
func (d *Definition) complete() (err error) {
	if err := d.checkSize(); err != nil {
		return err
	}
	d.addUp()
	d.ageing = lifelike.New(lifelike.Table{}, d.states)
	largest := d.positive + d.Own()
	if d.worths != nil {
		largest *= int(slices.Max(d.worths))
	}
	if d.Survival, err = tidy(d.Survival, largest, "survival"); err != nil {
		return err
	}
	if d.Birth, err = tidy(d.Birth, largest, "birth"); err != nil {
		return err
	}
	switch {
	case !d.Background(true):
		return nil
	case d.Worth(0) != 0:
		return fmt.Errorf("empty space has a count of %d, and would be born; take that from the birth counts, or give state 0 no weight", d.Uniform(0))
	case d.states > 2:
		return errors.New("only a rule of two states can have birth on a count of 0 (B0)")
	}
	return nil
}

// tidy checks spans, sorts them and merges those that touch.
func tidy(spans Counts, largest int, what string) (merged Counts, err error) {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Low, b.Low) })
	for _, s := range spans {
		switch last := len(merged) - 1; {
		case s.Low > s.High:
			return nil, fmt.Errorf("%s runs from %d down to %d; write the smaller count first", what, s.Low, s.High)
		case s.High > largest:
			return nil, fmt.Errorf("%s has a count of %d, but this neighbourhood counts at most %d", what, s.High, largest)
		case last >= 0 && s.Low <= merged[last].High+1:
			merged[last].High = max(merged[last].High, s.High)
		default:
			merged = append(merged, s)
		}
	}
	return merged, nil
}
