package amount

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
	"testing"
)

func TestCountsAreExact(t *testing.T) {
	for want, spellings := range map[string][]string{
		"0":                            {"0", "000", "0e99999999999999999999", "0^99999999999999999999"},
		"1":                            {"1", " 1 ", "1e0", "1.0e0", "7^0", "1^99999999999999999999"},
		"10":                           {"010", "0.01e3"},
		"1000000":                      {"1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "10^6", "1,000^2", "1,000e3"},
		"1048576":                      {"2^20", "1.048576e6"},
		"9007199254740993":             {"9.007199254740993e15"},
		"1" + strings.Repeat("0", 100): {"10^100", "1e100"},
		new(big.Int).Lsh(big.NewInt(1), 4095).String(): {"2^4095", "8^1365"},
	} {
		for _, s := range spellings {
			if got, err := ParseCount(s); err != nil || got.String() != want {
				t.Errorf("%q: got %v, %v; want %s", s, got, err, want)
			}
		}
	}
}

func TestBadCountsAreRefused(t *testing.T) {
	for _, s := range []string{
		"", "-1", "ten", "1.5", "1.000", "1,5", "0,500", "1000,000", "1,000_000", "_1", "1__0", "1e", "e6", "1e-3",
		"1.55e1", "1.2_5e9", "2^", "^2", "2^-1", "2^3^4", "0x10", "1 000", "١",
	} {
		if got, err := ParseCount(s); err == nil || errors.Is(err, ErrTooLarge) {
			t.Errorf("%q: got %v, %v; want a syntax error", s, got, err)
		}
	}
	for _, s := range []string{"2^4096", "3^4000", "2^100000", "1e1234", "9^99999999999999999999", "1e99999999999", strings.Repeat("9", 1e5)} {
		if _, err := ParseCount(s); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%.30q: got %v, want ErrTooLarge", s, err)
		}
	}
}

func TestSizes(t *testing.T) {
	for s, want := range map[string]int64{
		"4096": 4096, "1,000 B": 1000, "256MiB": 256 << 20, "256 mib": 256 << 20, "256M": 256 << 20, "2Gi": 2 << 30,
		"1.5GiB": 3 << 29, "500MB": 500e6, "1kB": 1000, "2TiB": 2 << 40, "0.001K": 1,
		// Refused:
		"": 0, "0": 0, "0.5": 0, "-1G": 0, "MiB": 0, "1,5G": 0, "1.2.3G": 0, "1XB": 0, "1iB": 0, "8388608TiB": 0,
	} {
		if got, err := ParseSize(s); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %d, %v; want %d", s, got, err, want)
		}
	}
}

func FuzzParseCount(f *testing.F) {
	for _, s := range []string{"12", "1_000", "1,000", "2.5e6", "2^20", "9^9999", "1.55e1"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		n, err := ParseCount(s)
		if err != nil {
			return
		}
		if again, err := ParseCount(n.String()); err != nil || again.Cmp(n) != 0 {
			t.Fatalf("%q is %v, which reads back as %v, %v", s, n, again, err)
		}
		if want, ok := new(big.Rat).SetString(strings.ReplaceAll(s, ",", "")); ok && want.RatString() != n.String() {
			t.Fatalf("%q is %v, but math/big makes it %v", s, n, want)
		}
	})
}

func FuzzParseSize(f *testing.F) {
	for _, s := range []string{"12", "256MiB", "1.5 gb", "1,000K", "99999999T"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		n, err := ParseSize(s)
		if err != nil {
			return
		}
		if again, err := ParseSize(strconv.FormatInt(n, 10) + "B"); n <= 0 || again != n {
			t.Fatalf("%q is %d, which reads back as %d, %v", s, n, again, err)
		}
	})
}

func TestFormatSize(t *testing.T) {
	for bytes, want := range map[int64]string{20: "20", 1536 << 10: "1536KiB", 512 << 20: "512MiB", 5e8: "500MB", 4 << 30: "4GiB"} {
		got := FormatSize(bytes)
		if back, err := ParseSize(got); got != want || back != bytes {
			t.Errorf("%d is written %s and read as %d (%v), want %s", bytes, got, back, err, want)
		}
	}
}
