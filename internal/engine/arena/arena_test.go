package arena

import "testing"

func TestGrowingKeepsItemsAndZeroesTheRest(t *testing.T) {
	var a Array[[3]uint32]
	for n := 1; n < 1<<20; n *= 3 {
		old := len(a.Items)
		a.Resize(n)
		for i := range a.Items {
			want := [3]uint32{}
			if i < old {
				want[1] = uint32(i + 1)
			}
			if a.Items[i] != want {
				t.Fatalf("after growing from %d to %d, item %d is %v, want %v", old, n, i, a.Items[i], want)
			}
			a.Items[i][1] = uint32(i + 1)
		}
		if a.Bytes() != int64(12*n) {
			t.Fatalf("%d items take %d bytes", n, a.Bytes())
		}
	}
	if a.Free(); a.Bytes() != 0 {
		t.Errorf("a freed array has %d bytes", a.Bytes())
	}
}
