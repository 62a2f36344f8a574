package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	// topologyLetters has the letter of each Topology from Plane on.
	topologyLetters = "PTKCS"
	// maxSide is Golly's limit, so that it opens every file that we write.
	maxSide = 2_000_000_000
)

var errSuffix = errors.New("write a bounded grid as :T30,20, with P for a plane, T for a torus, " +
	"K for a Klein bottle, C for a cross-surface or S for a sphere")

// side is one axis of a grid as it is written: "30", "30*", "30+5" or "30*+1".
type side struct {
	size, shift int64
	twisted     bool
}

// parseGrid reads what follows a rule's colon.
func parseGrid(suffix string) (Grid, error) {
	suffix = strings.ToUpper(strings.TrimSpace(suffix))
	if suffix == "" {
		return Grid{}, nil
	}
	topology := topologyOf(suffix[0])
	if topology == Unbounded {
		return Grid{}, errSuffix
	}
	width, height, both := strings.Cut(strings.Replace(suffix[1:], "X", ",", 1), ",")
	x, err := parseSide(width)
	if err != nil {
		return Grid{}, err
	}
	y := side{size: x.size}
	if both {
		if y, err = parseSide(height); err != nil {
			return Grid{}, err
		}
	}
	if topology == Klein && !x.twisted {
		y.twisted = true
	}
	if err := checkSides(topology, x, y); err != nil || x.size == 0 && y.size == 0 {
		return Grid{}, err
	}
	return Grid{
		Topology: topology,
		Width:    x.size, Height: y.size,
		ShiftX: x.effectiveShift(), ShiftY: y.effectiveShift(),
		TwistX: x.twisted || topology == Cross, TwistY: y.twisted || topology == Cross,
	}, nil
}

// topologyOf returns the topology of a capital letter, or Unbounded.
func topologyOf(letter byte) Topology {
	return Topology(strings.IndexByte(topologyLetters, letter) + 1)
}

func parseSide(text string) (s side, err error) {
	if sign := strings.IndexAny(text, "+-"); sign >= 0 {
		if s.shift, err = strconv.ParseInt(text[sign:sign+1]+strings.TrimSpace(text[sign+1:]), 10, 64); err != nil {
			return side{}, errSuffix
		}
		text = text[:sign]
	}
	text, s.twisted = strings.CutSuffix(strings.TrimSpace(text), "*")
	if text = strings.TrimSpace(text); !isNumber(text) {
		return side{}, errSuffix
	}
	if s.size, err = strconv.ParseInt(text, 10, 64); err != nil || s.size > maxSide {
		return side{}, errors.New("a side of a bounded grid has at most 2,000,000,000 cells")
	}
	return s, nil
}

// checkSides refuses edges that cannot be joined.
func checkSides(topology Topology, x, y side) error {
	shifted, endless := x.shift != 0 || y.shift != 0, x.size == 0 || y.size == 0
	switch {
	case topology != Klein && (x.twisted || y.twisted):
		return errors.New("only a Klein bottle takes a twist (*)")
	case x.twisted && y.twisted:
		return errors.New("a Klein bottle has one twist (*); a grid with two is a cross-surface (:C)")
	case endless && topology > Torus:
		return errors.New("only a plane or a torus can have a side of 0, which has no bounds")
	case topology == Sphere && x.size != y.size:
		return errors.New("a sphere is square, so it takes one size")
	case shifted && topology != Torus && topology != Klein:
		return errors.New("only a torus or a Klein bottle takes a shift")
	case shifted && endless:
		return errors.New("a grid with a side of 0 takes no shift")
	case x.shift != 0 && y.shift != 0:
		return errors.New("only one side can have a shift")
	case x.shift != 0 && y.twisted || y.shift != 0 && x.twisted:
		return errors.New("a Klein bottle's shift must be on its twisted side (*)")
	}
	return nil
}

// effectiveShift returns the least shift that acts as the written one does.
func (s side) effectiveShift() int64 {
	if s.shift == 0 {
		return 0
	}
	shift := (s.shift%s.size + s.size) % s.size
	if s.twisted && shift != 0 {
		return 1 - s.size%2
	}
	return shift
}

func (s side) String() string {
	text := strconv.FormatInt(s.size, 10)
	if s.twisted {
		text += "*"
	}
	if s.shift != 0 {
		text += fmt.Sprintf("%+d", s.shift)
	}
	return text
}

// suffix returns the grid's part of a rule's canonical spelling, with its colon.
func (g Grid) suffix() string {
	switch g.Topology {
	case Unbounded:
		return ""
	case Sphere:
		return fmt.Sprint(":S", g.Width)
	default:
		klein := g.Topology == Klein
		return fmt.Sprintf(":%c%v,%v", topologyLetters[g.Topology-Plane],
			side{g.Width, g.ShiftX, klein && g.TwistX}, side{g.Height, g.ShiftY, klein && g.TwistY})
	}
}
