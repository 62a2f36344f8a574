package editor

import (
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/report"
)

const chartPoints = 200

// chart is the graph of population against generation.
type chart struct {
	Generations axis `json:"generations"`
	Populations axis `json:"populations"`
}

type axis struct {
	Places []float64 `json:"places"` // of each sample, from 0 at the low end to 1 at the high
	Ends   [2]string `json:"ends"`   // in full
	Words  [2]string `json:"words"`  // the ends, ready to show
}

func chartOf(samples []playback.Sample) chart {
	var generations, populations []*big.Int
	for _, s := range samples {
		generations, populations = append(generations, s.Generation), append(populations, s.Population)
	}
	return chart{axisOf(generations), axisOf(populations)}
}

// axisOf subtracts before it rounds, so neighbours stay apart however large they are.
func axisOf(values []*big.Int) axis {
	const mostDigits, steps = 5, 1000 // as much as the panel can show
	low, high := slices.MinFunc(values, (*big.Int).Cmp), slices.MaxFunc(values, (*big.Int).Cmp)
	a := axis{Places: make([]float64, len(values)), Ends: [2]string{low.String(), high.String()}}
	a.Words = [2]string{report.Compact(low, mostDigits), report.Compact(high, mostDigits)}
	if low.Cmp(high) == 0 {
		return a
	}
	span := new(big.Int).Sub(high, low)
	if a.Words[0] == a.Words[1] { // shortened, they look alike; so the low end is counted back from the high
		a.Words[0] = "−" + report.Compact(span, mostDigits)
	}
	var part big.Int
	for i, v := range values {
		part.Sub(v, low).Mul(&part, big.NewInt(steps)).Quo(&part, span)
		a.Places[i] = float64(part.Int64()) / steps
	}
	return a
}

// proportions gives the populations, scaled down together if they are too large for floating point.
func proportions(samples []playback.Sample) []float64 {
	const exactBits = 53
	excess, scaled := 0, make([]float64, len(samples))
	for _, s := range samples {
		excess = max(excess, s.Population.BitLen()-exactBits)
	}
	for i, s := range samples {
		scaled[i] = float64(new(big.Int).Rsh(s.Population, uint(excess)).Int64())
	}
	return scaled
}
