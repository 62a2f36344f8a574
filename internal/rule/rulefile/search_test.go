package rulefile

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// still returns a table that changes nothing, and is told from others by its number of states.
func still(states int) *fstest.MapFile {
	return &fstest.MapFile{Data: fmt.Appendf(nil, "@TABLE\nn_states:%d\nneighborhood:Moore\nsymmetries:none\n", states)}
}

func TestOrderOfSearch(t *testing.T) {
	own := fstest.MapFS{
		"A.rule": still(10), "A.table": still(11), "Seeds.rule": still(12), "Life.rule": still(13), "B3_S23.rule": still(13),
		"LifeHistory.rule": still(13), "MarlHistory.rule": still(14), "x_y.rule": still(15),
		"Bare.table": {Data: still(16).Data[len("@TABLE\n"):]},
		"Twig.tree":  {Data: []byte("num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n")},
	}
	installed := fstest.MapFS{"A.rule": still(20), "Q.rule": still(21), "StarWars.rule": still(22), "WireWorld.rule": still(23)}
	search := &Search{Own: []*Folder{{FS: own}}, Installed: func() []*Folder { return []*Folder{{FS: installed}} }}
	for name, want := range map[string]int{
		"A": 10, "A:T9,9": 10, "Q": 21, "Seeds": 12, "Life": 2, "B3/S23": 2, "LifeHistory": 2, "MarlHistory": 14, "x/y": 15,
		"Bare": 16, "Twig": 2, "StarWars": 4, "WireWorld": 23,
	} {
		if r, err := Parser(search, nil, 0).Parse(name); err != nil || r.States() != want {
			t.Errorf("%s has %d states, want %d: %v", name, r.States(), want, err)
		}
	}
	held, _ := table.Read(strings.NewReader(string(still(30).Data)), "A", 0)
	if r, err := Parser(With(search, held), nil, 0).Parse("A"); err != nil || r != rule.Of(held) {
		t.Errorf("a held table does not come first: %v", err)
	}
}

// spy has no files, and notes what it is asked for.
type spy struct{ asked *[]string }

func (s spy) Open(name string) (fs.File, error) {
	*s.asked = append(*s.asked, name)
	return nil, fs.ErrNotExist
}

func FuzzNamesStayInside(f *testing.F) {
	for _, name := range []string{"../x", `..\x`, "..", "/x", `C:\x`, "C:x", "a\x00b", "NUL", "con.x", "Com1", "LPT²", "a/../b", "．．／x", "Fine"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		var asked []string
		_, _ = Parser(spy{&asked}, nil, 0).Parse(name)
		for _, file := range asked {
			stem, _, _ := strings.Cut(strings.ToLower(file), ".")
			if strings.ContainsAny(file, "/\\:\x00") || slices.Contains([]string{"", "nul", "con", "com1", "lpt²"}, stem) {
				t.Errorf("%q asks for %q", name, file)
			}
		}
		if name == "Fine" && len(asked) == 0 {
			t.Error("a plain name is not looked for")
		}
	})
}

func TestFaultsNameTheFile(t *testing.T) {
	folder := &Folder{Path: "mine", FS: fstest.MapFS{
		"Pipe.rule": {Mode: fs.ModeNamedPipe}, "Huge.rule": {Data: make([]byte, 2<<20)}, "JvN29.rule": still(29),
		"Bad.rule": {Data: append(still(2).Data, "0,1\n"...)},
	}}
	parser := Parser(&Search{Own: []*Folder{folder}, Advice: "fetch it"}, nil, 1<<20)
	for name, want := range map[string]string{
		"Pipe": "Pipe.rule: it is not a plain file", "Huge": "Huge.rule: " + limit.ErrMemory.Error(), "Bad": "Bad.rule: line 5: ",
		"Lost": `no "Lost.rule" in mine; fetch it`, "JvN29": "not supported",
	} {
		if _, err := parser.Parse(name); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, rule.ErrUnknown) != (name == "Lost") {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestSharedLooksAndChangedFiles(t *testing.T) {
	files := fstest.MapFS{
		"Ant-a-b.rule":      {Data: append(still(2).Data, "@NAMES\n1 own\n"...)},
		"Ant-a-shared.rule": {Data: []byte("@RULE Ant-a-shared\r\n@COLORS\r\n1 9 8 7\r\n@NAMES\r\n1 shared\r\n")},
	}
	folder := &Folder{FS: files}
	if got, _, err := folder.Find("Ant-a-b", 0); err != nil || got.Colours()[1].R != 9 || got.Names()[1] != "own" {
		t.Fatalf("got %v, %v", got, err)
	}
	files["Ant-a-b.rule"] = still(5)
	if got, _, err := folder.Find("Ant-a-b", 0); err != nil || got.States() != 5 {
		t.Errorf("the changed file is not read: %v", err)
	}
}
