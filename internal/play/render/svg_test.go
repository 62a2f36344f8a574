package render

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestALargePictureIsEmbeddedInStrips(t *testing.T) {
	picture := image.NewPaletted(image.Rect(0, 0, 1500, 1500), color.Palette{color.Black, color.White})
	random := rand.New(rand.NewPCG(1, 2))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(random.IntN(2))
	}
	svg := bytes.NewBufferString("<svg>")
	if err := writeStrips(svg, picture); err != nil {
		t.Fatal(err)
	}
	svg.WriteString("</svg>")
	const read = 4000 // bytes that libxml2 takes at a time
	for _, after := range strings.Split(svg.String(), "/>")[1:] {
		if gap := strings.Index(after, "<image"); gap >= 0 && gap <= read {
			t.Errorf("%d bytes part two strips, so libxml2 may hold both at once", gap)
		}
	}
	var parsed struct {
		Strips []struct {
			Y    int    `xml:"y,attr"`
			Href string `xml:"href,attr"`
		} `xml:"image"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &parsed); err != nil {
		t.Fatal(err)
	}
	joined := image.NewPaletted(picture.Rect, picture.Palette)
	for _, s := range parsed.Strips {
		_, data, _ := strings.Cut(s.Href, ",")
		strip, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
		if err != nil {
			t.Fatal(err)
		}
		draw.Draw(joined, strip.Bounds().Add(image.Pt(0, s.Y)), strip, image.Point{}, draw.Src)
	}
	if same := bytes.Equal(joined.Pix, picture.Pix); len(parsed.Strips) != 3 || !same {
		t.Errorf("got %d strips, want 3; together they are the picture: %t", len(parsed.Strips), same)
	}
}
