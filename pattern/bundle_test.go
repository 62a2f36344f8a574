package pattern

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/gameoflife/gameoflife"
)

// bundled returns a zip file of the given names and contents.
func bundled(members ...string) string {
	var out strings.Builder
	w := zip.NewWriter(&out)
	for i := 0; i < len(members); i += 2 {
		member, _ := w.Create(members[i]) // a Builder cannot fail
		_, _ = io.WriteString(member, members[i+1])
	}
	w.Close()
	return out.String()
}

const fuse = "x = 3, y = 1, rule = Fuse\nABC!\n"

func TestBundles(t *testing.T) {
	two := bundled("a/one.rle", "o!", `b\two.rle`, "2o!")
	for _, c := range []struct{ zip, member, want string }{
		{bundled("README", "no", "n.txt", "no", "s.lua", "no", "x.ruel", "no", "__MACOSX/._Fuse.rule", "no", "r/Fuse.RULE", defining("Fuse"), "p.rle", fuse), "", "3 of 4 states"},
		{bundled("Seeds.rule", defining("Other"), "p", "x = 1, y = 1, rule = Seeds\nC!"), "", "1 of 4 states"},
		{bundled("Fuse.rule", "broken", "p.rle.gz", gzipped(inlined("Fuse"))), "", "3 of 4 states"},
		{bundled("toad.txt", "X X X", "readme.txt", "no"), "", "3 of 2 states"},
		{two, "", `the zip bundle holds 2 patterns; choose from "a/one.rle", "b/two.rle"`},
		{two, "b/two.rle", "2 of 2 states"},
		{two, "one.rle", "1 of 2 states"},
		{two, "three.rle", `no member "three.rle"; choose from`},
		{"o!", "one.rle", "not a zip bundle"},
		{bundled("s.py", "no"), "", "no pattern"},
		{bundled("p.rle", "x = 1, y = 1\n?!"), "", `member "p.rle": line 2: `},
		{bundled("p.rle", fuse, "Fuse.rule", "@TABLE\nn_states:1\n"), "", "Fuse.rule: line 2: "},
		{bundled("p.rle", two), "", "zip file within"},
		{bundled("[Content_Types].xml", ""), "", "save it as CSV"},
		{two[:len(two)-9], "", "damaged"},
		{bundled("p.rle", "o!"+strings.Repeat("\n", 5<<20)), "", "would unpack to more than 4 MiB"},
		{bundled("p.rle", fuse, "Fuse.rule", strings.Repeat("\n", 3<<20)), "", gameoflife.ErrMemoryLimit.Error()},
	} {
		// The bundle's table comes before this one.
		parser := gameoflife.RuleParser{Tables: fstest.MapFS{"Fuse.rule": {Data: []byte("broken")}}}
		for _, r := range []io.Reader{strings.NewReader(c.zip), iotest.OneByteReader(strings.NewReader(c.zip))} {
			p, err := Reader{Member: c.member, InputLimit: 4 << 20, MemoryLimit: 2 << 20, RuleParser: parser}.Read(r)
			rules, fault := p.Rules()
			got := fmt.Sprint(p.Board.Population(), " of ", rules.States(), " states")
			if err = errors.Join(err, fault); err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		}
	}
}

func TestAllOfABundle(t *testing.T) {
	var got []string
	for p, err := range (Reader{}).All(strings.NewReader(bundled("a.rle", fuse+"2o!", "b.rle", "x = 1\n?", "c.mc", "#N Own\n3o!", "Fuse.rule", defining("Fuse")))) {
		rules, _ := p.Rules()
		got = append(got, fmt.Sprintf("%s %v %v", p.Name, rules, err != nil))
	}
	if want := "a.rle Fuse false|a.rle B3/S23 false| B3/S23 true|Own B3/S23 false"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

// FuzzBundle checks that a damaged bundle stays within the limits, and that Read and All agree on it.
func FuzzBundle(f *testing.F) {
	f.Add(bundled("p.rle", fuse, "Fuse.rule", defining("Fuse")))
	f.Add(bundled("a/", "", "a/one.rle", "o!", "two", "2o!"))
	f.Fuzz(func(t *testing.T, text string) {
		reader, before := Reader{InputLimit: fuzzMemory, MemoryLimit: fuzzMemory}, allocated()
		p, err := reader.Read(strings.NewReader(text))
		if bytes := allocated() - before; bytes > 16*fuzzMemory+1000*uint64(len(text)) {
			t.Fatalf("reading allocated %d bytes", bytes)
		}
		for first, fault := range reader.All(strings.NewReader(text)) {
			if err == nil && p.Notices == nil && strings.HasPrefix(text, "PK\x03\x04") && (fault != nil || !first.Board.Equal(p.Board)) {
				t.Fatalf("All gives %v, %v", first.Board, fault)
			}
			break
		}
	})
}
