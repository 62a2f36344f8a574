package editor

import (
	"fmt"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/internal/rule"
)

// amended returns the rules that a text makes of those being played. What it leaves out stays:
// the grid if it has no colon, and the rule itself if it starts with one. A bare colon is no grid.
func amended(playing gameoflife.Rules, text string) (rules gameoflife.Rules, keptGrid bool, err error) {
	body, suffix, bounded := strings.Cut(playing.String(), ":")
	text = strings.ReplaceAll(text, "：", ":") // as input methods type it
	if strings.HasPrefix(strings.TrimSpace(text), ":") {
		text = body + text
	}
	if rules, err = gameoflife.ParseRules(text); err != nil || !bounded || strings.Contains(text, ":") {
		return rules, false, err
	}
	rules, err = gameoflife.ParseRules(rules.String() + ":" + suffix)
	return rules, true, err
}

// setRule plays on by other rules. A pattern that a bounded grid would cut is moved to its middle.
func (e *Editor) setRule(text string) error {
	rules, keptGrid, err := amended(e.session.State().Rules, text)
	if err != nil {
		return err
	}
	moved, converted := false, ""
	err = e.edit(false, func(m *playback.Moment) error {
		var cells quad.Tree
		cells, converted = convert(quad.Tree(m.Board), rules)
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
	if keptGrid {
		e.tell(fmt.Sprintf(`the game keeps its grid, as %v; choose "No edges" among the rules to leave it`, rules))
	}
	if moved {
		e.selection = nil
		e.fit()
	} else if e.selection != nil {
		e.selection = &selection{box: e.selection.box} // what it hid may not suit these rules
	}
	return nil
}

// convert clears the cells whose states the rules lack, and says so if there are any.
func convert(cells quad.Tree, rules gameoflife.Rules) (_ quad.Tree, notice string) {
	kept := cells.Below(rule.Rule(rules).States())
	if kept.Root() == cells.Root() {
		return cells, ""
	}
	lost := sub(cells.Population(), kept.Population())
	return kept, fmt.Sprintf("%v has only %d states, so the dying cells beyond them (%s) were cleared", rules, rules.States(), report.Brief(lost))
}
