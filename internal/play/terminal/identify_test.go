package terminal

import (
	"strings"
	"testing"
	"time"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
)

func (r rig) identified(wants ...string) {
	r.t.Helper()
	r.press("i")
	for state := r.session.State(); state.Finding.Working; state = r.session.State() {
		select {
		case <-state.Changed:
		case <-time.After(forever):
			r.t.Fatal("never identified")
		}
	}
	r.expect("", wants...)
}

func TestIdentify(t *testing.T) {
	for rule, wants := range map[string][]string{
		"B3/S23":        {"spaceship", "c/4 diagonal", "xq4_153", "Periodic from the start: 1 object."},
		"B3/S23:T8,8":   {"period", "a census needs two states"},
		"B0123478/S345": {"Not available", "(B0)"},
	} {
		scene{board: glider, rule: rule, width: 80, height: 24}.rig(t).identified(wants...)
	}
}

func TestClosingThePanelStopsIdentifying(t *testing.T) {
	r := scene{board: gameoflife.Board(lifetest.Soup(2048, 2048, 0.4, 1)), width: 80, height: 24}.rig(t)
	for _, key := range []string{"i", "\x1b", "r", "?"} {
		r.expect("i", identifyTitle, "working...")
		if screen := r.press(key); strings.Contains(screen, identifyTitle) || r.session.State().Finding != nil {
			t.Errorf("%q left the panel or its work:\n%s", key, screen)
		}
	}
}
