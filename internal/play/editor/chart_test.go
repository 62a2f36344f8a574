package editor

import (
	"math/big"
	"slices"
	"testing"
	"testing/synctest"
)

func TestTheChartPlacesSamplesByGeneration(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := openPage(t)
		p.do(command{Op: "step"})
		p.do(command{Op: "goto", Text: "10"})
		c := p.do(command{Op: "wait"}).Chart
		if g := c.Generations; !slices.Equal(g.Places, []float64{0, 0.1, 1}) || g.Words != [2]string{"0", "10"} {
			t.Errorf("the generations are %v", g)
		}
		if c.Populations.Words != [2]string{"5", "11"} {
			t.Errorf("the populations are %v", c.Populations)
		}
		p.do(command{Op: "goto", Text: "4"})
		if g := p.do(command{Op: "wait"}).Chart.Generations; !slices.Equal(g.Places, []float64{0, 0.25, 1}) {
			t.Errorf("after going back the generations are %v", g)
		}
	})
}

func TestAnAxisIsExactFarOut(t *testing.T) {
	far := func(more int64) *big.Int {
		n := new(big.Int).Lsh(big.NewInt(1), 100)
		return n.Add(n, big.NewInt(more))
	}
	a := axisOf([]*big.Int{far(0), far(1), far(4)})
	if !slices.Equal(a.Places, []float64{0, 0.25, 1}) || a.Words != [2]string{"−4", "1.268e30"} || a.Ends[1] != far(4).String() {
		t.Errorf("got %v", a)
	}
}
