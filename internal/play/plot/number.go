package plot

import (
	"math/big"
	"strings"
)

// Brief writes a number in at most fifteen columns.
func Brief(n *big.Int) string {
	if len(n.String()) > 12 {
		return strings.Replace(new(big.Float).SetInt(n).Text('e', 3), "e+", "e", 1)
	}
	return Grouped(n)
}

// Grouped writes a number with commas between its thousands.
func Grouped(n *big.Int) string {
	text := n.String()
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
