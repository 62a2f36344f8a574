package cli

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/pattern"
)

// The values that flags take.

func parseEngine(s string) (gameoflife.Engine, error) {
	s = strings.ToLower(s)
	if s == "auto" {
		return gameoflife.Auto, nil
	}
	if !slices.Contains(choiceNames(engineChoices), s) {
		return "", errors.New("the engines are " + listChoices(engineChoices))
	}
	return gameoflife.Engine(s), nil
}

func parseReadFormat(s string) (pattern.Format, error) {
	format, err := pattern.ParseFormat(s)
	if err != nil {
		return "", errors.New("the formats are " + listChoices(readFormats()))
	}
	return format, nil
}

func parseWriteFormat(s string) (pattern.Format, error) {
	format, err := pattern.ParseFormat(s)
	if err != nil || !format.Writable() {
		return "", errors.New("the formats that can be written are " + listChoices(writeFormats()))
	}
	return format, nil
}

func parseThreads(s string) (int, error) {
	n, err := strconv.Atoi(s)
	if err != nil || n < 0 {
		return 0, errors.New("write a number of threads, or 0 for one on each core")
	}
	return n, nil
}

func parseStride(s string) (*big.Int, error) {
	n, err := amount.ParseCount(s)
	if err == nil && n.Sign() == 0 {
		return nil, errors.New("it must be at least 1")
	}
	return n, err
}

func parseInterval(s string) (time.Duration, error) {
	interval, err := time.ParseDuration(strings.ToLower(strings.TrimSpace(s)))
	if err != nil || interval <= 0 {
		return 0, errors.New("write a time with its unit, such as 30s, 10m or 1h30m")
	}
	return interval, nil
}

// parseText refuses the empty value that an unset shell variable leaves.
func parseText(s string) (string, error) {
	if s == "" {
		return "", errors.New("the value is empty")
	}
	return s, nil
}

func parseDensity(s string) (*float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(s), "%")
	number = strings.Replace(strings.TrimSpace(number), ",", ".", 1)
	if percent {
		number += "e-2" // rounds just as the same fraction does
	}
	density, err := strconv.ParseFloat(number, 64)
	if err != nil || math.IsNaN(density) || density < 0 || density > 1 {
		return nil, errors.New("write a fraction from 0 to 1, such as 0.3, or a percentage, such as 30%")
	}
	return &density, nil
}

func parseRandomSeed(s string) (*uint64, error) {
	n, err := amount.ParseCount(s)
	if err != nil || !n.IsUint64() {
		return nil, errors.New("write a whole number from 0 to 2^64-1")
	}
	return new(n.Uint64()), nil
}

// parseCoordinates reads so many whole numbers of any sign, with commas between them. Else its error is wrong.
func parseCoordinates(s string, count int, wrong error) (numbers []*big.Int, err error) {
	for field := range strings.SplitSeq(s, ",") {
		digits, negative := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(field), "+"), "-")
		n, err := amount.ParseCount(digits)
		if errors.Is(err, amount.ErrTooLarge) {
			return nil, err
		} else if err != nil {
			return nil, wrong
		}
		if negative {
			n.Neg(n)
		}
		numbers = append(numbers, n)
	}
	if len(numbers) != count {
		return nil, wrong
	}
	return numbers, nil
}

func parsePoint(s string) ([]*big.Int, error) {
	return parseCoordinates(s, 2, errors.New("write x and y in cells, such as 10,-5"))
}

func parseWindow(s string) (geometry.Box, error) {
	wrong := errors.New("write the left, top, width and height in cells, such as -10,-10,80,60")
	n, err := parseCoordinates(s, 4, wrong)
	if err != nil {
		return geometry.Box{}, err
	}
	if box := (geometry.Box{X: n[0], Y: n[1], W: n[2], H: n[3]}); !box.Empty() {
		return box, nil
	}
	return geometry.Box{}, wrong
}
