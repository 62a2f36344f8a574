package gameoflife

import (
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

func TestRuleFilesOnSweepEqualGolly(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skipf("this test runs bgolly, from Debian's golly package: %v", err)
	}
	dir := t.TempDir()
	lifetest.Check(t, func(t *rapid.T) {
		text := lifetest.RuleFile().Draw(t, "file")
		defined, err := table.Read(strings.NewReader(text), "", 0)
		must(t, err)
		must(t, os.WriteFile(filepath.Join(dir, "Random.rule"), []byte(text), 0o600))
		spelling := "Random" + rapid.SampledFrom([]string{"", "", ":T24,24", ":P24,24"}).Draw(t, "grid")

		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "soup"), 0))
		var seed quad.Builder
		for i := range 24 * 24 {
			// Rows name the low states most, so most cells have those.
			at, most := image.Pt(i%24-12, i/24-12), []int{2, 4, 4, 256}[random.IntN(4)]
			if state := random.IntN(min(most, defined.States())); state > 0 {
				seed.Set(int64(at.X), int64(at.Y), uint8(state))
			}
		}
		board, ticks := Board(seed.Tree()), rapid.IntRange(1, 3).Draw(t, "ticks")
		want, err := Evolve(t.Context(), board, int64(ticks), &Options{Rules: Rules(rule.Of(defined).On(rule.GridOf(spelling))), Engine: Sweep})
		must(t, err)
		expectGolly(t, dir, plainRLE(board, spelling, defined.States(), 0), "RuleLoader", ticks, want, "-s", dir+"/")
	})
}
