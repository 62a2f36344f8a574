package pattern

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format"
)

// defining returns a rule file of four states, whose preface and tree-like lines could be taken for patterns.
func defining(name string) string {
	return "@RULE " + name + "\n\nTry this:\nx = 1, y = 1\nC!\n\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n\n" +
		"#C a comment\n100002\n\n200003\n@COLORS\n1 1 1 1\n\n0 0 0 0\n"
}

func inlined(name string) string { return "x = 3, y = 1, rule = " + name + "\nABC!\n" + defining(name) }

func mustRules(t *testing.T, p Pattern) gameoflife.Rules {
	t.Helper()
	rules, err := p.Rules()
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestADefinitionBeatsAnyName(t *testing.T) {
	for _, name := range []string{"Fuse", "Life", "HighLife", "LifeHistory", "WireWorld"} {
		for _, body := range []string{"ABC", "ABC" + strings.Repeat("$\nA", bufferSize)} {
			p := mustRead(t, strings.Replace(inlined(name), "ABC", body, 1))
			rules := mustRules(t, p)
			if !isTable(rules) || rules.States() != 4 || p.Notices != nil || p.Comments != nil || !p.Board.Crop(p.Frame).Equal(painted(0, 0, 1, 1, 0, 2, 2, 0, 3)) {
				t.Errorf("%s: got %v of %d states, notices %q and comments %q", name, rules, rules.States(), p.Notices, p.Comments)
			}
		}
	}
}

func TestFaultsOfADefinition(t *testing.T) {
	for text, want := range map[string]string{
		"x = 1, y = 1\no!\n" + defining("Fuse"):             `line 3: the file defines the rule "Fuse", but its pattern is of the rule "B3/S23"`,
		strings.Replace(inlined("Fuse"), "200003", "20", 1): `line 17: in the rule "Fuse"`,
		strings.Replace(inlined("Fuse"), "ABC", "AD", 1):    "line 2: a cell has state 4",
		defining("Fuse"): "line 1: this is the rule file",
		"[M2]\n#R Fuse\n#@ @RULE Fuse\n#@ @TABLE\n#@ 1,2,3\n": "line 5: in the rule",
	} {
		if _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestDefinitionsInAStream(t *testing.T) {
	text := inlined("Fuse") + "\n#N Next\nx = 1, y = 1, rule = Fuse\nA!\n" + inlined("WireWorld") + "!Name: Last\nOO\n" + inlined("Fuse")
	for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		var got []string
		for p, err := range (Reader{}).All(r) {
			rules, fault := p.Rules()
			got = append(got, fmt.Sprint(p.Name, ":", p.Board.Population(), isTable(rules), fault != nil, err))
		}
		const want = ":3 true false <nil>|Next:1 false true <nil>|:3 true false <nil>|Last:2 false false <nil>|:3 true false <nil>"
		if strings.Join(got, "|") != want {
			t.Errorf("got %q", got)
		}
	}
	// A pipe does not wait below a name that it knows, but a late definition must not pass unseen.
	if got := outline(Reader{}, iotest.OneByteReader(strings.NewReader("x = 1, y = 1, rule = Seeds\nA!\n"+defining("Seeds")))); !strings.Contains(got, "3") {
		t.Errorf("got %q, want a fault in line 3", got)
	}
}

func TestWritingCarriesTheDefinition(t *testing.T) {
	long := strings.Repeat("é ", longestLinePart)
	p := mustRead(t, strings.Replace(inlined("Fuse"), "Try", long, 1))
	rules := mustRules(t, p)
	source, _ := rules.MarshalText()
	tables := fstest.MapFS{"Fuse.rule": {Data: source[len("Fuse\n"):]}}
	other := fstest.MapFS{"Fuse.rule": {Data: []byte(defining("Fuse"))}}
	for _, f := range []Format{RLE, Macrocell} {
		for _, c := range []struct {
			writer  Writer
			carries bool
		}{{Writer{}, true}, {Writer{Tables: tables}, false}, {Writer{Tables: other}, true}} {
			var out strings.Builder
			if err := c.writer.Write(&out, p, f); err != nil {
				t.Fatal(err)
			}
			again, err := Reader{RuleParser: gameoflife.RuleParser{Tables: c.writer.Tables}}.Read(strings.NewReader(out.String()))
			if err != nil || mustRules(t, again) != rules || !again.Board.Equal(p.Board) || strings.Contains(out.String(), ruleHeading) != c.carries {
				t.Errorf("%s, carries %v: %v\n%.300s", f, c.carries, err, &out)
			}
		}
	}
}

func TestWhenMarksAreKept(t *testing.T) {
	const history, list = "x = 3, y = 1, rule = LifeHistory\n", "#MCell\n#GAME Rules table\n#RULE " + lifeHistoryList
	marks := Reader{RuleParser: gameoflife.RuleParser{Marks: true}}
	for _, c := range []struct {
		reader     Reader
		text, rule string
		want       gameoflife.Board
	}{
		{Reader{}, history + "BC!", "B3/S23", painted(1, 0, 1)},
		{marks, history + "BC!", "LifeHistory", painted(0, 0, 2, 1, 0, 3)},
		{Reader{}, history + "BF!", "LifeHistory", painted(0, 0, 2, 1, 0, 6)},
		{Reader{Rule: "B36/S23Super"}, history + "F!", "B36/S23Super", painted(0, 0, 6)},
		{Reader{FallbackRule: "LifeHistory"}, "x = 1, y = 1\nF!", "LifeHistory", painted(0, 0, 6)},
		{Reader{}, "x = 1, y = 1, rule = LifeInvestigator\nB!", "LifeInvestigator", painted(0, 0, 2)},
		{Reader{}, "[M2]\n#R LifeHistory\n#C " + format.Unfinished + "0\n1 0 2 0 0\n", "LifeHistory", painted(0, 0, 2)},
		{marks, list + "\n#L CE", "LifeHistory", painted(0, 0, 3, 1, 0, 5)},
		{marks, list + ",\n#RULE 0,1\n#L CEH", "LifeHistory", painted(0, 0, 5, 1, 0, 3, 2, 0, 4)},
	} {
		p, err := c.reader.Read(strings.NewReader(c.text))
		if err != nil || mustRules(t, p).String() != c.rule || !p.Board.Equal(c.want) || (p.Notices != nil) != (c.rule == "B3/S23") {
			t.Errorf("%q: got %v, %q, %q and\n%v", c.text, err, p.Rule, p.Notices, p.Board)
		}
	}
	if _, err := (Reader{Rule: "B36/S23"}).Read(strings.NewReader(history + "F!")); err == nil || !strings.Contains(err.Error(), "walls") {
		t.Errorf("walls under a rule without them: %v", err)
	}
}

func TestRangedRulesInHeaders(t *testing.T) {
	const bosco = "R5,C0,M1,S34..58,B34..45,NM"
	for text, want := range map[string]string{
		"x = 1, y = 1, rule = " + bosco + ":T30,20\no!":                       bosco + ":T30,20",
		"x=1,y=1,rule=R5, C0, M1, S34..58, B34..45, NM o!":                    bosco,
		"x = 1, rule = 5,34,45,34,58, y = 1\no!":                              bosco,
		"x = 1, y = 1, rule = R2,C0,S2,B3,N#\no!":                             "R2,C0,S2,B3,N#",
		"#MCell\n#GAME Larger than Life\n#RULE " + bosco + "\n#L A":           bosco,
		"#MCell\n#RULE " + bosco + "\n#BOARD 40x30\n#WRAP 0\n#L A":            bosco + ":P40,30",
		"#MCell\n#RULE R5,C0,M1,\n#RULE S34..58,B34..45,NM\n#BOARD 4x4\n#L A": bosco + ":P10,10",
	} {
		p := mustRead(t, text)
		for _, again := range []Pattern{p, mustRead(t, mustWrite(t, p, RLE)), mustRead(t, mustWrite(t, p, Macrocell))} {
			if got := mustRules(t, again).String(); got != want || !again.Board.Equal(p.Board) || p.Board.Population().Int64() != 1 {
				t.Errorf("%q: got %s", text, got)
			}
		}
	}
}

func TestDBLife(t *testing.T) {
	for _, text := range []string{"! \"a\" (cells 3)\n! Two rows.\n1k12h@!\n2.O\n.\n2O\n", "4k@!\n..O\n.\nOO", "! c\r\n@!\r\n2.O\r\n.\r\n2O\r\n"} {
		if p := mustRead(t, text); p.Format != DBLife || p.Notices != nil || !p.Board.Equal(board(2, 1, 0, 3, 1, 3)) {
			t.Errorf("%q: got %s, %q and\n%v", text, p.Format, p.Notices, p.Board)
		}
		if got, one := outline(Reader{}, strings.NewReader("o!\n"+text+"\n"+text)), outline(Reader{}, strings.NewReader(text)); strings.Count(got, one) != 2 {
			t.Errorf("%q twice: got %q", text, got)
		}
	}
}

// FuzzDefinition checks that a rule that is read from below a pattern survives being written.
func FuzzDefinition(f *testing.F) {
	f.Add(defining("Fuse")[len("@RULE Fuse\n"):])
	f.Add("@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n@ICONS\n\"..A\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Reader{MemoryLimit: fuzzMemory}.Read(strings.NewReader("x = 1, y = 1, rule = Fuse\nA!\n@RULE Fuse\n" + text))
		if err != nil {
			return
		}
		for _, to := range []Format{RLE, Macrocell} {
			if again := mustRead(t, mustWrite(t, p, to)); mustRules(t, again).States() != mustRules(t, p).States() || !again.Board.Equal(p.Board) {
				t.Errorf("%s changes it", to)
			}
		}
	})
}
