package ash

import (
	"image"
	"slices"
	"testing"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
)

// Whatever is said to have settled must keep its population for ever.
func TestTwoObjectsSettleOnlyIfTheyNeverMeet(t *testing.T) {
	var objects []Shape
	for _, rows := range [][]string{{"-X-", "--X", "XXX"}, {"X--X-", "----X", "X---X", "-XXXX"}, {"XXX"}, {"XX", "XX"}} {
		var s Shape
		for y, row := range rows {
			for x := range row {
				if row[x] == 'X' {
					s = append(s, Cell{Point: image.Pt(x, y), State: 1})
				}
			}
		}
		for o := range geometry.Orientations {
			objects = append(objects, s.Oriented(o))
		}
	}
	r, settled := NewResolver(lifelike.Rule{}), 0
	for i := range 4000 {
		a, b := objects[i%len(objects)], slices.Clone(objects[i/len(objects)%len(objects)])
		for j := range b {
			b[j].Point = b[j].Add(image.Pt(10+i%7, i%29-14))
		}
		board := a.Union(nil, b)
		if !r.Resolve(board, 4).Settled {
			continue
		}
		settled++
		for phase, cells := range r.Phases(board, 121) {
			if phase%4 == 0 && len(cells) != len(board) {
				t.Fatalf("%v was said to have settled, but changes by generation %d", board, phase)
			}
		}
	}
	if settled < 2000 || settled > 3950 {
		t.Errorf("%d of 4000 pairs settled; most should, but not all", settled)
	}
}

func TestAppendCellsTracesBothWays(t *testing.T) {
	glider, fleet := drawn("-X-", "--X", "XXX"), Shape{}
	for i := range 500 { // too many for every phase to be kept
		for _, c := range glider {
			fleet = append(fleet, Cell{Point: c.Add(image.Pt(3, 7*i)), State: 1})
		}
	}
	r := NewResolver(lifelike.Rule{})
	for _, s := range []Shape{glider, drawn("", "-XXX"), fleet} {
		const now = 9
		var history []Shape
		for _, cells := range r.Phases(s, 2*now) {
			history = append(history, slices.Clone(cells))
		}
		placed := r.Whole(history[now], 4).Clusters[0]
		for tick, want := range history {
			if !slices.Equal(r.AppendCells(nil, placed, tick-now), want) {
				t.Errorf("a cluster of %d cells is wrong at tick %d", len(s), tick-now)
			}
		}
	}
}

func TestUndisturbedEndsWhereClustersWouldHaveMet(t *testing.T) {
	r, disturbed := NewResolver(lifelike.Rule{}), 0
	glider, blinker := r.Recognise(drawn("-X-", "--X", "XXX"), 4), r.Recognise(drawn("XXX"), 2)
	for lane := -9; lane <= 9; lane++ {
		const most = 200
		clusters := []Placed{{glider, image.Pt(20+lane, 20)}, {blinker, image.Point{}}}
		want := 0
		for want < most && slices.Equal(r.Step(nil, r.Traced(clusters, -want-1)), r.Traced(clusters, -want)) {
			want++
		}
		if got := r.Undisturbed(clusters, most); got != want {
			t.Errorf("lane %d: got %d ticks, want %d", lane, got, want)
		}
		if want < most {
			disturbed++
		}
	}
	if disturbed == 0 || disturbed == 19 {
		t.Errorf("%d lanes of 19 meet the blinker", disturbed)
	}
}
