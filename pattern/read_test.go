package pattern

import (
	"errors"
	"image"
	"io"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
)

const (
	header    = "x = 3, y = 3, rule = B3/S23\n"
	gliderRLE = header + "bo$2bo$3o!\n"
)

func board(xy ...int) gameoflife.Board {
	var live []image.Point
	for p := range slices.Chunk(xy, 2) {
		live = append(live, image.Pt(p[0], p[1]))
	}
	return gameoflife.NewBoard(live...)
}

func glider() gameoflife.Board { return board(1, 0, 2, 1, 0, 2, 1, 2, 2, 2) }

func mustRead(tb testing.TB, text string) Pattern {
	tb.Helper()
	p, err := Read(strings.NewReader(text))
	if err != nil {
		tb.Fatalf("reading %.200q: %v", text, err)
	}
	return p
}

func inUTF16(text string, bigEndian bool) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

// gliders are ways to type one pattern.
func gliders() map[Format][]string {
	return map[Format][]string{
		RLE: {
			gliderRLE,
			"x=3,y=3\nbob$\n2bo$\n3o",
			"X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
			"x = 1, y = 1\n.A$2.A$3A!",
			"x = 3, y = 3\nbx$2by$3z!",
			"x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
			"x\u00a0=\u00a03, y = 3 bo$2bo$3o!",
			"x = 3, y = 3\nbo$2\nbo$\n#C between\n3 o! 2o$ after",
			"bo$2bo$3o!", "bo$2bo$\n3o", ".A$2.A$3A!",
			"#P 5 5\n" + gliderRLE,
			"#C first\n#CXRLE Pos=5,5\n" + gliderRLE,
			"[code]" + header + "bo$2bo$3o![/code]",
			"[code]\n" + header + "bo$2bo$3o\n[/code]\nthanks",
		},
		Macrocell: {
			"[M2] (golly 4.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
			"[m2]\n#C c\n$$$$$$$.*......$$\n\n..*$***\n4  0\t1 0 2",
			"[M2]\n1 0 0 0 1\n2 0 0 1 0\n3 0 0 2 0\n1 0 0 1 1\n1 1 0 1 0\n2 4 5 0 0\n3 6 0 0 0\n4 0 3 0 7\n",
		},
		Life105: {
			"#Life 1.05\n#D a glider\n#N\n#P\n.*\n..*\n***\n",
			"#life 1.05\n#r 23/3\n#p 1 0\nO\n\n.O\n#P -1 +1\n.\n.***\n",
			"#P 0 0\n.*\n#P 0 1\n..*\n***",
		},
		Life106: {"#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", "#LIFE 1.06\n2\t2\n\n1, 0\n+2 1\n−0 2\n1 2\n1 2"},
		MCell:   {"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 20\n#L .A$2\n#L .A$3A\n", "#mcell\n#l .B$..aA$ACA"},
		Pairs: {
			"1, 0\n2, 1\n0, 2\n1, 2\n2, 2\n",
			"Generation 4\n1 0\n#7 7\n2 1\n0 2\n1 2\n2 2",
			"x y\n1 0\n2 1\n\n0  2\n1 2\n2 2",
			"sep=;\n\"Y\";\"X\";\n\"0\";\"1\";\n1;2,0;\n;;\n2;0;\n2;1;\n2;2;\n",
			"row\tcol\n0\t1\n1\t2\n2\t0\n2\t1\n2\t2\n",
			",x,y,name\n0,1,0,a\n1,2,1,b\n2,0,2,c\n3,1,2,d\n4,2,2,e\n",
			"x,y,alive\n0,0,FALSE\n1,0,TRUE\n2,1,1\n0,2,1\n1,2,1\n2,2,1\n",
			"1 0 1\n2 1 1\n0 2 1\n1 2 1\n2 2 1\n",
			"# y x\n0.0e+00 1.0e+00\n1 2\n2 0\n2 1\n2 2\n",
			"[(1, 0),\n (2, 1),\n (0, 2),\n (1, 2),\n (2, 2)]",
		},
		Matrix: {
			"0,1,0\n0,0,1\n1,1,1\n", "0 1 0\n\n0 0 1\n1 1 1", "010\n001\n111\n",
			"A;B;C;\n\"0\";\"1\";\"0\";\n0;0;1;\n1;1;1;\n;;;\n",
			"0\t1\t0\t0\n0\t0\t1\t0\n1\t1\t1\t0\n",
			",1,\n,,1\n1,1,1\n", "\t1\t\n\t\t1\n1\t1\t1\n",
			"0,1,2\n0,1,0\n0,0,1\n1,1,1\n",
			",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n",
			"\"\",V1,V2,V3\n1,0,1,0\n2,0,0,1\n3,1,1,1\n",
			"[[0 1 0]\n [0 0 1]\n [1 1 1]]",
		},
		Apgcode: {"xq4_456", "XQ4_456/b3s23\n"},
		Grid: {
			"- X -\n- - X\nX X X\n",
			"-x-\n--x\nxxx",
			"– X —\n− ‐ X\nX\u00a0X\u200b X\n",
			"\x96 X \x96\n- - X\nX X X\n",
			"-\tX\t-\n-\t-\tX\nX\tX\tX\n",
			"- X -\n\n- - X\n\nX X X\n",
			"- X -\n    - - X\n    X X X\n",
			"Box\n---\n- X -\n- - X\nX X X\n",
			"# a glider\n- X -\n- - X\nX X X\n",
		},
		Cells: {
			"!Name: glider\n.O\n..O\nOOO\n",
			".*.\n..*\n***\n",
			". o\n. . o\no o o\n",
			"!\n.O\n2.O\n3O\n",
			"!x = 3\n.X\n..X\nXXX\n",
		},
	}
}

func TestEveryWayOfSavingGivesTheSameCells(t *testing.T) {
	lineEnds := func(end string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, "\n", end) }
	}
	ways := map[string]func(string) string{
		"as is":           func(s string) string { return s },
		"CRLF":            lineEnds("\r\n"),
		"CR":              lineEnds("\r"),
		"CRCRLF":          lineEnds("\r\r\n"),
		"trailing blanks": lineEnds(" \t\n"),
		"indented":        func(s string) string { return "  " + lineEnds("\n  ")(s) },
		"blank lines":     func(s string) string { return "\n\n" + s + "\n\n" },
		"title":           func(s string) string { return "Input D\n(a small ship)\n\n" + s },
		"fenced":          func(s string) string { return "```text\n" + s + "\n```\n" },
		"gzip":            func(s string) string { return gzipped(s) },
		"BOM":             func(s string) string { return "\uFEFF" + s },
		"UTF-16LE":        func(s string) string { return inUTF16("\uFEFF"+s, false) },
		"UTF-16BE":        func(s string) string { return inUTF16("\uFEFF"+s, true) },
		"bare UTF-16":     func(s string) string { return inUTF16("\n"+s, false) },
	}
	for format, texts := range gliders() {
		for _, text := range texts {
			for name, save := range ways {
				if strings.Contains(name, "UTF-16") && strings.Contains(text, "\x96") {
					continue
				}
				p, err := Read(iotest.OneByteReader(strings.NewReader(save(text))))
				if err != nil || p.Format != format || !p.Board.Equal(glider()) {
					t.Errorf("%s %q: got %v, %s\n%v", name, text, err, p.Format, p.Board)
				}
			}
		}
	}
}

func TestCells(t *testing.T) {
	for _, c := range []struct {
		text  string
		want  gameoflife.Board
		frame image.Rectangle
	}{
		{"", board(), image.Rectangle{}},
		{"- -\n- -\n", board(), image.Rect(0, 0, 2, 2)},
		{"!c\n\nO\n\n..O.\n\n", board(0, 1, 2, 3), image.Rect(0, 0, 4, 4)},
		{"#CXRLE Pos=-2,7\nx = 4, y = 5\n3$bo!", board(-1, 10), image.Rect(-2, 7, 2, 12)},
		{"x = 0, y = 0\no1\n2bo$$$o!", board(0, 0, 13, 0, 0, 3), image.Rectangle{}},
		{"o99999b2o!", board(0, 0, 100000, 0, 100001, 0), image.Rectangle{}},
	} {
		if p := mustRead(t, c.text); !p.Board.Equal(c.want) || p.Frame != c.frame {
			t.Errorf("%q: got frame %v and\n%v", c.text, p.Frame, p.Board)
		}
	}
}

func TestRule(t *testing.T) {
	for head, want := range map[string]string{
		"x = 1, y = 1":                              "",
		"x = 1, y = 1, Rule = 23/3,":                "23/3",
		"x = 1, y = 1, color = red, rule = B36/S23": "B36/S23",
		"x = 1, y = 1, rule = B36/S23, color = red": "B36/S23",
		"x = 1, y = 1, rule = B36 / S23":            "B36/S23",
		"x = 1, y = 1, rule = s23 / b3 2b":          "s23/b3",
		"x = 1, y = 1, rule = B3/S23:T30,20":        "B3/S23:T30,20",
		"x = 1, y = 1, rule = Day & Night":          "Day & Night",
		"#r 125/36\nx = 1, y = 1":                   "125/36",
		"#r 125/36\nx = 1, y = 1, rule = B2/S":      "B2/S",
		"x = 1, y = 1, rule = B2/S\n#r 125/36":      "B2/S",
		"#R -3 -4\nx = 1, y = 1":                    "",
	} {
		if got := mustRead(t, head+"\no!").Rule; got != want {
			t.Errorf("%q: rule %q, want %q", head, got, want)
		}
	}
}

func TestRemarksStayAsWritten(t *testing.T) {
	for _, text := range []string{
		"#N Ship – small\n#O Andr\xe9\n#C   indented\n#c\n" + header + "o!\n[[ STOP 4 ]]",
		"!Name: Ship – small\n!author: André\n!   indented\n!\nO\n![[ STOP 4 ]]",
	} {
		p := mustRead(t, text)
		if p.Name != "Ship – small" || p.Author != "André" || !slices.Equal(p.Comments, []string{"  indented", "", "[[ STOP 4 ]]"}) {
			t.Errorf("%q: got %q, %q, %q", text, p.Name, p.Author, p.Comments)
		}
	}
}

type refusal struct {
	text  string
	line  int
	cause string
}

func refusals() []refusal {
	return []refusal{
		{"X X -\nX -\n- X -\n", 2, "row 2 has width 2, but row 1 has width 3"},
		{"X X -\nX ? X\n", 2, `"?"`},
		{"X ? X\nX X -\n", 1, `"?"`},
		{"XY-X\nXX--\n", 1, `"Y"`},
		{"X -\nX -\n\nX -\n", 4, "empty line"},
		{"X -\nsome words\nX -\n", 2, `"s"`},
		{"X O\nO X\n", 1, "all mean a live cell"},
		{" *\n  *\n***\n", 2, "blanks"},
		{"#.#\n.*.\n", 1, `"#"`},
		{"0,1,1,0\n1,1,0\n", 2, "filled rectangle"},
		{"0,1,1,0\n1,,0,0\n", 2, "missing"},
		{"0,1,1,0\n1,2,0,0\n", 2, "state 2"},
		{"0,O,1,0\n1,1,0,0\n", 1, `"O"`},
		{"X X -\n0 1 0\n", 1, `"X"`},
		{"5,l\n6,7\n", 1, `"l"`},
		{"5,5\n6.5,7\n", 2, `"6.5"`},
		{"5;5\n1.000;7\n", 2, "thousands"},
		{"x,y\n#DIV/0!,4\n5,5\n", 2, "#DIV/0!"},
		{"#N/A,1,0,0\n0,1,1,0\n", 1, "#N/A"},
		{"NA 5\n6 7\n", 1, `"NA"`},
		{"0\t1\t0\tnote\n0\t1\t1\n", 1, `"note"`},
		{"NaN,0,1\n1,0,1\n", 1, `"NaN"`},
		{"The end.\n1\n", 1, "no pattern"},
		{"1,2,3\n", 1, "no matrix"},
		{"5,5\n6\n", 2, "has 1"},
		{"5,5\n6,7,8\n", 2, "has 3"},
		{"5,5\nTotal,1\n", 2, `"Total"`},
		{"5,5,1\n6,7,2\n", 2, "state 2"},
		{"x,y,state\n5,5,1\n5,5,0\n", 3, "state 1 above"},
		{"5,9223372036854775807\n", 1, "coordinate"},
		{"xq4_153\nsome words\n", 2, "follows the apgcode"},
		{"\nov_p2\n", 2, "holds no cells"},
		{"#MCell\n#L 2A$3\n", 2, "breaks off"},
		{"#MCell\n#L 2o\n", 2, `"o"`},
		{"#MCell\n#L A\n2A\n", 3, "not MCell"},
		{"#MCell\n#BOARD 5\n", 2, "#BOARD"},
		{"x = 1, y = 1, rule = LifeHistory\nG!", 2, "state 7"},
		{"[M2]\n#R /2/3\n1 0 2 1 0\n1 3 0 0 0\n2 1 2 0 0\n", 4, "state 3"},
		{"x = 1, y = 1, rule = /2/3\nAB$\nC!", 3, "state 3"},
		{"Dear all,\n\nhere is a letter.\n", 1, "no pattern"},
		{"Dear all\n\n---\n", 1, "no pattern"},
		{"# Heading\nSome words.\n", 1, "no pattern"},
		{"<html><body>\n" + gliderRLE, 1, "web page"},
		{"#Life 1.06\n0 0\n1\n", 3, "position"},
		{"#P 0 0\n**\n#P 9 9\n*?\n", 4, `"?"`},
		{"#Life 1.05\n#P\n *\n**\n", 4, "blanks"},
		{"[M2]\n**$\n4 1 0 0 0\n9 2 0 0 0\n", 4, "node 2 has level 4"},
		{"[M2]\n**$\n5 1 0 0 0\n" + strings.Repeat("\n", 300), 3, "node 1 has level 3"},
		{"[M2]\n**$\n4 2 0 0 0\n", 3, "does not come before"},
		{"[M2]\n**$\n4 4294967297 0 0 0\n", 3, "not a macrocell node"},
		{"[M2]\n**$\n4 1 0 0\n", 3, "not a macrocell node"},
		{"[M2]\n*********$\n", 2, "not a macrocell node"},
		{"[M2]\n$$$$$$$$*$\n", 2, "not a macrocell node"},
		{"[M2]\n**$\n4 1 0 0 0\n*$.", 4, "breaks off"},
		{"[M2]\n1 256 0 0 0\n", 2, "state 256"},
		{"[M2]\n0 0 0 0 0\n", 2, "level 0"},
		{"[M2]\n#G -1\n", 2, "generation"},
		{"X X\n[M2]\n", 1, "must start with"},
		{"PK\x03\x04", 1, "zip"},
		{"\x89PNG\r\n\x1a\n\x00\x00", 3, "binary"},
		{header + "2A.C!", 2, "B3/S23"},
		{header + "\nAB!", 3, `"B"`},
		{header + "pA!", 2, `"pA"`},
		{"x = 1, y = 1, rule = WireWorld\nyP!", 2, "state 256"},
		{header + "bo$\n2b?o!", 3, `"?"`},
		{header + "bo$\x1b[2J", 2, `\x1b`},
		{header + "bo$2bo$3o\nthanks!", 3, `"t"`},
		{header + "bo$2", 2, "breaks off"},
		{header + "0o!", 2, "cannot be 0"},
		{header + "18446744073709551619o!", 2, "too large"},
		{header + strings.Repeat("4000000000000000000b", 5) + "o!", 2, "too large"},
		{header + strings.Repeat("4000000000000000000$", 5) + "o!", 2, "too large"},
		{header + strings.Repeat("2ob3o2bob2o$\r\n", 20000) + "?", 20002, `"?"`},
		{"x = 3, y = 3, rule = B3/S23bo$2bo$3o!", 1, "rule"},
		{"x = three\no!", 1, "three"},
		{"#CXRLE Pos=1\n" + gliderRLE, 1, "position"},
		{"#CXRLE Gen=-1\n" + gliderRLE, 1, "generation"},
		{"2x2bo$y2b2z$\nb2obo!", 1, "no header"},
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals() {
		_, err := Read(strings.NewReader(c.text))
		if fault, ok := errors.AsType[*SyntaxError](err); !ok || fault.Line != c.line || !strings.Contains(fault.Cause, c.cause) {
			t.Errorf("%.60q: got %v, want line %d and %q", c.text, err, c.line, c.cause)
		}
	}
}

func TestLimits(t *testing.T) {
	const small = 1 << 20
	for _, c := range []struct {
		reader Reader
		text   string
		want   error
	}{
		{Reader{InputLimit: int64(len(gliderRLE))}, gliderRLE, nil},
		{Reader{InputLimit: int64(len(gliderRLE)) - 1}, gliderRLE, ErrInputLimit},
		{Reader{InputLimit: small}, header + strings.Repeat("2b", small), ErrInputLimit},
		{Reader{}, header + "4000000000000000000o!", limit.ErrMemory},
		{Reader{MemoryLimit: small}, header + strings.Repeat("9000o", 100), limit.ErrMemory},
		{Reader{MemoryLimit: small}, header + strings.Repeat("ob", small), limit.ErrMemory},
		{Reader{MemoryLimit: small}, header + strings.Repeat("o99$", 9000), limit.ErrMemory},
		{Reader{MemoryLimit: small}, strings.Repeat("#C\n", 1<<15) + gliderRLE, limit.ErrMemory},
		{Reader{MemoryLimit: small}, strings.Repeat("-", small), limit.ErrMemory},
		{Reader{MemoryLimit: small}, "!\n999999999O", limit.ErrMemory},
	} {
		if _, err := c.reader.Read(strings.NewReader(c.text)); !errors.Is(err, c.want) {
			t.Errorf("%+v, %.50q: got %v, want %v", c.reader, c.text, err, c.want)
		}
	}
}

func TestInputThatBreaksOffIsNoPattern(t *testing.T) {
	for _, start := range []string{"", "X", gliderRLE, header + "bo$2"} {
		_, err := Read(io.MultiReader(strings.NewReader(start), iotest.ErrReader(os.ErrClosed)))
		if !errors.Is(err, os.ErrClosed) {
			t.Errorf("%q: got %v", start, err)
		}
	}
}

func TestTextAcrossTheEndOfTheBuffer(t *testing.T) {
	for shift := range 24 {
		comment := "!" + strings.Repeat("c", bufferSize-shift)
		if p := mustRead(t, comment+"\r\n.O\r\r\n..O\r\nOOO"); !p.Board.Equal(glider()) {
			t.Errorf("plaintext at %d:\n%v", shift, p.Board)
		}
		blanks := strings.Repeat(" ", bufferSize-len(header)-shift)
		if p := mustRead(t, header+blanks+"bo$2\u2003b\r\no$３o!"); !p.Board.Equal(glider()) {
			t.Errorf("RLE at %d:\n%v", shift, p.Board)
		}
	}
}

func TestForcedFormat(t *testing.T) {
	p, err := Reader{Format: Cells}.Read(strings.NewReader("-X\n--X\nXXX"))
	if err != nil || !p.Board.Equal(glider()) {
		t.Errorf("got %v\n%v", err, p.Board)
	}
	if _, err := (Reader{Format: Grid}).Read(strings.NewReader(gliderRLE)); err == nil {
		t.Error("RLE was read as a grid")
	}
}

func TestFormatNames(t *testing.T) {
	if f, err := ParseFormat("RLE"); f != RLE || err != nil {
		t.Errorf("got %q, %v", f, err)
	}
	if _, err := ParseFormat("png"); err == nil || !strings.Contains(err.Error(), "grid, rle, cells") {
		t.Errorf("got %v", err)
	}
	for name, want := range map[string]Format{"a.b.RLE": RLE, "a.cells": Cells, "a.txt": Grid, "rle": ""} {
		if f, ok := FormatForFile(name); f != want || ok != (want != "") || f.HoldsRule() != (want == RLE) {
			t.Errorf("%s: got %q, %v", name, f, ok)
		}
	}
}

func generationOf(p Pattern) *big.Int {
	if p.Generation == nil {
		return new(big.Int)
	}
	return p.Generation
}
