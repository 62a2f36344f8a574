package seed

import (
	"testing"

	"github.com/gameoflife/gameoflife/internal/names"
	"github.com/gameoflife/gameoflife/object"
)

func TestEveryNameAndApgcodeThatIdentifyPrintsIsASeed(t *testing.T) {
	count := 0
	for code, name := range names.All() {
		if count++; testing.Short() && count%10 != 0 {
			continue
		}
		for _, word := range []string{name, code} {
			s, err := Loader{}.Load(word)
			if err != nil {
				t.Error(err)
				continue
			}
			if id, err := object.Identify(t.Context(), s.Board, nil); err != nil || id.Name != name || id.Apgcode != code {
				t.Errorf("%s is identified as %s (%s), %v; want %s", word, id.Name, id.Apgcode, err, name)
			}
		}
	}
	if count == 0 {
		t.Error("there are no names")
	}
}
