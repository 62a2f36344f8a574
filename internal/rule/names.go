package rule

import (
	"strings"

	"github.com/gameoflife/gameoflife/internal/suggest"
)

// names lists the rules that people know by name.
var names = [...]struct{ name, rule string }{
	{"Life", "B3/S23"},
	{"Conway", "B3/S23"},
	{"Conway's Life", "B3/S23"},
	{"Conway's Game of Life", "B3/S23"},
	{"Game of Life", "B3/S23"},
	{"2x2", "B36/S125"},
	{"34 Life", "B34/S34"},
	{"Anneal", "B4678/S35678"},
	{"AntiLife", "B0123478/S01234678"},
	{"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"},
	{"Brian's Brain", "/2/3"},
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
	{"Just Friends", "B2-a/S12"},
	{"LeapLife", "B2n3/S23-q"},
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
	{"Star Wars", "345/2/4"},
	{"tlife", "B3/S2-i34q"},
}

// lookUp returns the rule of the given name, or "". Only letters and digits count, in any case,
// but a sign at either end makes another name: Conway++ is not Life.
func lookUp(name string) string {
	name = suggest.Key(name)
	for _, known := range &names {
		if suggest.Fold(known.name) == name {
			return known.rule
		}
	}
	return ""
}

// lookUpBase is lookUp for a name that may have had a word for marks cut off. One sign may join the two, as in Life-History.
func lookUpBase(name string, marked bool) string {
	if last := len(name) - 1; marked && last > 0 && strings.IndexByte("+-", name[last]) >= 0 {
		name = name[:last]
	}
	return lookUp(name)
}

// nearestName returns the known name that a mistyped one probably means.
func nearestName(name string) (string, bool) {
	known := make([]string, len(names))
	for i := range names {
		known[i] = names[i].name
	}
	return suggest.Closest(name, known)
}
