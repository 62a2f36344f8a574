package editor

import (
	"fmt"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
	"github.com/gameoflife/gameoflife/internal/rule/rulefile"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// setRule plays on by the rules that a text makes of those being played. What it leaves out stays:
// the grid if it has no colon, and the rule itself if it starts with one. A bare colon is no grid.
func (e *Editor) setRule(text string) error {
	playing := e.session.State().Rules
	e.holdIfNew(playing)
	parser := rulefile.Parser(rulefile.With(e.Tables, e.held...), nil, e.session.MemoryLimit())
	parser.Marks, parser.Searched = true, func() string { return "here; if it is a rule table, drop that file on the page" }
	text = strings.ReplaceAll(text, "：", ":") // as input methods type it
	if name, _, _ := strings.Cut(playing.String(), ":"); strings.HasPrefix(strings.TrimSpace(text), ":") {
		text, parser = name+text, rule.Rule(playing).Parser()
	}
	typed, err := parser.Parse(text)
	if err != nil {
		return err
	}
	rules, err := keepGrid(playing, gameoflife.Rules(typed), text)
	if err != nil {
		return err
	}
	if err = e.playBy(rules); err == nil && rules != gameoflife.Rules(typed) {
		e.tell(fmt.Sprintf(`the game keeps its grid, as %v; choose "No edges" among the rules to leave it`, rules))
	}
	return err
}

// keepGrid puts rules on the grid being played, unless their spelling has a colon.
func keepGrid(playing, rules gameoflife.Rules, spelling string) (gameoflife.Rules, error) {
	_, suffix, bounded := strings.Cut(playing.String(), ":")
	if !bounded || strings.Contains(spelling, ":") {
		return rules, nil
	}
	r, err := rule.Rule(rules).Parser().Parse(rules.String() + ":" + suffix)
	return gameoflife.Rules(r), err
}

// playBy changes the rules. A pattern that a bounded grid would cut is moved to its middle.
func (e *Editor) playBy(rules gameoflife.Rules) error {
	moved, converted := false, ""
	err := e.edit(false, func(m *playback.Moment) error {
		var cells quad.Tree
		cells, converted = convert(quad.Tree(m.Board), rule.Rule(m.Rules), rule.Rule(rules))
		box := cells.Box()
		if moved = !gridOf(rules).Box(box).Holds(box); moved {
			cells = cells.Centred()
		}
		m.Board, m.Rules = gameoflife.Board(cells), rules
		return nil
	})
	if err != nil {
		return err
	}
	if converted != "" {
		e.tell(converted + "; Undo brings them back")
	}
	if moved {
		e.selection = nil
		e.fit()
	} else if e.selection != nil {
		e.selection = &selection{box: e.selection.box} // what it hid may not suit these rules
	}
	return nil
}

// meaning is what a rule's states from 2 up stand for.
type meaning int

const (
	ages     meaning = iota
	marked           // the odd ones are live
	fixtures         // of an Investigator rule
	tabled           // only the table's author knows
)

func meaningOf(r rule.Rule) meaning {
	switch family := r.Family().(type) {
	case table.Rule:
		return tabled
	case marks.Rule:
		if family.Kind() == marks.Investigator {
			return fixtures
		}
		return marked
	}
	return ages
}

// convert keeps the live cells, and the other states that mean the same under both rules.
// To and from a table, a state keeps its number. The notice is "" if nothing changes.
func convert(cells quad.Tree, from, to rule.Rule) (_ quad.Tree, notice string) {
	was, is, shared := meaningOf(from), meaningOf(to), to.States()
	if was != is && was != tabled && is != tabled {
		shared = 2
	}
	kept := cells.Below(shared)
	if kept.Root() == cells.Root() {
		return cells, ""
	}
	lost := report.Brief(sub(cells.Population(), kept.Population()))
	switch {
	case was == marked:
		return cells.Odd().Overlay(kept), fmt.Sprintf("the marks that %v lacks (%s) were dropped, leaving odd states live and even ones dead", to, lost)
	case was == ages && shared == to.States():
		return kept, fmt.Sprintf("%v has only %d states, so the dying cells beyond them (%s) were cleared", to, shared, lost)
	}
	return kept, fmt.Sprintf("%v has nothing like states %d and up, so the cells in them (%s) were cleared", to, shared, lost)
}
