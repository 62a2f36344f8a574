package engine

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/rule"
)

func TestMarksMatchSweep(t *testing.T) {
	matchSweep(t, rapid.Map(lifetest.MarksSpelling(), func(s string) rule.Family { return lifetest.MustMarks(s).Family() }))
}
