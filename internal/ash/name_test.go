package ash

import (
	"image"
	"testing"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

func lifeLike(t testing.TB, text string) lifelike.Rule {
	t.Helper()
	r, err := rule.Parse(text)
	life, ok := rule.As[lifelike.Rule](r)
	if err != nil || !ok {
		t.Fatalf("rule %s: %v", text, err)
	}
	return life
}

func drawn(rows ...string) (s Shape) {
	for y, row := range rows {
		for x := range row {
			if row[x] == 'X' {
				s = append(s, Cell{Point: image.Pt(x, y), State: 1})
			}
		}
	}
	return s
}

func TestHexagonalObjectsHaveOneCode(t *testing.T) {
	r := NewResolver(lifeLike(t, "B2/S34H"))
	for want, s := range map[string]Shape{
		"xp4_29": drawn("X", "X", "-XX"),
		"xp2_1p": drawn("X", "-X", "", "", "---XX"),
		"xp2_3":  drawn("X", "-X"),
	} {
		for _, m := range geometry.Hexagonal() {
			if got, _, _ := r.name(s.Mapped(m), 4); got != want {
				t.Errorf("turned by %v, %s is named %s", m, want, got)
			}
		}
	}
}

func TestOnlyOrientationsThatKeepTheRuleCount(t *testing.T) {
	hexagonal := lifeLike(t, "B2/S34H").Table(false)
	// A birth from one neighbour leaves only the mirror through it.
	lopsided := lifelike.TableOf(func(n lifelike.Neighbourhood) bool {
		return hexagonal.Has(n) || n&^(lifelike.NE|lifelike.SW) == lifelike.N
	})
	for r, want := range map[lifelike.Rule]int{lifeLike(t, "B24/S35H"): 12, lifeLike(t, "B2/S013V"): 8, {}: 8, lifelike.New(lopsided, 2): 2} {
		if got := len(r.Orientations()); got != want {
			t.Errorf("%v has %d orientations, want %d", r, got, want)
		}
	}
}

func TestCanonical(t *testing.T) {
	r := NewResolver(lifeLike(t, "B2/S34H"))
	for code, want := range map[string]string{
		"xp2_12": "xp2_3", "xp2_3": "xp2_3", "xp4_344": "xp4_29",
		"xp3_12": "xp3_12", "xs2_12": "xs2_12", "xp0_1": "xp0_1", "xs0_0": "xs0_0", "ov_p2": "ov_p2", "": "",
	} {
		if got := r.Canonical(code); got != want {
			t.Errorf("%q becomes %q, want %q", code, got, want)
		}
	}
}
