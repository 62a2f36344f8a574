package ranged

import (
	"fmt"
	"slices"
	"strings"
)

// spell returns the canonical spelling: HROT if the rule came so, and otherwise Larger than Life.
func (d *Definition) spell() string {
	states := d.states
	if states == 2 {
		states = 0
	}
	text := fmt.Sprintf("R%d,C%d,", d.radius, states)
	if d.listed {
		if text += "S" + d.Survival.spell() + ",B" + d.Birth.spell(); d.shape == box {
			return text
		}
	} else {
		middle := 0
		if d.middle {
			middle = 1
		}
		text += fmt.Sprintf("M%d,S%d..%d,B%d..%d", middle, d.Survival[0].Low, d.Survival[0].High, d.Birth[0].Low, d.Birth[0].High)
	}
	return text + ",N" + string(d.shape) + d.spellWeights()
}

func (c Counts) spell() string {
	parts := make([]string, len(c))
	for i, s := range c {
		if parts[i] = fmt.Sprint(s.Low); s.High > s.Low {
			parts[i] += fmt.Sprint("-", s.High)
		}
	}
	return strings.Join(parts, ",")
}

// spellWeights returns what follows N@ or NW.
func (d *Definition) spellWeights() string {
	var text []byte
	switch d.shape {
	case custom:
		middle := len(d.weights) / 2
		for bits := range slices.Chunk(slices.Concat(d.weights[:middle], d.weights[middle+1:]), 4) {
			text = append(text, hexDigits[bits[0]<<3|bits[1]<<2|bits[2]<<1|bits[3]])
		}
	case weighted:
		short := slices.Min(d.weights) > -8 && slices.Max(d.weights) < 8
		for _, weight := range d.weights {
			size, sign := abs(int(weight)), int(uint8(weight)>>7<<3)
			if short {
				text = append(text, hexDigits[sign|size])
			} else {
				text = append(text, hexDigits[sign|size>>4], hexDigits[size&15])
			}
		}
	}
	if d.worths != nil {
		text = append(text, ',')
	}
	for _, worth := range d.worths {
		text = append(text, hexDigits[worth])
	}
	if d.tiling != 0 {
		text = append(text, d.tiling)
	}
	return string(text)
}
