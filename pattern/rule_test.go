package pattern

import (
	"cmp"
	"errors"
	"image"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife"
)

// painted takes x, y and state for each cell.
func painted(values ...int) gameoflife.Board {
	cells := map[image.Point]gameoflife.Cell{}
	for v := range slices.Chunk(values, 3) {
		cells[image.Pt(v[0], v[1])] = gameoflife.Cell(v[2])
	}
	return board().With(maps.All(cells))
}

type ruledFile struct {
	text, override string
	want           gameoflife.Board
	rule, notice   string
}

func ruledFiles() []ruledFile {
	return []ruledFile{
		{"x = 0, y = 0, rule = /2/256\nB.2pA$yOq\nXo!", "", painted(0, 0, 2, 2, 0, 25, 3, 0, 25, 0, 1, 255, 1, 1, 72, 2, 1, 1), "/2/256", ""},
		{"x = 4, y = 1, rule = Unheard\n2xyC!", "", painted(0, 0, 1, 1, 0, 1, 2, 0, 243), "Unheard", ""},
		{"x = 2, y = 1\nAB!", "/2/3", painted(0, 0, 1, 1, 0, 2), "/2/3", ""},
		{"x = 5, y = 1, rule = LifeHistory\nABCDE!", "", board(0, 0, 2, 0, 4, 0), "B3/S23", "marks"},
		{"x = 2, y = 1, rule = LifeHistory\nBC!", "B2/S", board(1, 0), "B2/S", "marks"},
		{"x = 2, y = 1, rule = B36/S23Super:T9,9\nXpA!", "", board(0, 0), "B36/S23:T9,9", "marks"},
		{"[M2]\n1 2 3 4 0\n#R LifeHistory\n", "", board(0, 0), "B3/S23", "marks"},
		{"x = 5, y = 3, rule = B3/S23:T10,7\no!", "", board(-2, -1), "B3/S23:T10,7", ""},
		{"x = 0, y = 0, rule = B3/S23:T10,0\no!", "", board(-5, 0), "B3/S23:T10,0", ""},
		{"x = 6, y = 1\no4bo!", "B3/S23:P4,4", board(-2, -2, 3, -2), "B3/S23:P4,4", ""},
		{"x = 5, y = 3, rule = B3/S23:T10,7\no!", "Life", board(0, 0), "Life", ""},
		{"#CXRLE Pos=0,0\nx = 5, y = 3, rule = B3/S23:T10,7\no!", "", board(0, 0), "B3/S23:T10,7", ""},
		{"X - -\n- - X\n", "B3/S23:T3,2", board(-1, -1, 1, 0), "B3/S23:T3,2", ""},
		{"#Life 1.05\n#R B234\n#P -3 7\n*\n.\n.*\n", "", board(-3, 7, -2, 9), "B234", ""},
		{"#MCell\n#GAME Generations\n#RULE /2/30\n#BOARD 10x7\n#WRAP 1\n#L B.aA\n", "", painted(-1, 0, 2, 1, 0, 25), "/2/30:T10,7", ""},
		{"#MCell\n#BOARD 4x4\n#L C\n", "", board(0, 0), "B3/S23:P4,4", "taken as live"},
		{"#MCell\n#GAME Vote for Life\n#RULE 46789\n#L A\n", "", board(0, 0), "MCell Vote for Life 46789", ""},
		{"#MCell\n#GAME Rules table\n#RULE 1,0,\n#RULE 2\n#GOLLY WireWorld\n#L C\n", "", painted(0, 0, 3), "WireWorld", ""},
		{"x,y,state,age\n-4,9,2,7\n", "/2/3", painted(-4, 9, 2), "/2/3", `"age"`},
		{"0 2 1 0\n", "/2/3", painted(1, 0, 2, 2, 0, 1), "/2/3", ""},
		{"1,,,\n,,,\n,1,,\n", "", board(0, 0, 1, 2), "", ""},
		{"1,1\n1,1\n", "", board(0, 0, 1, 0, 0, 1, 1, 1), "", ""},
	}
}

func TestTheRuleDecidesStatesAndPlaces(t *testing.T) {
	for _, c := range ruledFiles() {
		p, err := Reader{Rule: c.override}.Read(strings.NewReader(c.text))
		notices := strings.Join(p.Notices, "\n")
		if err != nil || !p.Board.Equal(c.want) || p.Rule != c.rule || !strings.Contains(notices, c.notice) || (notices == "") != (c.notice == "") {
			x, y, _, _ := p.Board.Extent()
			t.Errorf("%q: got %v, rule %q, notices %q, and at %v, %v\n%v", c.text, err, p.Rule, notices, x, y, p.Board)
		}
	}
}

func TestAnOverrideRefusesTheStatesItLacks(t *testing.T) {
	for _, text := range []string{"x = 1, y = 1, rule = WireWorld\nB!", "#MCell\n#RULE /2/3\n#L B", "[M2]\n#R /2/3\n1 2 0 0 0\n"} {
		if _, err := (Reader{Rule: "Life"}).Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), "state 2") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAmbiguousTables(t *testing.T) {
	for text, asPairs := range map[string]gameoflife.Board{"0,1\n1,0\n1,1\n": board(0, 1, 1, 0, 1, 1), "0 0 1\n1 0 1\n": board(0, 0, 1, 0)} {
		if _, err := Read(strings.NewReader(text)); !errors.Is(err, ErrAmbiguous) {
			t.Errorf("%q: got %v", text, err)
		}
		pairs, err1 := Reader{Format: Pairs}.Read(strings.NewReader(text))
		matrix, err2 := Reader{Format: Matrix}.Read(strings.NewReader(text))
		if err := cmp.Or(err1, err2); err != nil || !pairs.Board.Equal(asPairs) || matrix.Frame.Dx()*matrix.Frame.Dy() != 6 {
			t.Errorf("%q: got %v\n%v%v", text, err, pairs.Board, matrix.Board)
		}
	}
}

func TestSmallMatricesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(1, 4).Draw(t, "width"), rapid.IntRange(1, 5).Draw(t, "height")
		p := Pattern{Board: soup(rapid.Uint64().Draw(t, "seed"), w, h, 0), Frame: image.Rect(0, 0, w, h)}
		text := mustWrite(t, p, Matrix)
		if got, err := Read(strings.NewReader(text)); err != nil || !got.Board.Equal(p.Board) || got.Frame != p.Frame {
			t.Fatalf("%v: %+v from\n%s", err, got, text)
		}
	})
}

func TestListsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyPattern(t)
		p.Rule = rapid.SampledFrom([]string{"", "B36/S23", "B3/S23:T900,800"}).Draw(t, "rule")
		for _, f := range []Format{Life105, Life106, Pairs} {
			text := mustWrite(t, p, f)
			got, err := Read(strings.NewReader(text))
			if err != nil || got.Format != f || !got.Board.Equal(p.Board) || f == Life105 && (got.Rule != p.Rule || !sameRemarks(got, p)) {
				t.Fatalf("%v: %+v from\n%s", err, got, text)
			}
		}
	})
}

func TestStatesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var values []int
		for range rapid.IntRange(0, 60).Draw(t, "runs") {
			x := rapid.SampledFrom([]int{0, rowCells, bandCells}).Draw(t, "edge") + rapid.IntRange(-70, 70).Draw(t, "x")
			y, state := rapid.IntRange(-2, 40).Draw(t, "y"), rapid.IntRange(1, 255).Draw(t, "state")
			for i := range rapid.IntRange(1, 70).Draw(t, "length") {
				values = append(values, x+i, y, state)
			}
		}
		p := Pattern{Board: painted(values...), Rule: "345/2/256"}
		for _, f := range []Format{RLE, Pairs} {
			text := mustWrite(t, p, f)
			if got, err := (Reader{Rule: p.Rule}).Read(strings.NewReader(text)); err != nil || !got.Board.Equal(p.Board) {
				t.Fatalf("%v: %+v from\n%s", err, got, text)
			}
		}
	})
}

// Golly's macrocell output keeps positions, so it shows where Golly put each cell.
func TestGollyPlacesCellsAsWeDo(t *testing.T) {
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skip("needs bgolly, from Debian's golly package")
	}
	cells := painted(0, 0, 1, 1, 0, 25, 2, 0, 25, 4, 2, 199, 3, 1, 24)
	for _, text := range []string{
		mustWrite(t, Pattern{Board: cells, Rule: "345/2/200:T20,11"}, RLE),
		mustWrite(t, Pattern{Board: cells.Translate(image.Pt(-10, -5)), Rule: "345/2/200:K20*,11"}, RLE),
		mustWrite(t, Pattern{Board: glider().Translate(image.Pt(-4, 1)), Rule: "345/2/4:P20,11"}, Life105),
		"x = 5, y = 3, rule = 345/2/4:T10,7\nAB$.C!\n",
		"x = 50, y = 3, rule = 345/2/4:P11,8\nAB$.C!\n",
		"x = 50, y = 3, rule = 345/2/4:T0,8\nAB$.C!\n",
		"#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 21x20\n#WRAP 1\n#L 2$3.AB$4.CX\n",
	} {
		in, out := filepath.Join(t.TempDir(), "in"), filepath.Join(t.TempDir(), "out.mc")
		if err := os.WriteFile(in, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if log, err := exec.CommandContext(t.Context(), "bgolly", "-a", "Generations", "-m", "0", "-o", out, in).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, log)
		}
		saved, err := os.ReadFile(out)
		if err != nil {
			t.Fatal(err)
		}
		if ours, theirs := mustRead(t, text), mustRead(t, string(saved)); !ours.Board.Equal(theirs.Board) || ours.Rule != theirs.Rule {
			t.Errorf("%q: we have\n%sGolly has\n%s", text, mustWrite(t, ours, RLE), mustWrite(t, theirs, RLE))
		}
	}
}
