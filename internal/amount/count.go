// Package amount reads counts and sizes as people type them.
package amount

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
)

// countBits bounds counts: light would leave the deepest quadtree in more generations.
const countBits = 4096

// ErrTooLarge is wrapped by the error for a count that is well written, but past the limit.
var ErrTooLarge = errors.New("too large")

var errNotCount = errors.New("write a whole number, such as 1000, 1_000_000, 1,000,000, 1e6 or 2^20")

// ParseCount reads a whole number below 2^4096, exactly. It may be written as
// 1000000, 1_000_000, 1,000,000, 1e6, 2.5e6 or 2^20.
func ParseCount(s string) (*big.Int, error) {
	s = strings.ToLower(strings.TrimSpace(s))
	if strings.HasPrefix(s, "-") {
		return nil, errors.New("a count cannot be negative")
	}
	var n *big.Int
	var err error
	if base, exponent, ok := strings.Cut(s, "^"); ok {
		n, err = parsePower(base, exponent)
	} else if mantissa, exponent, ok := strings.Cut(s, "e"); ok {
		n, err = parseScientific(mantissa, strings.TrimPrefix(exponent, "+"))
	} else {
		n, err = parseWhole(s)
	}
	if err == nil && n.BitLen() > countBits {
		return nil, tooLarge()
	}
	return n, err
}

func tooLarge() error {
	return fmt.Errorf("%w: the depth limit of %d levels keeps counts below 2^%[2]d", ErrTooLarge, countBits)
}

func parsePower(base, exponent string) (*big.Int, error) {
	b, err := parseWhole(base)
	if err != nil {
		return nil, err
	}
	e, err := parseWhole(exponent)
	if err != nil {
		return nil, err
	}
	return power(b, e)
}

func parseScientific(mantissa, exponent string) (*big.Int, error) {
	whole, fraction, _ := strings.Cut(mantissa, ".")
	if whole = ungroup(whole); whole == "" {
		return nil, errNotCount
	}
	if fraction != "" && !isDigits(fraction) {
		return nil, errNotCount
	}
	fraction = strings.TrimRight(fraction, "0")
	m, err := parseWhole(whole + fraction)
	if err != nil {
		return nil, err
	}
	e, err := parseWhole(exponent)
	if err != nil {
		return nil, err
	}
	if m.Sign() == 0 {
		return m, nil
	}
	if e.Sub(e, big.NewInt(int64(len(fraction)))).Sign() < 0 {
		return nil, errNotCount
	}
	scale, err := power(big.NewInt(10), e)
	if err != nil {
		return nil, err
	}
	return m.Mul(m, scale), nil
}

// power refuses a result that is far past the limit before it costs any time.
func power(base, exponent *big.Int) (*big.Int, error) {
	leastBits := new(big.Int).Mul(exponent, big.NewInt(int64(base.BitLen()-1)))
	if leastBits.Cmp(big.NewInt(countBits)) > 0 {
		return nil, tooLarge()
	}
	return new(big.Int).Exp(base, exponent, nil), nil
}

func parseWhole(s string) (*big.Int, error) {
	digits := ungroup(s)
	if digits == "" {
		return nil, errNotCount
	}
	if len(strings.TrimLeft(digits, "0")) > countBits {
		return nil, tooLarge()
	}
	n, _ := new(big.Int).SetString(digits, 10)
	return n, nil
}

// ungroup returns the digits of 1_000 or 1,000, and "" for what is no whole number.
// Commas must mark thousands, since 1,5 is one and a half in much of the world.
func ungroup(s string) string {
	groups := strings.Split(s, "_")
	if strings.Contains(s, ",") {
		groups = strings.Split(s, ",")
		if len(groups[0]) > 3 || strings.HasPrefix(s, "0") {
			return ""
		}
		for _, group := range groups[1:] {
			if len(group) != 3 {
				return ""
			}
		}
	}
	for _, group := range groups {
		if !isDigits(group) {
			return ""
		}
	}
	return strings.Join(groups, "")
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
