package names

import (
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife/internal/suggest"
)

func TestEveryNameLeadsToItsCodeAndBack(t *testing.T) {
	for code, name := range All() {
		if got, proper, ok := Lookup(name); !ok || got != code || proper != name || Of(code) != name {
			t.Errorf("%q is %s, but leads to %s, %q", name, code, got, proper)
		}
		typed := strings.ToUpper(strings.ReplaceAll(name, " ", "_"))
		if _, proper, ok := Lookup(typed); !ok || suggest.Fold(proper) != suggest.Fold(name) {
			t.Errorf("%q leads to %q", typed, proper)
		}
	}
}

func TestUnknownNames(t *testing.T) {
	for _, name := range []string{"", "--", "bloc", "xs4_33"} {
		if code, _, ok := Lookup(name); ok || Of(name+"?") != "" {
			t.Errorf("%q leads to %s", name, code)
		}
	}
}
