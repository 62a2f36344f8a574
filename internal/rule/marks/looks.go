package marks

import "image/color"

// look is how a state is shown.
type look struct {
	name string
	rgb  uint32
}

// History's colours are the customary ones. The others are our own.
var superLooks = [...]look{
	{"dead", 0x000000}, {"live", 0x00FF00}, {"once live", 0x000080},
	{"marked live", 0xD8FFD8}, {"marked dead", 0xFF0000}, {"live from the start", 0xFFFF00}, {"wall", 0x606060},
	{"second mark, live", 0xFF69B4}, {"second mark, dead", 0x800080},
	{"first trail, live", 0x00BFFF}, {"first trail", 0x004080},
	{"second trail, live", 0x40E0D0}, {"second trail", 0x008040},
	{"no trail 1", 0xFFFFFF}, {"burning label", 0xFF6347},
	{"no trail 2", 0xFA8072}, {"fuse label", 0xFFA500},
	{"no trail 3", 0xE9967A}, {"cycling label 1", 0xFFD700},
	{"no trail 4", 0xF5DEB3}, {"cycling label 2", 0x00FFFF},
	{"no trail 5", 0xC0C0C0}, {"cycling label 3", 0xC0C080},
	{"no trail 6", 0xFFB6C1}, {"waiting label", 0x00FF7F},
	{"no trail 7", 0x0000FF},
}

// Those that kill are reds, those that give birth are blues, and the rest are greys and yellows. A pair's live state is the lighter.
var investigatorLooks = [...]look{
	{"dead", 0x000000}, {"live", 0x00FF00},
	{"killing, live", 0xFF6060}, {"killing, dead", 0xA00000},
	{"fixed live", 0xE0E0E0}, {"fixed dead", 0x606060},
	{"killing, flashing live", 0xFFA040}, {"killing, flashing dead", 0xA05000},
	{"birthing, live", 0x60A0FF}, {"birthing, dead", 0x0030A0},
	{"flashing live", 0xFFFF60}, {"flashing dead", 0x808000},
	{"birthing, flashing live", 0x60FFFF}, {"birthing, flashing dead", 0x008080},
	{"killing and birthing", 0xFF00FF},
	{"passive", 0xB0D0B0}, {"passive, killing", 0xFFB0C0},
	{"live to the dead", 0xC090FF}, {"live to the live", 0x6020A0},
	{"flashing, live to the dead", 0xD2B48C}, {"flashing, live to the live", 0x7A5C3C},
}

func (r Rule) looks() []look {
	return [...][]look{superLooks[:Wall+1], superLooks[:], investigatorLooks[:]}[r.kind]
}

// Colours returns the colour of each state.
func (r Rule) Colours() (colours []color.RGBA) {
	for _, l := range r.looks() {
		colours = append(colours, color.RGBA{uint8(l.rgb >> 16), uint8(l.rgb >> 8), uint8(l.rgb), 0xFF})
	}
	return colours
}

// Names returns the name of each state.
func (r Rule) Names() (names []string) {
	for _, l := range r.looks() {
		names = append(names, l.name)
	}
	return names
}
