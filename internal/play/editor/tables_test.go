package editor

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gameoflife/gameoflife/pattern"
)

// ruleFile defines a rule under which a lone cell in state 1 turns to another.
func ruleFile(name string, next int) string {
	return fmt.Sprintf("@RULE %s\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,%d\n", name, next)
}

const turnPattern = "x = 1, y = 1, rule = Turn\nA!\n"

func (u user) open(name, text string) string {
	u.Helper()
	notices, err := u.ask("open", text, map[string]string{"name": name})
	u.must(err)
	return notices
}

// hasStates checks the board's one row.
func (u user) hasStates(want string) {
	u.Helper()
	b := u.now().Board
	bounds, _ := b.Bounds()
	if got := fmt.Sprintf("%d", b.Grid(bounds)); got != "[["+want+"]]" {
		u.Fatalf("under %v the states are %s, want %s", u.now().Rules, got, want)
	}
}

func TestATableIsKnownOnceItsFileIsOpened(t *testing.T) {
	u := newUser(t, "Life", 0)
	defer u.Close()
	_, opening := u.ask("open", turnPattern, nil)
	for _, err := range []error{opening, u.obey(command{Op: "rule", Text: "Turn"})} {
		if text := fmt.Sprint(err); !strings.Contains(text, "Turn.rule") || !strings.Contains(text, "drop") {
			t.Errorf("a missing table gives %v", err)
		}
	}
	if _, err := u.ask("open", ruleFile("Turn", 9), nil); !strings.Contains(fmt.Sprint(err), "line 6") {
		t.Errorf("a bad table gives %v", err)
	}
	u.open("Turn (1).rule", ruleFile("Turn", 2))
	u.sees(0, 0, "B3/S23")
	u.open("turn.rle", turnPattern)
	u.press("step")
	u.hasStates("2")

	t.Log("a new version of the rule being played")
	u.press("reset", "rule :T9,9")
	u.paste("[code]"+ruleFile("Turn", 3)+"[/code]", 0, 0)
	u.press("step")
	u.sees(1, 1, "Turn:T9,9")
	u.hasStates("3")
	u.press("undo", "step")
	u.hasStates("2")

	t.Log("the host's")
	u.Tables = fstest.MapFS{"Hosted.rule": {Data: []byte(ruleFile("Hosted", 0))}}
	u.press("rule Hosted")
	u.sees(1, 1, "Hosted:T9,9")
}

func TestAPatternsOwnTableDoesNotTakeOverAName(t *testing.T) {
	u := newUser(t, "Life", 0)
	defer u.Close()
	u.open("", "x = 1, y = 1, rule = Seeds\nA!\n"+ruleFile("Seeds", 2))
	u.press("step")
	u.hasStates("2")
	u.open("", "x = 1, y = 1, rule = Seeds\no!")
	u.sees(0, 1, "B2/S")
}

func TestADefinitionSurvives(t *testing.T) {
	for _, text := range []string{
		turnPattern + ruleFile("Turn", 2),
		"x = 1, y = 1, rule = LifeHistory:T8,8\nA!\n" + ruleFile("LifeHistory", 2),
		"x = 1, y = 1, rule = LifeHistory\nA!",
		"x = 1, y = 1, rule = R2,C3,M0,S3..4,B3..3,NN\nA!",
	} {
		u := newUser(t, "Life", 0)
		u.open("", text)
		want := u.now().Rules
		check := func(after string, u user) {
			t.Helper()
			if got := u.now().Rules; got != want {
				t.Errorf("after %s, %v is another rule, %v", after, want, got)
			}
			u.press("step")
			u.hasStates("2")
			u.Close()
		}
		for _, format := range []pattern.Format{pattern.RLE, pattern.Macrocell} {
			saved, err := u.ask("save", "", map[string]string{"format": string(format)})
			must(t, err)
			opener, paster := newUser(t, "Life", 0), newUser(t, "Life", 0)
			opener.open("", saved)
			check("opening "+string(format), opener)
			paster.paste(saved, 0, 0)
			check("pasting "+string(format), paster)
		}

		u.press("step", "rule WireWorld", "step", "rule Life", "reset", "reset")
		var record bytes.Buffer
		must(t, u.Export(&record))
		keeper := newUser(t, "Life", 0)
		must(t, keeper.Import(t.Context(), &record))
		check("keeping", keeper)

		u.do(command{Op: "random", X: 4, By: 0.5}, command{Op: "clear"})
		u.paste("A!", 0, 0)
		check("a soup and an empty board", u)
	}
}

func TestChangingFamilyKeepsWhatStillHasAMeaning(t *testing.T) {
	for _, tt := range []struct{ from, cells, to, want, notice string }{
		{"LifeHistory", "ABCDEFA", "Life", "1 0 1 0 1 0 1", "marks that B3/S23 lacks (5)"},
		{"LifeHistory", "ABCA", "Brian's Brain", "1 0 1 1", "marks"},
		{"LifeHistory", "ABCA", "LifeSuper", "1 2 3 1", ""},
		{"LifeSuper", "ADHIA", "LifeHistory", "1 4 0 1 1", "marks"},
		{"LifeHistory", "ABCA", "LifeInvestigator", "1 0 1 1", "marks"},
		{"LifeInvestigator", "ABCA", "LifeHistory", "1 0 0 1", "states 2 and up"},
		{"Star Wars", "ABCA", "LifeHistory", "1 0 0 1", "states 2 and up"},
		{"Star Wars", "ABCA", "WireWorld", "1 2 3 1", ""},
		{"WireWorld", "ABCA", "Bosco's Rule", "1 0 0 1", "(2) were cleared"},
	} {
		u := newUser(t, "Life", 0)
		u.open("", fmt.Sprintf("x = 0, y = 0, rule = %s\n%s!", tt.from, tt.cells))
		before := u.now()
		u.press("rule " + tt.to)
		u.hasStates(tt.want)
		if got := strings.Join(u.takeNotices(), "; "); !strings.Contains(got, tt.notice) || tt.notice == "" && got != "" {
			t.Errorf("from %s to %s the notice is %q", tt.from, tt.to, got)
		}
		if u.press("undo"); u.now().Rules != before.Rules || !u.now().Board.Equal(before.Board) {
			t.Errorf("Undo does not bring back %s", tt.from)
		}
		u.Close()
	}
}
