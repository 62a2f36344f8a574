package web

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestThePanels(t *testing.T) {
	onBothPages(t, rPentomino(), func(_ *testing.T, p browserTab) {
		for _, part := range []func(browserTab){dropOnDialogs, copyAndCut, sendTwice, searchTheLibrary, readExactCounts, stopLongWork, saveWithANotice} {
			part(p)
		}
	})
}

// showDialog presses a dialog's key once no other is open.
func (p browserTab) showDialog(key, name string) {
	p.Helper()
	p.until(`!document.querySelector("dialog[open]")`)
	// chromedp would go on to type the key into the dialog's first field.
	evaluate[bool](p, fmt.Sprintf(`document.body.dispatchEvent(new KeyboardEvent("keydown", {key: %q, bubbles: true}))`, key))
	p.until(fmt.Sprintf(`document.getElementById("%s-dialog").open`, name))
}

// settle waits until the editor has obeyed all that the page has sent.
func (p browserTab) settle() {
	p.Helper()
	evaluate[bool](p, `import("./link.js").then(link => link.ask("wait")).then(() => true)`)
}

func (p browserTab) dropOn(id, item string) {
	p.Helper()
	evaluate[bool](p, fmt.Sprintf(`{ const dataTransfer = new DataTransfer(); dataTransfer.items.add(%s);
		document.getElementById(%q).dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true})) }`, item, id))
	p.settle()
}

func dropOnDialogs(p browserTab) {
	const text, file = `"3o!", "text/plain"`, `new File(["x = 3, y = 1\n3o!"], "row.rle")`
	p.showDialog("g", "goto")
	p.dropOn("goto-dialog", file)
	p.dropOn("goto-text", text)
	p.until(`document.getElementById("goto-dialog").open`)
	p.do(chromedp.KeyEvent(kb.Escape), chromedp.Click(chromedp.CSS("[data-action=paste]")))
	p.dropOn("paste-dialog", text)
	p.until(`document.getElementById("paste-text").value === "3o!"`)
	p.shows("population", "5")
	p.do(chromedp.KeyEvent(kb.Escape))
	p.until(`!document.querySelector("dialog[open]")`)
}

func copyAndCut(p browserTab) {
	const cut = `import("./files.js").then(files => files.copy(true)).then(() => true)`
	evaluate[bool](p, `import("./link.js").then(link => link.ask("selectAll")).then(() => true)`)
	evaluate[bool](p, `!!(navigator.clipboard.writeText = () => Promise.reject(new Error("refused")))`)
	evaluate[bool](p, cut)
	p.settle()
	p.shows("population", "5")
	evaluate[bool](p, `!!(navigator.clipboard.writeText = async text => { window.written = text })`)
	evaluate[bool](p, cut)
	p.shows("population", "0")
	evaluate[bool](p, cut) // now of an empty selection
	p.until(`window.written.includes("b2o$2o")`)
	p.do(chromedp.KeyEvent("z"))
	p.shows("population", "5")
	p.do(chromedp.KeyEvent(kb.Escape))
}

func sendTwice(p browserTab) {
	p.showDialog("a", "random")
	evaluate[bool](p, `{ const form = document.querySelector("#random-dialog form"); form.requestSubmit(); form.requestSubmit(); true }`)
	p.until(`!document.querySelector("dialog[open]")`)
	p.do(chromedp.KeyEvent("z"))
	p.shows("population", "5")

	// One script presses both, so that no load on the machine can part them.
	p.showDialog("g", "goto")
	evaluate[bool](p, `{ const enter = () => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
		enter(); document.getElementById("goto-dialog").close(); enter(); true }`)
	p.settle()
	p.until(`document.getElementById("run").ariaLabel === "Run"`)
}

func searchTheLibrary(p browserTab) {
	p.showDialog("p", "patterns")
	p.until(`document.querySelectorAll(".card").length > 280 && document.querySelector(".card svg") && document.querySelectorAll(".card svg").length < 100`)
	for query, best := range map[string]string{
		"hive": "beehive", "Fish-hook": "eater-1", "lightweight spaceship": "lwss", "KOK'S": "koks-galaxy", "eppstein": "weekender",
		"period 3": "pulsar", "gun p46": "new-gun", "xq4_153": "glider", "methuselahs": "herschel", "bakers dozen": "baker's dozen",
	} {
		evaluate[bool](p, fmt.Sprintf(`Object.assign(document.getElementById("search"), {value: %q}).dispatchEvent(new Event("input"))`, query))
		p.until(fmt.Sprintf(`document.querySelector(".card b")?.textContent === %q`, best))
	}
	evaluate[string](p, `document.getElementById("search").value = ""`)
	p.do(chromedp.KeyEvent("fourteener\r"))
	p.shows("population", "14")
}

func readExactCounts(p browserTab) {
	const far = "1267650600228229401496703205376"
	p.showDialog("g", "goto")
	p.do(chromedp.KeyEvent("2^100\r"))
	p.shows("graph-last", "1.268e30")
	p.showDialog("#", "counts")
	p.do(chromedp.KeyEvent("\t\r"))
	p.until(fmt.Sprintf("window.written === %q", far))
	p.do(chromedp.KeyEvent(kb.Escape))
}

func stopLongWork(p browserTab) {
	p.open("x = 5, y = 3, rule = B2/S\n2o2bo$obo$b2obo!") // it fills the plane with noise
	p.shows("rule", "B2/S")
	p.showDialog("g", "goto")
	p.do(chromedp.KeyEvent("1e9\r"))
	p.until(`/^Generation [1-9]/.test(document.querySelector("#progress:not([hidden]) small")?.textContent)`)
	p.do(chromedp.KeyEvent(kb.Escape))
	p.until(`document.getElementById("progress").hidden`)
	p.shows("generation", "0")

	evaluate[bool](p, `import("./progress.js").then(({withProgress}) => {
		withProgress("waiting", 1, signal => new Promise(() => { window.signal = signal })).catch(() => {}); return true })`)
	p.until(`!document.getElementById("progress").hidden`)
	p.do(chromedp.Click(chromedp.CSS("#progress-stop")))
	p.until(`window.signal.aborted && document.getElementById("progress").hidden`)
}

func saveWithANotice(p browserTab) {
	evaluate[bool](p, `!!(HTMLAnchorElement.prototype.click = () => {})`) // no file is wanted
	for _, button := range []string{"[data-action=save]", "[value=life106]", "#save-dialog .primary"} {
		evaluate[bool](p, fmt.Sprintf("!document.querySelector(%q).click()", button))
	}
	p.until(`/^Saved, but .*rule/.test(document.querySelector("#toast:not([hidden]) span")?.textContent)`)
}
