package pattern

import (
	"fmt"
	"hash/crc32"
	"image"
	"testing"
)

// The checksums are those of the soups that apgsearch 5.43 makes, moved to (0, 0), with their cells in row order.
func TestSoupsAreThoseOfCatagolue(t *testing.T) {
	for symmetry, want := range map[string]uint32{
		"C1": 0xb0189171, "C2_1": 0xef027adc, "C2_2": 0xcd6129f0, "C2_4": 0xe1603193, "C4_1": 0xf720de1a,
		"C4_4": 0x22c1dfaf, "D2_+1": 0x2935fe74, "D2_+2": 0x0980b5e8, "D2_x": 0xc295b1de, "D4_+1": 0xcbd2fb38,
		"D4_+2": 0xf6f52ce2, "D4_+4": 0x35666a80, "D4_x1": 0xb2a3b3da, "D4_x4": 0x6306201c, "D8_1": 0xf82e705e,
		"D8_4": 0x4816b1e9, "8x32": 0xba9a6409, "4x64": 0xc151be23, "2x128": 0x00c03ba6, "1x256": 0x66e4b3e2,
	} {
		soup, err := Soup("k_symtest0", symmetry)
		if err != nil {
			t.Fatal(err)
		}
		soup = soup.Normalize()
		sum := crc32.NewIEEE()
		for p := range soup.Cells(image.Rect(0, 0, 256, 256)) {
			fmt.Fprintf(sum, "%d,%d;", p.X, p.Y)
		}
		if sum.Sum32() != want {
			t.Errorf("%s: got\n%v", symmetry, soup)
		}
	}
}

func TestASoupNeedsAKnownSymmetry(t *testing.T) {
	if soup, err := Soup("k_test0", "C3_1"); err == nil {
		t.Errorf("got\n%v", soup)
	}
}
