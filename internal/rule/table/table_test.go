package table_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/geometry"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

func heading(states int, neighbourhood, symmetries string) string {
	return fmt.Sprintf("@RULE Test\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, neighbourhood, symmetries)
}

// southward is a tree under which a cell takes the state of the cell to its north.
const southward = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n"

func TestNextStates(t *testing.T) {
	cross, line := heading(4, "vonNeumann", "none"), heading(4, "oneDimensional", "reflect")
	for _, tt := range []struct {
		name, text, square string
		want               uint8
	}{
		{"with no match a cell stays", cross, "010 030 000", 3},
		{"the first row wins", cross + "0,1,0,0,0,2\n0,1,0,0,0,3", "010 000 000", 2},
		{"digits need no commas", cross + "001003", "000 001 000", 3},
		{"a set may stand in a row", cross + "0, {1, 2}, 0,0,0, 3 and words", "020 000 000", 3},
		{"a variable that stands twice is bound", cross + "var a={1,2}\n0,a,a,0,0,3", "010 002 000", 0},
		{"declaring again leaves earlier rows", cross + "var a={1}\n0,a,0,0,0,3\nvar a={a,2}\n0,a,0,0,0,a", "020 000 000", 2},
		{"bindings go in declared order", line + "var a={2,1}\nvar b={1,2}\n0,a,b,a", "000 102 000", 2},
		{"the first name turns fastest", heading(4, "vonNeumann", "permute") + "var a={1,2}\nvar Z={1,2}\n0,a,a,Z,Z,a", "010 102 020", 1},
		{"permute moves an entry to make room", heading(4, "vonNeumann", "permute") + "var a={1,2}\n0,a,1,0,0,3", "010 002 000", 3},
		{"permute uses a neighbour once", heading(4, "vonNeumann", "permute") + "0,1,1,0,0,3", "010 000 000", 0},
		{"rotate8 swaps edges with corners", heading(2, "Moore", "rotate8") + "0100000001", "100 000 000", 1},
		{"rotate4reflect does not", heading(2, "Moore", "rotate4reflect") + "0100000001", "100 000 000", 0},
		{"the first definition is used", "@RULE Test\n@TREE\n" + southward + cross, "010 000 000", 1},
	} {
		var square [9]uint8
		for i, digit := range strings.ReplaceAll(tt.square, " ", "") {
			square[i] = uint8(digit - '0')
		}
		if got := read(t, tt.text).Next(&square); got != tt.want {
			t.Errorf("%s: got %d, want %d", tt.name, got, tt.want)
		}
	}
}

func TestFaultsHaveALineAndACause(t *testing.T) {
	cross, tree := heading(3, "vonNeumann", "none"), "@RULE Test\n@TREE\n"
	for text, want := range map[string]string{
		"@RULE Test\nOnly words.":                                "it has no @TABLE",
		"@TREE\n" + southward:                                    "the rule has no name",
		"@RULE Test\n@TABLE\n010001":                             "line 3: a line such as n_states",
		heading(257, "Moore", "none"):                            "line 3: n_states must be",
		heading(2, "triangular", "none"):                         "line 4: the neighborhood must be",
		heading(2, "hexagonal", "rotate4"):                       "line 5: hexagonal has no symmetries",
		cross + "\n0,1,0,0,1":                                    "line 7: a vonNeumann row has 6 entries",
		cross + "0,1,0,0,0,3":                                    "line 6: there is no state 3",
		cross + "0,a,0,0,0,1":                                    `line 6: "a" is neither`,
		cross + "var a={}":                                       "line 6: a set needs",
		cross + "var a={1,2}\n0,1,0,0,0,a":                       "line 7: the next state must be",
		cross + "var a={0,1}\n0,a,0,0,0,2":                       "under Test empty space turns to state 2",
		tree + strings.Replace(southward, "1 0 0", "1 1 0", 1):   "under Test empty space turns to state 1",
		tree + strings.Replace(southward, "5 6 7", "5 6 8", 1):   "line 14: 8 is not an earlier node of level 4",
		tree + strings.Replace(southward, "1 1 1", "1 1 2", 1):   "line 7: there is no state 2",
		tree + strings.Replace(southward, "5 6 7\n", "", 1):      "line 13: the tree has 8 nodes",
		tree + strings.Replace(southward, "\n2 0 0", "\n2 0", 1): "line 8: a node has a level and 2 numbers",
	} {
		_, err := table.Read(strings.NewReader(text), "", 0)
		if !errors.As(err, new(*table.Error)) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestAHugeTableIsRefusedBeforeItIsExpanded(t *testing.T) {
	states := make([]string, 256)
	for i := range states {
		states[i] = fmt.Sprint(i)
	}
	start := heading(256, "Moore", "rotate8") + "var a={" + strings.Join(states, ",") + "}\nvar b={a}\nvar c={a}\nvar d={a}\n"
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, tooMany := table.Read(strings.NewReader(start+"1,a,a,b,b,c,c,d,d,2"), "", 0)
	_, tooLarge := table.Read(strings.NewReader(start+"1,a,a,b,b,0,0,0,0,2"), "", 8<<20)
	runtime.ReadMemStats(&after)
	if !strings.Contains(fmt.Sprint(tooMany), "line 10: with its symmetries") || !errors.Is(tooLarge, limit.ErrMemory) {
		t.Errorf("the errors are %v, and %v", tooMany, tooLarge)
	}
	if took := after.TotalAlloc - before.TotalAlloc; took > 1<<20 {
		t.Errorf("refusing took %d bytes", took)
	}
}

var dressed = heading(4, "vonNeumann", "rotate4") + "0,1,0,0,0,2\n@NAMES\n1 café #1\n9 none\n@COLORS\n0 0 0 200 100 0\n2 1 2 3 words\n7 1 1 1\n"

func TestColoursAndNames(t *testing.T) {
	r := read(t, dressed)
	if want := []color.RGBA{{}, {0, 0, 0, 255}, {1, 2, 3, 255}, {200, 100, 0, 255}}; !reflect.DeepEqual(r.Colours(), want) {
		t.Errorf("the colours are %v", r.Colours())
	}
	if want := []string{"", "café #1", "", ""}; !reflect.DeepEqual(r.Names(), want) {
		t.Errorf("the names are %q", r.Names())
	}
	if bare := read(t, heading(2, "Moore", "none")); bare.Colours() != nil || bare.Names() != nil {
		t.Error("a rule has looks that its file does not give")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := read(t, dressed)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(dressed)
	for name, text := range map[string]string{
		"a byte order mark": "\ufeff" + dressed,
		"CRLF":              strings.ReplaceAll(dressed, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(dressed, "\n", "\r"),
		"UTF-16":            wide,
		"Windows-1252":      strings.ReplaceAll(dressed, "é", "\xe9"),
		"trailing blanks":   strings.ReplaceAll(dressed, "\n", " \t\n"),
		"no-break spaces":   strings.ReplaceAll(dressed, " ", "\u00a0"),
		"a Markdown fence":  "```\n" + dressed + "```\nEnjoy!",
		"a forum's fence":   "[code]" + strings.TrimSpace(dressed) + "[/code]\nEnjoy!",
	} {
		if got := read(t, text); got != want {
			t.Errorf("with %s it is\n%s", name, got.Source())
		}
	}
	if renamed, _ := table.Read(strings.NewReader(dressed), "Other", 0); renamed == want || read(t, dressed+"3 0 0 0") == want {
		t.Error("another name or another text makes the same rule")
	}
}

func TestBareBodies(t *testing.T) {
	for _, whole := range []string{dressed, "@RULE Test\n@TREE\n" + southward} {
		body := strings.SplitN(whole, "\n", 3)[2]
		if got, err := table.Read(strings.NewReader(body), "Test", 0); err != nil || got != read(t, whole) {
			t.Errorf("%q: %v", body, err)
		}
	}
}

func TestWhatIsKeptIsKept(t *testing.T) {
	kept := 0
	lifetest.Check(t, func(t *rapid.T) {
		r, err := table.Read(strings.NewReader(lifetest.RuleFile().Draw(t, "file")), "", 0)
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 1))
		for i := range 800 {
			o := geometry.Orientation(i) % geometry.Orientations
			var square, moved [9]uint8
			for place := range square {
				p := o.Apply(image.Pt(place%3-1, place/3-1))
				square[place] = uint8(random.IntN(min(r.States(), 3)))
				moved[table.Centre+p.X+3*p.Y] = square[place]
			}
			if o != 0 && r.Keeps(o) {
				if kept++; r.Next(&square) != r.Next(&moved) {
					t.Fatalf("orientation %d changes %v", o, square)
				}
			}
		}
	})
	if kept == 0 {
		t.Error("no rule kept any orientation")
	}
}

func FuzzRead(f *testing.F) {
	wireWorld, _ := table.Builtin("WireWorld")
	for _, text := range []string{dressed, southward, wireWorld.Source(), "[code]" + heading(3, "hexagonal", "rotate3") + "var a{1,2}\n0 a {0,a} 0 0 0 0 a[/code]"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := table.Read(strings.NewReader(text), "Fuzzed", 4<<20)
		if err != nil {
			return
		}
		last := uint8(r.States() - 1)
		if next := r.Next(&[9]uint8{0, last, 1, 0, last, 0, 1, 1, last}); next > last {
			t.Errorf("it gives state %d of %d", next, r.States())
		}
		if again := read(t, r.Source()); again != r {
			t.Errorf("%q reads back as %q", r.Source(), again.Source())
		}
	})
}
