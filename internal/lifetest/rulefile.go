package lifetest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// RuleFile generates the text of a rule named Random that Golly reads: a table
// of any neighbourhood and symmetry, or a tree. Empty space stays empty.
func RuleFile() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		s := speller{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "rule file"), 3))}
		states := []int{2, 3, 3, 4, 5, 8, 17, 256}[s.IntN(8)]
		if s.IntN(5) == 0 {
			return "@RULE Random\n@TREE\n" + s.treeSection(states)
		}
		return "@RULE Random\n@TABLE\n" + s.tableSection(states)
	})
}

func (s speller) tableSection(states int) string {
	form := []struct {
		name       string
		size       int
		symmetries string
	}{
		{"vonNeumann", 4, "rotate4 rotate4reflect reflect_horizontal"},
		{"Moore", 8, "rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"},
		{"hexagonal", 6, "rotate2 rotate3 rotate6 rotate6reflect"},
		{"oneDimensional", 2, "reflect"},
	}[s.IntN(4)]
	symmetries := strings.Fields("none permute " + form.symmetries)
	symmetry := symmetries[s.IntN(len(symmetries))]
	var text strings.Builder
	fmt.Fprintf(&text, "n_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, form.name, symmetry)
	// These may be bound. Their names sort in another order than this.
	small := []string{"q", "Z", "b"}
	for _, name := range small {
		fmt.Fprintf(&text, "var %s={%s}\n", name, commas(s.Perm(min(states, 4))[:2+s.IntN(min(states, 3)-1)]))
	}
	all := commas(s.Perm(states))
	for i := range form.size + 1 {
		fmt.Fprintf(&text, "var any%d={%s}\n", i, all)
	}
	fmt.Fprintf(&text, "%s0\n", strings.Repeat("0,", form.size+1))
	rows := 1 + s.IntN(20)
	if symmetry == "permute" && form.size == 8 {
		rows = 1 + s.IntN(2) // Golly writes out every order
	}
	for range rows {
		next := fmt.Sprint(s.IntN(states))
		for i := range form.size + 1 {
			entry := fmt.Sprint("any", i)
			switch s.IntN(2 + form.size/2) {
			case 0:
				entry = fmt.Sprint(s.IntN(min(states, 3)))
			case 1:
				if entry = small[s.IntN(len(small))]; s.IntN(2) == 0 {
					next = entry
				}
			}
			text.WriteString(entry + ",")
		}
		text.WriteString(next + "\n")
	}
	return text.String()
}

func commas(numbers []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ",")
}

func (s speller) treeSection(states int) string {
	neighbours, width := 4+4*s.IntN(2), 2+s.IntN(5)
	var nodes []string
	for level := 1; level <= neighbours+1; level++ {
		first, choices := (level-2)*width, width
		if level == 1 {
			first, choices = 0, states
		}
		for i := range width {
			node := slices.Repeat([]int{first}, states)
			for state := range node {
				if i > 0 || state > 0 { // each level's first node leads empty space to 0
					node[state] += s.IntN(choices)
				}
			}
			if nodes = append(nodes, fmt.Sprint(level, " ", strings.Trim(fmt.Sprint(node), "[]"))); level > neighbours {
				break
			}
		}
	}
	return fmt.Sprintf("num_states=%d\nnum_neighbors=%d\nnum_nodes=%d\n%s\n", states, neighbours, len(nodes), strings.Join(nodes, "\n"))
}
