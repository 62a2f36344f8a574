package report

import (
	"errors"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

// Error gives an error's cause and, if that is a limit that a flag sets, the flag.
func Error(err error) string {
	switch {
	case errors.Is(err, gameoflife.ErrMemoryLimit):
		return err.Error() + "; --memory raises the limit"
	case errors.Is(err, pattern.ErrInputLimit):
		return err.Error() + "; --input-limit raises the limit"
	}
	return err.Error()
}
