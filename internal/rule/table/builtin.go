package table

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed WireWorld.rule
var wireWorldSource string

var wireWorld = sync.OnceValue(func() Rule {
	r, err := Read(strings.NewReader(wireWorldSource), "", 0)
	if err != nil {
		panic(err)
	}
	return r
})

// Builtin returns a rule that needs no file, by its name in any case. WireWorld is the only one.
func Builtin(name string) (Rule, bool) {
	if !strings.EqualFold(name, "WireWorld") {
		return Rule{}, false
	}
	return wireWorld(), true
}
