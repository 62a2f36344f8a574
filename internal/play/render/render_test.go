package render

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/play/raster"
	"github.com/gameoflife/gameoflife/internal/rule"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func soup(w, h, states int) gameoflife.Board {
	random, rows := rand.New(rand.NewPCG(1, 2)), make([][]gameoflife.Cell, h)
	for y := range rows {
		for range w {
			rows[y] = append(rows[y], gameoflife.Cell(random.IntN(states)))
		}
	}
	return must(gameoflife.FromGrid(rows))
}

func decodedPNG(t *testing.T, p *Painter, b gameoflife.Board, c raster.Camera) image.Image {
	t.Helper()
	var file bytes.Buffer
	if err := p.PNG(&file, b, c); err != nil {
		t.Fatal(err)
	}
	return must(png.Decode(&file))
}

func samePixels(t *testing.T, got, want image.Image) {
	t.Helper()
	if got.Bounds() != want.Bounds() {
		t.Fatalf("got bounds %v, want %v", got.Bounds(), want.Bounds())
	}
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			if color.RGBAModel.Convert(got.At(x, y)) != color.RGBAModel.Convert(want.At(x, y)) {
				t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, got.At(x, y), want.At(x, y))
			}
		}
	}
}

func TestEveryPixelShowsItsCell(t *testing.T) {
	theme, corner := Themes()[0], image.Pt(-7, 1<<30)
	board := soup(37, 20, 3).Translate(corner)
	for cell := 1; cell <= 13; cell++ {
		p := &Painter{Theme: theme, Rules: must(gameoflife.ParseRules("B2/S/C3")), GridLines: true}
		want := image.NewRGBA(image.Rect(0, 0, 37*cell, 20*cell))
		for y := range 20 * cell {
			for x := range 37 * cell {
				want.Set(x, y, []color.RGBA{theme.Paper, theme.Ink, theme.Dying[0]}[board.At(corner.Add(image.Pt(x, y).Div(cell)))])
				if cell >= SmallestGridCell && (x%cell == 0 || y%cell == 0) {
					want.Set(x, y, theme.Line)
				}
			}
		}
		samePixels(t, decodedPNG(t, p, board, must(Size{Width: 37 * cell, Height: 20 * cell}.Camera(raster.BoxOf(board)))), want)
	}
}

func TestLoneCellsShowFromAfar(t *testing.T) {
	p, board := &Painter{Theme: Themes()[0]}, gameoflife.NewBoard(image.Pt(-1e9, 5), image.Pt(1e9, 1e9))
	picture := decodedPNG(t, p, board, must(Size{Longest: 200}.Camera(Padded(raster.BoxOf(board))))).(*image.Paletted)
	if lit := len(picture.Pix) - bytes.Count(picture.Pix, []byte{paper}); lit != 2 || picture.Rect.Dx() > 200 {
		t.Errorf("%d pixels are lit in %v, want 2 within 200 a side", lit, picture.Rect)
	}
}

func TestBoundedGridIsOutlined(t *testing.T) {
	p := &Painter{Theme: Themes()[1], Rules: must(gameoflife.ParseRules("B3/S23:T10,6"))}
	picture := decodedPNG(t, p, gameoflife.Board{}, must(Size{Cell: 2}.Camera(Padded(rule.Rule(p.Rules).Grid().Box(geometry.Box{})))))
	for x, want := range map[int]color.RGBA{3: p.Theme.Muted, 4: p.Theme.Paper, 23: p.Theme.Paper, 24: p.Theme.Muted} {
		if got := picture.At(x, 10); colour.Hex(got) != colour.Hex(want) {
			t.Errorf("column %d is %v, want %v", x, got, want)
		}
	}
}

// animate returns what a viewer shows at each frame, and the decoded file.
func animate(t *testing.T, p *Painter, boards []gameoflife.Board, camera func(frame int) raster.Camera) (shown []image.Image, file *gif.GIF) {
	t.Helper()
	var out bytes.Buffer
	g := NewGIF(&out, p, 15)
	for i, b := range boards {
		if err := g.Add(b, camera(i)); err != nil {
			t.Fatal(err)
		}
	}
	if err := g.Close(); err != nil {
		t.Fatal(err)
	}
	file = must(gif.DecodeAll(&out))
	for i := range file.Image {
		screen := image.NewRGBA(file.Image[0].Rect)
		for _, frame := range file.Image[:i+1] {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		}
		shown = append(shown, screen)
	}
	return shown, file
}

func TestGIFShowsEachBoard(t *testing.T) {
	for _, states := range []int{2, 4, 256} {
		p := &Painter{Theme: Themes()[0], Rules: must(gameoflife.ParseRules(fmt.Sprintf("B2/S/C%d", states)))}
		boards := []gameoflife.Board{soup(30, 30, states), soup(30, 30, states), soup(30, 9, states), {}, soup(3, 3, states), soup(4, 5, states)}
		c := must(Size{Cell: 3}.Camera(geometry.NewBox(-2, -2, 34, 34)))
		shown, file := animate(t, p, boards, func(int) raster.Camera { return c })
		hundredths := 0
		for i, b := range boards {
			samePixels(t, shown[i], decodedPNG(t, p, b, c))
			hundredths += file.Delay[i]
		}
		if hundredths != 40 || file.LoopCount != 0 || file.Image[1].Rect.Dx() != 1 {
			t.Errorf("delays %v, loop count %d, unchanged frame %v", file.Delay, file.LoopCount, file.Image[1].Rect)
		}
	}
}

func TestDriftEndsOnTheDisplacement(t *testing.T) {
	board := soup(5, 5, 2)
	c := must(Size{Cell: 7}.Camera(Padded(raster.BoxOf(board))))
	boards := []gameoflife.Board{board, board, board, board.Translate(image.Pt(2, -1))}
	shown, file := animate(t, &Painter{Theme: Themes()[0], GridLines: true}, boards, func(i int) raster.Camera { return Drift(c, 2, -1, i, 3) })
	samePixels(t, shown[3], shown[0])
	if file.Image[1].Rect.Dx() == 1 {
		t.Error("the camera did not move between frames")
	}
}

func TestSVGMatchesPNG(t *testing.T) {
	const markup = `</title><script>alert("&")</script>`
	for side, embeds := range map[int]bool{20: false, 400: true} {
		p, board := &Painter{Theme: Themes()[0], GridLines: true}, soup(side, side, 2)
		c := must(Size{Longest: 450}.Camera(Padded(raster.BoxOf(board))))
		var file bytes.Buffer
		if err := p.SVG(&file, board, c, markup, markup); err != nil {
			t.Fatal(err)
		}
		var svg struct {
			Title string `xml:"title"`
			Desc  string `xml:"desc"`
			Image struct {
				Href string `xml:"href,attr"`
			} `xml:"image"`
			Paths []struct {
				Fill string `xml:"fill,attr"`
				D    string `xml:"d,attr"`
			} `xml:"path"`
		}
		if err := xml.Unmarshal(file.Bytes(), &svg); err != nil || svg.Title != markup || svg.Desc != markup {
			t.Fatalf("title %q, description %q, error %v", svg.Title, svg.Desc, err)
		}
		got := image.NewRGBA(image.Rect(0, 0, c.Width, c.Height))
		if _, data, _ := strings.Cut(svg.Image.Href, ","); embeds {
			draw.Draw(got, got.Rect, must(png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))), image.Point{}, draw.Src)
		}
		for _, path := range svg.Paths {
			fill := color.RGBA{A: 0xff}
			must(fmt.Sscanf(path.Fill, "#%02x%02x%02x", &fill.R, &fill.G, &fill.B))
			for _, shape := range strings.Split(path.D, "M")[1:] {
				var x, y, w, h int
				must(fmt.Sscanf(shape, "%d %dh%dv%d", &x, &y, &w, &h))
				draw.Draw(got, image.Rect(x, y, x+w, y+h), image.NewUniform(fill), image.Point{}, draw.Src)
			}
		}
		samePixels(t, got, decodedPNG(t, p, board, c))
	}
}

func TestATablesColoursShow(t *testing.T) {
	rules := must(gameoflife.ReadRules(strings.NewReader("@RULE Many\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n@COLORS\n255 10 200 30")))
	p, board := &Painter{Theme: Themes()[0], Rules: rules}, soup(64, 64, 256)
	colours := colour.Scheme{Dead: p.Theme.Paper, Live: p.Theme.Ink}.Of(rule.Rule(rules))
	if colours[255] != colour.RGB(0x0ac81e) {
		t.Errorf("the last state is %v", colours[255])
	}
	for _, side := range []int{1, 2, 4} {
		want := image.NewRGBA(image.Rect(0, 0, 64/side, 64/side))
		for y := range 64 / side {
			for x := range 64 / side {
				foremost := gameoflife.Dead
				for _, state := range board.Cells(image.Rect(0, 0, side, side).Add(image.Pt(x, y).Mul(side))) {
					if foremost == 0 || state%2 > foremost%2 || state%2 == foremost%2 && state < foremost {
						foremost = state
					}
				}
				want.Set(x, y, colours[foremost])
			}
		}
		camera := must(Size{Width: 64 / side, Height: 64 / side}.Camera(raster.BoxOf(board)))
		samePixels(t, decodedPNG(t, p, board, camera), want)
		shown, _ := animate(t, p, []gameoflife.Board{board}, func(int) raster.Camera { return camera })
		samePixels(t, shown[0], want)
	}
}
