package table

import (
	"image/color"
	"strconv"
	"strings"
)

// readColours reads @COLORS. As in Golly, a line that fits nothing is skipped.
func readColours(s section, states int) (colours []color.RGBA) {
	set := func(state, r, g, b int) {
		if colours == nil {
			colours = make([]color.RGBA, states)
		}
		colours[state] = color.RGBA{uint8(r), uint8(g), uint8(b), 0xff}
	}
	for _, line := range s.lines {
		var n []int
		for word := range strings.FieldsFuncSeq(line, isSeparator) {
			value, err := strconv.ParseUint(word, 10, 8)
			if err != nil || len(n) == 6 {
				break
			}
			n = append(n, int(value))
		}
		switch {
		case len(n) == 6:
			for state := 1; state < states; state++ {
				along := func(from, to int) int { return from + (to-from)*(state-1)/max(states-2, 1) }
				set(state, along(n[0], n[3]), along(n[1], n[4]), along(n[2], n[5]))
			}
		case len(n) >= 4 && n[0] < states:
			set(n[0], n[1], n[2], n[3])
		}
	}
	return colours
}

// readNames reads @NAMES, where # is no comment after a state.
func readNames(s section, states int) (names []string) {
	for line := range strings.Lines(s.text) {
		number, name, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), "\t", " "), " ")
		state, err := strconv.Atoi(number)
		if err != nil || state < 0 || state >= states || name == "" {
			continue
		}
		if names == nil {
			names = make([]string, states)
		}
		names[state] = strings.TrimSpace(name)
	}
	return names
}
