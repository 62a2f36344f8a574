package plot

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gameoflife/gameoflife/internal/colour"
	"github.com/gameoflife/gameoflife/internal/play/render"
)

func plotOf(populations ...int64) (p Plot) {
	for i, n := range populations {
		p.Points.Add(big.NewInt(int64(i)), big.NewInt(n))
	}
	return p
}

func TestTicks(t *testing.T) {
	zero, one := new(big.Int), big.NewInt(1)
	for want, a := range map[string]axis{
		"0 100 200 300 400":         linearAxis(zero, big.NewInt(390), 5, true),
		"0 500 1,000":               linearAxis(zero, big.NewInt(1057), 5, true),
		"0 5e399 1e400":             linearAxis(zero, powerOfTen(400), 3, false),
		"1 1e200 1e400 1e600 1e800": logAxis(one, powerOfTen(800), 5, false),
		"0 1 2 5 10":                logAxis(zero, big.NewInt(7), 5, true),
	} {
		var labels []string
		for i, tick := range a.ticks {
			if labels = append(labels, tick.label); !(tick.at >= 0 && tick.at <= 1) || i > 0 && tick.at <= a.ticks[i-1].at {
				t.Errorf("%s: %s lies at %v", want, tick.label, tick.at)
			}
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if at := logAxis(one, powerOfTen(800), 5, false).place(powerOfTen(600)); math.Abs(at-0.75) > 1e-9 {
		t.Errorf("10^600 lies at %v of the way to 10^800", at)
	}
}

func TestLogStepsAreFew(t *testing.T) {
	for _, digits := range []int{3, 6, 100, 300, 1200} {
		steps, span := 0, powerOfTen(digits)
		for ticks := new(big.Int); ticks.Cmp(span) < 0 && steps < 2000; ticks = NextLog(ticks, span) {
			steps++
		}
		if steps < 100 || steps > 1100 {
			t.Errorf("10^%d takes %d steps", digits, steps)
		}
	}
}

func TestTextFitsItsWidth(t *testing.T) {
	for _, p := range []Plot{plotOf(0), plotOf(1, 1), plotOf(0, 0, 0), plotOf(5, 9e18, 0, 3)} {
		p.Title = strings.Repeat("long ", 40)
		for _, p.Log = range []bool{false, true} {
			for columns := 20; columns < 130; columns += 7 {
				text := p.Text(Screen{Columns: columns, Rows: 24, Fancy: columns%2 == 0})
				for line := range strings.SplitSeq(text, "\n") {
					if utf8.RuneCountInString(line) > columns {
						t.Fatalf("wider than %d:\n%s", columns, text)
					}
				}
			}
		}
	}
}

func TestFigures(t *testing.T) {
	p, theme := plotOf(0, 10, 0), render.Themes()[1]
	p.Title = "</text><script>&"
	var file bytes.Buffer
	if err := p.SVG(&file, theme); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(file.Bytes(), &svg); err != nil || !slices.Contains(svg.Texts, p.Title) {
		t.Errorf("texts %q, error %v", svg.Texts, err)
	}
	file.Reset()
	if err := p.PNG(&file, theme); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	// The peak is at the top of the axes, halfway across.
	if got := colour.Hex(picture.At(405*density, 80*density+1)); got != colour.Hex(theme.Accent) {
		t.Errorf("the peak is coloured %s", got)
	}
	for _, p := range []Plot{plotOf(0), plotOf(3, 3)} {
		if err := p.PNG(&file, theme); err != nil {
			t.Error(err)
		}
	}
}
