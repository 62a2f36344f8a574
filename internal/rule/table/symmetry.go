package table

import (
	"image"
	"slices"

	"github.com/gameoflife/gameoflife/internal/geometry"
)

type neighbourhood struct {
	name       string
	ring       []int // places, in the order of a row
	symmetries []string
}

var neighbourhoods = []neighbourhood{
	{"vonNeumann", []int{1, 5, 7, 3}, []string{"none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"}},
	{"Moore", []int{1, 2, 5, 8, 7, 6, 3, 0}, []string{"none", "rotate4", "rotate4reflect", "rotate8", "rotate8reflect", "reflect_horizontal", "permute"}},
	{"hexagonal", []int{1, 5, 8, 7, 3, 0}, []string{"none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"}},
	{"oneDimensional", []int{3, 5}, []string{"none", "reflect", "permute"}},
}

// arrangement gives, for each neighbour, the one whose entry it takes.
type arrangement [8]uint8

// images returns the arrangements of a symmetry. For permute it is the written one alone.
func (n neighbourhood) images(symmetry string) (images []arrangement) {
	size, turns, mirrored := len(n.ring), 1, symmetry == "reflect_horizontal"
	if symmetry == "reflect" { // in a ring of two, that is a turn
		turns = 2
	} else if symmetry[0] == 'r' && !mirrored {
		turns, mirrored = int(symmetry[len("rotate")]-'0'), len(symmetry) > len("rotate4")
	}
	for turn := range turns {
		var turned, reversed arrangement
		for i := range size {
			turned[i] = uint8((i + turn*size/turns) % size)
			reversed[(size-i)%size] = turned[i]
		}
		if images = append(images, turned); mirrored {
			images = append(images, reversed)
		}
	}
	return images
}

// kept returns the orientations that are among a symmetry's arrangements.
func (n neighbourhood) kept(symmetry string) (kept geometry.OrientationSet) {
	images := n.images(symmetry)
	for o := range geometry.Orientations {
		var moved arrangement
		within := true
		for i, place := range n.ring {
			p := o.Apply(image.Pt(place%3-1, place/3-1))
			to := slices.Index(n.ring, Centre+p.X+3*p.Y)
			moved[i], within = uint8(to), within && to >= 0
		}
		if within && (symmetry == "permute" || slices.Contains(images, moved)) {
			kept |= 1 << o
		}
	}
	return kept
}
