package editor

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/gameoflife/gameoflife/internal/report"
)

func TestAGridStaysUntilItIsLeft(t *testing.T) {
	u := newUser(t, "B3/S23:T30,20", 0)
	defer u.Close()
	u.press("rule HighLife")
	u.sees(0, 0, "B36/S23:T30,20")
	u.isTold("No edges")
	u.press("rule :")
	u.sees(0, 0, "B36/S23")
	u.press("rule :P9,9", "rule Life：")
	u.sees(0, 0, "B3/S23")
}

func TestFewerStatesConvertTheCells(t *testing.T) {
	u := newUser(t, "Brian's Brain", 0)
	defer u.Close()
	u.paste("2o!", 0, 0)
	brain := u.now().Rules.String()
	u.press("step", "rule Life")
	u.sees(1, 4, "B3/S23")
	u.isTold("(2) were cleared")
	u.press("undo")
	u.sees(1, 6, brain)
}

func TestAPasteAndTheGameAgreeOnARule(t *testing.T) {
	u := newUser(t, "B3/S23:T30,20", 0)
	defer u.Close()
	const brain = "x = 2, y = 1, rule = /2/3\nAB!"
	if notices := u.paste(brain, 0, 0); !strings.Contains(notices, "now plays") {
		t.Errorf("adopting a rule gave %s", notices)
	}
	if notices := u.paste("x = 2, y = 1\nAB!", 0, 5); notices != "null\n" {
		t.Errorf("a text with no rule gave %s", notices)
	}
	u.sees(0, 4, "/2/3:T30,20")
	u.press("undo", "undo")
	u.paste(gliderRLE, 8, 0)
	if notices := u.paste(brain, 0, 0); !strings.Contains(notices, "meant for") || !strings.Contains(notices, "cleared") {
		t.Errorf("another rule's cells gave %s", notices)
	}
	u.sees(0, 6, "B3/S23:T30,20")
}

func TestASaveSaysWhatItDrops(t *testing.T) {
	u := newUser(t, "HighLife", 0)
	defer u.Close()
	u.paste(gliderRLE, 7, 7)
	u.press("step")
	for format, want := range map[string]string{
		"rle": "", "macrocell": "", "life105": "the generation;", "pairs": "the rule B36/S23 or the generation;",
		"cells": "the rule B36/S23, the generation or the position;",
	} {
		text, err := u.ask("save", "", map[string]string{"format": format})
		must(t, err)
		if _, lost, _ := strings.Cut(text, "does not hold "); !strings.HasPrefix(lost, want) || want == "" && lost != "" {
			t.Errorf("%s drops %q", format, lost)
		}
	}
}

func TestAStoppedRequestChangesNothing(t *testing.T) {
	u := newUser(t, "Life", 0)
	defer u.Close()
	u.paste(gliderRLE, 0, 0)
	ctx, stop := context.WithCancel(t.Context())
	params := map[string]string{"x": "0", "y": "0", "format": "rle"}
	saving, err := u.Answer(ctx, Request{Name: "save", Params: params})
	must(t, err)
	stop()
	_, opened := u.Answer(ctx, Request{"open", params, strings.NewReader("3o!")})
	_, pasted := u.Answer(ctx, Request{"paste", params, strings.NewReader("3o!")})
	for _, err := range []error{saving.Write(io.Discard), opened, pasted} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
	u.sees(0, 5, "B3/S23")
}

func TestThePageIsToldInItsHostsWords(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := openPage(t)
		must(t, p.editor.change(func() error { p.editor.Remedies = report.Remedies{Memory: "ask the host"}; return nil }))
		p.do(command{Op: "random", X: 2e9, By: 0.5})
		if got := (<-p.refusals).Error; !strings.HasSuffix(got, "; ask the host") || strings.Contains(got, "--") {
			t.Errorf("the refusal is %q", got)
		}
		p.do(command{Op: "rule", Text: ":T9,9"})
		p.do(command{Op: "wait"})
		p.send(command{Op: "rule", Text: "Seeds"})
		var notices []string
		for len(p.frames) > 0 {
			notices = append(notices, (<-p.frames).Notices...)
		}
		if len(notices) != 1 || len(p.refusals) != 0 {
			t.Errorf("the notices are %q", notices)
		}
	})
}
