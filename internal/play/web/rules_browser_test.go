package web

import (
	"archive/zip"
	"bytes"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gameoflife/gameoflife/pattern"
)

const (
	// Under paintRule a lone cell in state 1 turns to state 200, whose name is markup.
	paintRule = "@RULE Paint\n@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,200\n" +
		"@NAMES\n200 <i id=injected>red\n255 last\n@COLORS\n200 255 0 0\n"
	paintPattern = "x = 1, y = 1, rule = Paint\nA!\n"
)

// openFiles takes a name and a text for each.
func (p browserTab) openFiles(namesAndTexts ...string) {
	p.Helper()
	var paths []string
	for i := 0; i < len(namesAndTexts); i += 2 {
		paths = append(paths, filepath.Join(p.TempDir(), namesAndTexts[i]))
		must(p, os.WriteFile(paths[i/2], []byte(namesAndTexts[i+1]), 0o600))
	}
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), paths))
}

// playsPaint checks that the one cell in the middle turns red.
func (p browserTab) playsPaint() {
	p.Helper()
	p.shows("rule", "Paint")
	p.shows("generation", "0")
	p.command("step", `{}`)
	p.until(`String(document.getElementById("board").getContext("2d").getImageData(961, 541, 1, 1).data) === "255,0,0,255"`)
}

func TestRuleTablesInThePage(t *testing.T) { onBothPages(t, rPentomino(), testRuleTablesInThePage) }

func testRuleTablesInThePage(t *testing.T, p browserTab) {
	t.Log("the pattern before its rule")
	p.openFiles("dot.rle", paintPattern)
	p.says("toast", "drop the file Paint.rule")
	p.shows("population", "5")
	p.openFiles("Paint.rule", paintRule)
	p.playsPaint()

	t.Log("the pen, by keyboard and by pointer")
	p.do(chromedp.KeyEvent("w"))
	p.says("states", "<i id=injected>red")
	p.do(chromedp.KeyEvent(kb.Backspace + "last" + kb.Enter)) // the driver types the w too
	p.shows("pen-state", "255")
	p.until(`!document.querySelector("dialog[open]") && !document.getElementById("injected")`)
	p.do(chromedp.MouseClickXY(600, 400))
	p.shows("population", "2")
	p.do(chromedp.KeyEvent("w" + kb.Backspace + kb.ArrowDown + kb.ArrowUp + kb.Enter))
	p.shows("pen-state", "254")
	p.do(chromedp.Click(chromedp.CSS("#pen")), chromedp.Click(chromedp.CSS(`#states [value="7"]`)))
	p.shows("pen-state", "7")
	saved := evaluate[string](p, `import("./link.js").then(link => link.request("save", {format: "rle"})).then(r => r.text())`)
	if got, err := pattern.Read(strings.NewReader(saved)); err != nil || got.Board.At(image.Point{}) != 200 || !strings.Contains(saved, "yO") {
		t.Errorf("it saves %q: %v", saved, err)
	}

	t.Log("kept, and chosen by name")
	p.until(`document.body.dataset.keeping !== "pending"`)
	p.do(chromedp.Reload())
	p.shows("rule", "Paint")
	p.command("rule", `{text: "Life"}`)
	p.shows("population", "0")
	p.do(chromedp.KeyEvent("u"), chromedp.Click(chromedp.CSS("#tables button")))
	p.shows("rule", "Paint")

	t.Log("both at once, and in a bundle")
	other := func(text string) string { return strings.ReplaceAll(text, "Paint", "Other") }
	p.openFiles("dot.rle", other(paintPattern), "Other.rule", other(paintRule))
	p.shows("rule", "Other")
	var bundle bytes.Buffer
	zipper := zip.NewWriter(&bundle)
	for name, text := range map[string]string{"dot.rle": paintPattern, "rules/Paint.rule": paintRule} {
		member, err := zipper.Create(name)
		must(t, err)
		_, err = io.WriteString(member, text)
		must(t, err)
	}
	must(t, zipper.Close())
	p.openFiles("bundle.zip", bundle.String())
	p.playsPaint()
}

func TestASharedPatternHasItsTable(t *testing.T) {
	p := openPage(t, writePage(t, pattern.Pattern{Board: rPentomino()}))
	p.open(paintPattern + paintRule)
	p.shows("rule", "Paint")
	saved, _ := p.saveAsPage()
	p.clickInSaveDialog("#copy-link")
	p.says("sharing-note", "only on this computer")
	fragment := evaluate[string](p, `new URL(document.getElementById("link").value).hash`)
	for _, url := range []string{saved, writePage(t, pattern.Pattern{}) + fragment} {
		openPage(t, url).playsPaint()
	}
}
