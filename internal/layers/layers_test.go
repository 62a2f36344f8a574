// Package layers holds the test that imports point down the layers of docs/architecture.md.
package layers

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/gameoflife/gameoflife"

// layers go from the top down. A folder stands for those within it too, unless they are listed.
var layers = [][]string{
	{"cmd", "bench", "examples", "internal/lifetest"},
	{"internal/cli", "internal/lifepage"},
	{"internal/seed"},
	{"internal/play/web", "internal/play/worker", "internal/play/terminal", "internal/play/plot"},
	{"internal/play"},
	{"internal/search", "internal/library", "internal/report"},
	{"pattern", "object"},
	{"."},
	{"internal/field"},
	{"internal/ash", "internal/names", "internal/random", "internal/colour"},
	{"internal/format"},
	{"internal/engine"},
	{"internal/rule"},
	{"internal/quad"},
	{"internal/geometry"},
	{"internal/amount", "internal/atomicfile", "internal/crash", "internal/licences", "internal/interrupt", "internal/limit", "internal/suggest", "internal/yield"},
}

// barred lists what a folder must not import beside the layers above it.
var barred = map[string][]string{
	"internal/play/editor": {"net", "net/http", "github.com/coder/websocket"},
	"object":               {module + "/internal/engine/kernel", module + "/internal/engine/tiles", module + "/internal/engine/hashlife"},
}

func layerOf(t *testing.T, folder string) int {
	for within := folder; ; within = path.Dir(within) {
		if i := slices.IndexFunc(layers, func(l []string) bool { return slices.Contains(l, within) }); i >= 0 && (within != "." || folder == ".") {
			return i
		}
		if within == "." {
			t.Fatalf("%s is in no layer; add it here and to docs/architecture.md", folder)
		}
	}
}

func TestImportsPointDown(t *testing.T) {
	root, checked := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules" || entry.Name() == "testdata"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		folder := path.Dir(name)
		own := layerOf(t, folder)
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			target, ours := strings.CutPrefix(imported, module)
			if slices.Contains(barred[folder], imported) || ours && layerOf(t, path.Clean("./"+target)) < own {
				t.Errorf("%s must not import %s", name, imported)
			}
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}
