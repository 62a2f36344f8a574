package soup

import "testing"

func TestImpossibleTallies(t *testing.T) {
	type table = map[string]*Finds
	for name, tally := range map[string]Tally{
		"too few soups":     {Soups: 9},
		"no apgcode":        {Soups: 10, Objects: table{"xs4_\x1b3": {Count: 1, Soups: []int64{10}}}},
		"null":              {Soups: 10, Objects: table{"xs4_33": nil}},
		"no sample":         {Soups: 10, Objects: table{"xs4_33": {Count: 1}}},
		"negative":          {Soups: 10, Objects: table{"xs4_33": {Count: -1, Soups: []int64{10}}}},
		"huge":              {Soups: 10, Objects: table{"xs4_33": {Count: 1 << 62, Soups: []int64{10}}}},
		"sample too low":    {Soups: 10, Objects: table{"xs4_33": {Count: 1, Soups: []int64{9}}}},
		"sample too high":   {Soups: 10, Objects: table{"xs4_33": {Count: 1, Soups: []int64{20}}}},
		"sample twice":      {Soups: 10, Objects: table{"xs4_33": {Count: 2, Soups: []int64{11, 11}}}},
		"unknown kind":      {Soups: 10, Unsettled: table{"dies": {Count: 1, Soups: []int64{10}}}},
		"unsettled, no ids": {Soups: 10, Unsettled: table{"grows": {Count: 2, Soups: []int64{10}}}},
	} {
		if tally.Check(10, 20) == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
