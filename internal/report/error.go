package report

import (
	"errors"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

// Remedies are the ways past each limit, where the user is. An empty one is not offered.
type Remedies struct{ Memory, Input string }

// Explain gives an error's cause and, if that is a limit, the way past it.
func (r Remedies) Explain(err error) string {
	switch {
	case errors.Is(err, gameoflife.ErrMemoryLimit) && r.Memory != "":
		return err.Error() + "; " + r.Memory
	case errors.Is(err, pattern.ErrInputLimit) && r.Input != "":
		return err.Error() + "; " + r.Input
	}
	return err.Error()
}

// Error explains an error to a user who has a command line.
func Error(err error) string {
	return Remedies{"--memory raises the limit", "--input-limit raises the limit"}.Explain(err)
}
