package lifetest

import (
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/rule"
)

// MustMarks is MustRule, but keeps the states of a History or Super rule.
func MustMarks(spelling string) rule.Rule {
	r, err := rule.Parser{Marks: true}.Parse(spelling)
	if err != nil {
		panic(err)
	}
	return r
}

// MarksSpelling generates History, Super and Investigator rules, over every kind of base rule.
func MarksSpelling() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		s := speller{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "rule"), 3))}
		kind := []string{"History", "Super", "Investigator"}[s.IntN(3)]
		for s.IntN(5) != 0 {
			spelling := s.rule() + kind
			if _, err := (rule.Parser{Marks: true}).Parse(spelling); err == nil {
				return spelling
			}
		}
		return "Life" + kind
	})
}
