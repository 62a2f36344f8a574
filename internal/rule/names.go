package rule

import (
	"strings"
	"unicode"
)

// names lists the rules that people know by name.
var names = [...]struct{ name, rule string }{
	{"Life", "B3/S23"},
	{"Conway", "B3/S23"},
	{"Conway's Life", "B3/S23"},
	{"2x2", "B36/S125"},
	{"34 Life", "B34/S34"},
	{"Anneal", "B4678/S35678"},
	{"Coral", "B3/S45678"},
	{"Day & Night", "B3678/S34678"},
	{"Day and Night", "B3678/S34678"},
	{"Diamoeba", "B35678/S5678"},
	{"DotLife", "B3/S023"},
	{"DryLife", "B37/S23"},
	{"EightLife", "B3/S238"},
	{"Fredkin", "B1357/S02468"},
	{"Gnarl", "B1/S1"},
	{"HighLife", "B36/S23"},
	{"HoneyLife", "B38/S238"},
	{"Life without Death", "B3/S012345678"},
	{"LongLife", "B345/S5"},
	{"Maze", "B3/S12345"},
	{"Mazectric", "B3/S1234"},
	{"Morley", "B368/S245"},
	{"Move", "B368/S245"},
	{"Pedestrian Life", "B38/S23"},
	{"Persian Rug", "B234/S"},
	{"Replicator", "B1357/S1357"},
	{"Seeds", "B2/S"},
	{"Serviettes", "B234/S"},
}

// lookUp returns the rule of the given name, or "". Only letters and digits count, in any case.
func lookUp(name string) string {
	name = essence(name)
	for _, known := range &names {
		if essence(known.name) == name {
			return known.rule
		}
	}
	return ""
}

func essence(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToUpper(c)
		}
		return -1
	}, name)
}
