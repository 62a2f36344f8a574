package macrocell

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
)

func TestNodeNumbersOfEveryLength(t *testing.T) {
	lifetest.Check(t, func(t *rapid.T) {
		want := record{level: rapid.Uint16().Draw(t, "level"), parts: [4]uint32(rapid.SliceOfN(rapid.Uint32(), 4, 4).Draw(t, "parts"))}
		var window lineWindow
		var got record
		if length := copy(window[:], want.appendLine(nil)); got.parse(&window) != length || got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
