package pattern

import (
	"image"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gameoflife/gameoflife"
)

func written(t *testing.T, p Pattern, f Format) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, p, f); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func quotedWith(mark, text string) string {
	return mark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+mark) + "\n"
}

func TestGlidersFromTheWild(t *testing.T) {
	for _, text := range []string{
		".#.\n..#\n###\n", "# Glider\n. # .\n. . #\n# # #", "Glider\n\n-#-\n--#\n###\n# the end\n", "!Name: Glider\n.#.\n..#\n###\n",
		"#####\n# ...\n#\n" + gliderRLE,
		"x = 3, y = 3, color = (9, 9, 9), rule = B3/S23\nbo$2bo$3o!", "x = 3, y = 3, at = (x=1,y=2)\nbo$2bo$3o!",
		"x = 3, y = 3, ink = #fff, #000, pos = 1, 2\nbo$2bo$3o!", "x = 3, y = 3, pos = 1,2 bo$2bo$3o!", "x = 3, y = 3, a = 1,bo$2bo$3o!",
		"Try `bo$2bo$3o!` or `x`.", "`bo$2bo$3o!`", "Try ```bo$2bo$3o!``` now", "See `.O.\n..O\nOOO` here", "It is `xq4_153`, I think.\n> no",
		"> Try `bo$2bo$3o!` now", "> x = 3, y = 3\n> bo$\n2bo$3o!\n",
		"> x = 1, y = 1\n> o!\nMine:\n" + gliderRLE, "Not `3o!` but\n" + gliderRLE, "#C `3o!`\n" + gliderRLE,
	} {
		want := glider()
		if strings.Contains(text, "xq4") {
			want = mustRead(t, "xq4_153").Board
		}
		if p := mustRead(t, text); !p.Board.Equal(want) || len(p.Notices) > 0 {
			t.Errorf("%q gave %q and\n%v", text, p.Notices, p.Board)
		}
	}
	if p := mustRead(t, "Try `x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!` now"); p.Rule != "B36/S23" {
		t.Errorf("the rule in backticks is %q", p.Rule)
	}
	for _, text := range []string{"####\n# Title\n####\n", "# Title\n#\n", "#\n.#.\n..#\n###\n", "###\n.O.\n", "Set `x = 5` first", "> Hello\n"} {
		if p, err := Read(strings.NewReader(text)); err == nil {
			t.Errorf("%q gave\n%v", text, p.Board)
		}
	}
}

func TestEveryFormatMayBeQuoted(t *testing.T) {
	soup, err := Random(400, 400, 0.5, 1) // longer than the buffer
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range slices.DeleteFunc(Formats(), func(f Format) bool { return !f.Writable() }) {
		for mark, cells := range map[string]gameoflife.Board{"> ": soup, ">": glider(), " > > ": glider(), ">> ": glider()} {
			text := "On Monday you wrote:\n" + quotedWith(mark, written(t, Pattern{Board: cells}, f)) + "\nThanks.\n"
			p, err := Read(iotest.HalfReader(strings.NewReader(strings.ReplaceAll(text, "\n", "\r\n"))))
			if err != nil || !p.Board.Equal(cells) {
				t.Errorf("%s behind %q gave %v cells and %v", f, mark, p.Board.Population(), err)
			}
		}
	}
}

func TestStreamsOfHashGridsAndQuotes(t *testing.T) {
	const grids = "#.#\n###\n\n.#.\n..#\n###\n\n##\n##\n"
	for _, text := range []string{grids, quotedWith("> ", grids), "Try `5o!`, `bo$2bo$3o!` or `2o$2o!`."} {
		var got []int64
		for p, err := range (Reader{}).All(io.MultiReader(strings.NewReader(text))) {
			if err != nil {
				t.Fatalf("%q: %v", text, err)
			}
			got = append(got, p.Board.Population().Int64())
		}
		if !slices.Equal(got, []int64{5, 5, 4}) {
			t.Errorf("%q gave the populations %v", text, got)
		}
	}
}

func TestWhatWasCutShortGetsANotice(t *testing.T) {
	const nodes = "[M2]\n*$\n**$\n4 1 0 0 0\n4 2 0 0 0\n"
	for text, want := range map[string]string{
		"": "empty", "\uFEFF \n": "empty", header: "cut short", header + "bo$2bo$": "cut short", "x = 3, y = 2\no$2o": "cut short",
		header + "bo$2bo$3o": "", header + "3o$o$o\n": "", header + "o!": "", "bo$2bo": "",
		nodes: "cut short", nodes + "***$\n": "cut short", nodes + "5 3 4 0 0\n": "", "[M2]\n#FRAMES 2\n*$\n**$\n": "",
		"[M2] (li": "cut short", "[M2]\n#R B3/S2": "cut short", "[M2]\n#C A long sto": "cut short", "[M2]\n$$$": "cut short",
		"[M2]\n#R B3/S23\n": "", "[M2]\n*$\n#C The end": "",
	} {
		if got := strings.Join(mustRead(t, text).Notices, ""); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q gave the notice %q, want %q", text, got, want)
		}
	}
}

func TestAnEmptyBoardIsReadBack(t *testing.T) {
	for _, f := range slices.DeleteFunc(Formats(), func(f Format) bool { return !f.Writable() }) {
		text, count := written(t, Pattern{}, f), 0
		for p, err := range (Reader{}).All(strings.NewReader(text)) {
			if count++; err != nil || p.Board.Population().Sign() != 0 || p.Format != f {
				t.Errorf("%s: %q was read as %s, with %v", f, text, p.Format, err)
			}
		}
		if notices := mustRead(t, text).Notices; count != 1 || len(notices) > 0 {
			t.Errorf("%s: %q gave %d patterns and %q", f, text, count, notices)
		}
	}
}

func TestOmitsNamesWhatTheFutureDependsOn(t *testing.T) {
	const triangular = "R1,C2,S2-3,B3,NL"
	for _, c := range []struct {
		format        Format
		rule          string
		generation, x int
		want          string // in the last vital thing
	}{
		{Life105, "B017/S01", 3, 0, "generation"}, {Life105, "B017/S01", 4, 0, ""}, {RLE, "B017/S01", 3, 0, ""},
		{Life105, "AntiLife", 3, 0, ""}, {Life105, "R2,C2,S2-3,B0-1,NM", 1, 0, "generation"},
		{Cells, "", 3, 5, ""}, {Cells, "B3/S23:P9,9", 0, 1, "position"}, {Life105, "B3/S23:P9,9", 0, 1, ""},
		{Cells, triangular, 0, 1, "position"}, {Cells, triangular, 0, 2, "the rule"},
	} {
		p := Pattern{Board: glider().Translate(image.Pt(c.x, 0)), Rule: c.rule, Generation: big.NewInt(int64(c.generation))}
		vital, _ := c.format.Omits(p)
		if (c.want == "") != (len(vital) == 0) || c.want != "" && !strings.Contains(vital[len(vital)-1], c.want) {
			t.Errorf("%+v: got %q", c, vital)
		}
	}
}

func TestSignsMakeAnotherName(t *testing.T) {
	for _, name := range []string{"Conway++", "Life*", "+Life", "-Life", "Life−", "Life#", "Life (+)", "Life++History", "HighLife+:T9,9"} {
		if rules, err := gameoflife.ParseRules(name); err == nil {
			t.Errorf("%s is taken for %v", name, rules)
		}
	}
	for _, name := range []string{"Day & Night", "day-and-night", "Brian's Brain", "Brian’s_Brain", "3-4 Life", `"Life"`, "Life-History"} {
		if _, err := gameoflife.ParseRules(name); err != nil {
			t.Error(err)
		}
	}
	if _, err := Builtin("glider+"); err == nil {
		t.Error("glider+ is taken for the glider")
	}
}
