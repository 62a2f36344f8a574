package state

import (
	"fmt"
	"os"
	"reflect"
	"testing"
)

func FuzzState(f *testing.F) {
	fixture, err := os.ReadFile("../testdata/version1/" + stateName)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(fixture)
	f.Add([]byte(`{"root":"a","soups":2,"objects":{"xs4_33":{"count":2,"soups":[0]}},"unsettled":{"grows":{"count":1,"soups":[1]}}}`))
	f.Add([]byte(`{"root":"a","rule":"B2/S34H","symmetry":"D4_+1","soups":0}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		// The second form gets past the checksum.
		for _, text := range [][]byte{text, fmt.Appendf(nil, `{"version":1,"sha256":%q,"search":%s}`, checksum(text), text)} {
			s, _, err := decode(text)
			if err != nil {
				continue
			}
			written, err := encode(s)
			if err != nil {
				t.Fatal(err)
			}
			if again, _, err := decode(written); err != nil || !reflect.DeepEqual(again, s) {
				t.Fatalf("%s came back as %v, %v", written, again, err)
			}
		}
	})
}
