package terminal

import (
	"math"
	"math/big"

	"github.com/gdamore/tcell/v3"
	"github.com/gdamore/tcell/v3/color"

	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/rule"
)

const blankBraille = 0x2800

// painter turns the pixels of one frame into characters.
type painter struct {
	*theme
	ink            [256]color.Color
	zoomedOut      bool
	halves, shades []rune
}

// drawCells fills the field, and reports whether any of the pattern is in it.
func (v *viewer) drawCells(state playback.State) (inSight bool) {
	camera, t := v.camera(), &v.theme
	v.frame.Coloured = colour.Own(rule.Rule(state.Rules))
	v.frame.Draw(state.Board, camera)
	v.pixels = v.frame.Pixels(v.pixels, camera)
	zoomedOut := v.frame.Shaded
	if zoomedOut {
		v.brighten()
	}
	p := painter{t, t.inks(zoomedOut, rule.Rule(state.Rules)), zoomedOut, t.glyphs(" ▀▄█", ` "o#`), t.glyphs("░▒▓█", ".:+*#@")}
	back := v.newBackdrop(camera, rule.Rule(state.Rules).Grid())
	for y := range v.field.Y {
		for x := range v.field.X {
			pixels := v.pixels[y*v.dots.Y*camera.Width+x*v.dots.X:]
			var glyph rune
			var style tcell.Style
			if v.dots == braille {
				glyph, style = p.braille(pixels, camera.Width)
			} else {
				glyph, style = p.halfBlock(pixels[0], pixels[camera.Width])
			}
			if glyph == 0 {
				glyph, style = back.at(x, y)
			} else {
				inSight = true
			}
			v.screen.Put(x, y, string(glyph), style)
		}
	}
	return inSight
}

// brighten brightens a sparse view until it spans the scale of shades, or a huge
// machine would be one dim blur. It ignores small changes, which would flicker.
func (v *viewer) brighten() {
	var counts [256]int
	for _, shade := range v.pixels {
		counts[shade]++
	}
	peak, spare := len(counts)-1, (len(v.pixels)-counts[0])/50 // a few bright spots do not count
	for ; peak > 1 && counts[peak] <= spare; peak-- {
		spare -= counts[peak]
	}
	if peak = min(peak, halfFull); 4*peak > 5*v.peak || 5*peak < 4*v.peak {
		v.peak = peak
	}
	for i, shade := range v.pixels {
		v.pixels[i] = uint8(min(int(shade)*halfFull/v.peak, math.MaxUint8))
	}
}

// halfBlock returns the character for two pixels, or 0 if they are empty.
func (p *painter) halfBlock(top, bottom uint8) (rune, tcell.Style) {
	switch {
	case top == 0 && bottom == 0:
		return 0, p.field
	case p.mono || p.ascii:
		return p.shape(top, bottom)
	case p.ink[top] == p.ink[bottom]: // the background fills the seams that many fonts leave
		return '█', p.field.Foreground(p.ink[top]).Background(p.ink[top])
	case top == 0:
		return '▄', p.field.Foreground(p.ink[bottom])
	}
	return '▀', p.field.Foreground(p.ink[top]).Background(p.ink[bottom])
}

// shape is halfBlock for a terminal that cannot colour each half.
func (p *painter) shape(top, bottom uint8) (rune, tcell.Style) {
	if p.zoomedOut {
		shade := uint8((int(top) + int(bottom) + 1) / 2)
		return byShade(p.shades, shade), p.field.Foreground(p.ink[shade])
	}
	live := 0
	for half, state := range [...]uint8{top, bottom} {
		if state == 1 {
			live |= 1 << half
		}
	}
	if live == 0 {
		return p.shades[0], p.field.Foreground(p.ink[max(top, bottom)])
	}
	return p.halves[live], p.field.Foreground(p.ink[1])
}

// braille returns the character for 2x4 pixels, or 0 if they are empty. Its dots
// share a colour: that of their mean shade, or of their liveliest state.
func (p *painter) braille(pixels []uint8, stride int) (rune, tcell.Style) {
	var (
		dots       rune
		sum, count int
		liveliest  uint8 = math.MaxUint8
	)
	for i, bit := range [...]rune{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80} {
		if sample := pixels[i/2*stride+i%2]; sample != 0 {
			dots, sum, count, liveliest = dots|bit, sum+int(sample), count+1, min(liveliest, sample)
		}
	}
	if dots == 0 {
		return 0, p.field
	}
	if p.zoomedOut {
		return blankBraille + dots, p.field.Foreground(p.ink[sum/count])
	}
	return blankBraille + dots, p.field.Foreground(p.ink[liveliest])
}

// backdrop is what shows where there are no cells: the outline of a bounded
// grid, and faint guide dots, without which a followed spaceship seems to stand still.
type backdrop struct {
	*theme
	box                      []rune
	left, top, right, bottom float64 // the outline's characters; infinite where there are no bounds
	columns, rows            []bool  // that have guide dots
}

func (v *viewer) newBackdrop(c raster.Camera, grid rule.Grid) backdrop {
	b := backdrop{theme: &v.theme, box: v.theme.box(), columns: make([]bool, v.field.X), rows: make([]bool, v.field.Y)}
	box := grid.Box(geometry.Box{})
	endX, endY := box.End()
	left, top := v.characterOf(c, box.X, box.Y)
	right, bottom := v.characterOf(c, endX, endY)
	outside := func(low, high float64, side int64) (float64, float64) {
		if side == 0 {
			return math.Inf(-1), math.Inf(1)
		}
		return math.Floor(low+1e-3) - 1, math.Ceil(high - 1e-3)
	}
	b.left, b.right = outside(left, right, grid.Width)
	b.top, b.bottom = outside(top, bottom, grid.Height)

	if v.theme.rich && c.Zoom >= 0 {
		const spacing = 8 // cells
		cellX, cellY := c.CellAt(0, 0)
		mask := big.NewInt(spacing - 1)
		firstX, firstY := v.characterOf(c, cellX.AndNot(cellX, mask), cellY.AndNot(cellY, mask))
		dot := func(marks []bool, first float64, dots int) {
			for at := first + 1e-3; at < float64(len(marks)); at += spacing * math.Exp2(c.Zoom) / float64(dots) {
				if at >= 0 {
					marks[int(at)] = true
				}
			}
		}
		dot(b.columns, firstX, v.dots.X)
		dot(b.rows, firstY, v.dots.Y)
	}
	return b
}

func (b *backdrop) at(column, row int) (rune, tcell.Style) {
	x, y := float64(column), float64(row)
	if x < b.left || x > b.right || y < b.top || y > b.bottom {
		return ' ', b.field
	}
	if i := boxIndex(x == b.left, x == b.right, y == b.top, y == b.bottom); b.box[i] != ' ' {
		return b.box[i], b.outline
	}
	if b.columns[column] && b.rows[row] && !b.ascii {
		return '·', b.guide
	}
	return ' ', b.field
}

// drawHint explains an empty field.
func (v *viewer) drawHint(state playback.State) {
	hint := "Out of view: f fits, t follows"
	if state.Board.Population().Sign() == 0 {
		hint = "No cells are left: r resets"
		if state.Generation.Cmp(state.Start) == 0 {
			hint = "The pattern is empty"
		}
	}
	hint = " " + hint + " "
	v.write(max(v.field.X-len(hint), 0)/2, max(v.field.Y-2, 0), v.field.X, hint, v.theme.label)
}
