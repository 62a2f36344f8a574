// Package report puts numbers, findings and errors into words, the same for the
// command, the terminal viewer, pictures and the page.
package report

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Grouped writes a number with commas between its thousands.
func Grouped(n *big.Int) string {
	text := n.String()
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// briefDigits is the most that Brief writes in full. It is also where k, M and G run out.
const briefDigits = 12

// Brief writes a number in at most fifteen columns.
func Brief(n *big.Int) string { return Compact(n, briefDigits) }

// Compact writes a number in full if it has at most so many digits. Else it
// writes 1.23M, rounded down, or from a million million on, 1.235e45.
func Compact(n *big.Int, mostDigits int) string {
	if n.Sign() < 0 {
		return "-" + Compact(new(big.Int).Neg(n), mostDigits)
	}
	digits := n.String()
	switch {
	case len(digits) <= max(mostDigits, 3):
		return Grouped(n)
	case len(digits) <= briefDigits:
		exponent := len(digits) - 1
		whole := exponent%3 + 1
		return strings.TrimSuffix(digits[:whole]+"."+digits[whole:3], ".") + string(" kMG"[exponent/3])
	}
	return strings.Replace(new(big.Float).SetInt(n).Text('e', 3), "e+", "e", 1)
}

// Counted writes a number with its noun, as in "1 soup" and "1,000 soups".
func Counted(n int64, noun string) string { return Grouped(big.NewInt(n)) + " " + plural(n, noun) }

func plural(n int64, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// Zoom writes the scale at which a cell is 2^zoom pixels wide. Like Golly, it
// gives cells to pixels: 1:8 is close, and 2^20:1 is far away.
func Zoom(zoom float64) string {
	const mostInFull, mostWithFraction = 10, 3 // doublings
	doublings, places := math.Abs(zoom), 0
	if doublings < mostWithFraction {
		places = 1
	}
	ratio := fmt.Sprint("2^", math.Round(doublings))
	if doublings <= mostInFull {
		ratio = decimal(math.Exp2(doublings), places)
	}
	if zoom < 0 {
		return ratio + ":1"
	}
	return "1:" + ratio
}

// decimal writes at most so many places.
func decimal(f float64, places int) string {
	text := strconv.FormatFloat(f, 'f', places, 64)
	if places == 0 {
		return text
	}
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}
