package report

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

func TestWords(t *testing.T) {
	n := big.NewInt
	for _, c := range [][2]string{
		{Grouped(n(999)), "999"},
		{Grouped(n(-123456)), "-123,456"},
		{Brief(n(999_999_999_999)), "999,999,999,999"},
		{Brief(n(1_234_567_890_123)), "1.235e12"},
		{Compact(n(999), 0), "999"},
		{Compact(n(9999), 4), "9,999"},
		{Compact(n(-12_399), 4), "-12.3k"},
		{Compact(n(999_999_999_999), 9), "999G"},
		{Compact(new(big.Int).Lsh(n(1), 100), 15), "1.268e30"},
		{Counted(1, "soup"), "1 soup"},
		{Counted(1000, "soup"), "1,000 soups"},
		{Zoom(0), "1:1"},
		{Zoom(3), "1:8"},
		{Zoom(math.Log2(2.5)), "1:2.5"},
		{Zoom(math.Log2(10)), "1:10"},
		{Zoom(-10), "1024:1"},
		{Zoom(-4000), "2^4000:1"},
		{Error(errors.New("no")), "no"},
		{Error(fmt.Errorf("a: %w", gameoflife.ErrMemoryLimit)), "a: memory limit reached; --memory raises the limit"},
		{Error(pattern.ErrInputLimit), pattern.ErrInputLimit.Error() + "; --input-limit raises the limit"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
