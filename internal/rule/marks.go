package rule

import (
	"fmt"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
)

// withMarks adds the states of a kind to a rule that has the given spelling, or says that it has dropped them.
// Investigator's are never dropped, since they decide what the live cells do.
func withMarks(plain Rule, spelling string, kind marks.Kind, keep bool) (r Rule, dropped bool, err error) {
	if life, ok := As[lifelike.Rule](plain); !ok || life.States() > 2 {
		return Rule{}, false, fmt.Errorf("only a Life-like rule of two states has a form that ends in %v", kind)
	}
	base, err := lifelike.ParseBase(spelling)
	if err != nil {
		return Rule{}, false, err
	}
	if !keep && kind != marks.Investigator {
		return Of(base.Rule), true, nil
	}
	marked, err := marks.New(base, kind)
	return Of(marked), false, err
}
