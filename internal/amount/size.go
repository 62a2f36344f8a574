package amount

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
)

// ParseSize reads a positive number of bytes, such as 4096, 256MiB or 1.5GB, in either case.
// KB, MB, GB and TB are powers of 1000; KiB, Ki, K and their like are powers of 1024.
// A part of a byte is dropped.
func ParseSize(s string) (int64, error) {
	s = strings.ToLower(strings.TrimSpace(s))
	number := strings.TrimRight(s, "kmgtib")
	unit := bytesIn(s[len(number):])
	whole, fraction, _ := strings.Cut(strings.TrimSpace(number), ".")
	whole = ungroup(whole)
	if unit == 0 || whole == "" || fraction != "" && !isDigits(fraction) {
		return 0, errors.New("write a size, such as 256MiB, 1.5GiB or 500MB")
	}
	bytes, _ := new(big.Int).SetString(whole+fraction, 10)
	bytes.Mul(bytes, big.NewInt(unit))
	bytes.Quo(bytes, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(fraction))), nil))
	if bytes.Sign() == 0 || !bytes.IsInt64() {
		return 0, errors.New("a size must be at least 1 byte, and below 2^63")
	}
	return bytes.Int64(), nil
}

// bytesIn returns the size of a unit, or 0 if there is none of that name.
func bytesIn(unit string) int64 {
	if unit == "" || unit == "b" {
		return 1
	}
	binary, decimal := int64(1), int64(1)
	for _, prefix := range []string{"k", "m", "g", "t"} {
		binary, decimal = binary*1024, decimal*1000
		switch unit {
		case prefix, prefix + "i", prefix + "ib":
			return binary
		case prefix + "b":
			return decimal
		}
	}
	return 0
}

// FormatSize writes a positive number of bytes so that [ParseSize] reads it back exactly.
func FormatSize(bytes int64) string {
	for _, unit := range []string{"TiB", "GiB", "GB", "MiB", "MB", "KiB"} {
		if size := bytesIn(strings.ToLower(unit)); bytes%size == 0 {
			return strconv.FormatInt(bytes/size, 10) + unit
		}
	}
	return strconv.FormatInt(bytes, 10)
}
