//go:build unix

package web

import (
	"bufio"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/gameoflife/gameoflife/pattern"
)

// drawCell clicks on an empty place, and waits until keeping the game has an outcome.
func (p browserTab) drawCell(x float64, population, outcome string) {
	p.Helper()
	p.do(chromedp.KeyEvent("d"), chromedp.MouseClickXY(x, 800))
	p.shows("population", population)
	p.until(`document.body.dataset.keeping === "` + outcome + `"`)
}

func (p browserTab) warnsBeforeLeaving() bool {
	return evaluate[bool](p, `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`)
}

// newTab opens a page in another tab of the same browser.
func (p browserTab) newTab(url string) (tab browserTab, closeTab func()) {
	tab = p
	tab.ctx, closeTab = chromedp.NewContext(p.ctx)
	p.Cleanup(closeTab)
	tab.prepare()
	tab.visit(url)
	return tab, closeTab
}

func TestKeepingInThePage(t *testing.T) {
	findChromium(t)
	served, _ := serveKeeping(t, t.TempDir())
	for name, url := range map[string]string{"served": served, "standalone": writePage(t, pattern.Pattern{Board: rPentomino()})} {
		t.Run(name, func(t *testing.T) {
			browser := openBrowser(t)
			p, closeTab := browser.newTab(url)
			evaluate[bool](p, `!new MutationObserver(() => {
				if (document.body.dataset.keeping === "pending") window.warned = !dispatchEvent(new Event("beforeunload", {cancelable: true}));
			}).observe(document.body, {attributeFilter: ["data-keeping"]})`)
			p.drawCell(600, "6", "kept")
			// On a busy machine, no frame may come before the write.
			if !evaluate[bool](p, fmt.Sprintf(`window.warned !== %v`, !p.standalone)) {
				t.Error("life.html, and it alone, should warn until a change is written")
			}
			if p.warnsBeforeLeaving() {
				t.Error("a game that is kept warns")
			}
			p.do(chromedp.Reload())
			p.shows("population", "6")
			closeTab()

			t.Log("a new tab offers it")
			p, closeTab = browser.newTab(url)
			p.says("offer", "was kept")
			p.shows("population", "5")
			p.do(chromedp.Click(chromedp.CSS("#offer-reopen")))
			p.shows("population", "6")
			p.drawCell(1300, "7", "kept")
			closeTab()

			t.Log("and lists it, and deletes it")
			p, _ = browser.newTab(url)
			p.do(chromedp.KeyEvent("k"))
			p.says("kept-games", "Population 7 · generation 0")
			p.do(chromedp.Click(chromedp.CSS("#kept-games .worded")), chromedp.Click(chromedp.CSS("#kept-games [data-armed]")))
			p.says("kept-none", "None")
		})
	}
}

func TestAPageThatCannotKeepWarns(t *testing.T) {
	p := openBrowser(t)
	_, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		const denial = "indexedDB.open = () => { throw new DOMException('denied', 'SecurityError') };";
		Blob = class extends Blob {
			constructor(parts, options) { super(options?.type === "text/javascript" ? [denial, ...parts] : parts, options) }
		};
		Object.defineProperty(window, "sessionStorage", {get() { throw new DOMException("denied", "SecurityError") }})`})
	must(t, err)
	p.visit(writePage(t, pattern.Pattern{Board: rPentomino()}))
	if p.warnsBeforeLeaving() {
		t.Error("it warns with nothing to lose")
	}
	p.drawCell(600, "6", "failed")
	if p.says("unkept", "does not let this page use its storage"); !p.warnsBeforeLeaving() {
		t.Error("it does not warn")
	}
}

func TestAServerThatHangsIsKilledAndStartsAgain(t *testing.T) {
	p := openBrowser(t)
	life, state := filepath.Join(t.TempDir(), "life"), t.TempDir()
	if said, err := exec.CommandContext(t.Context(), "go", "build", "-o", life, "../../../cmd/life").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	start := func(addr string) (server *exec.Cmd, address string) {
		server = exec.CommandContext(t.Context(), life, "serve", "glider", "--no-open", "--addr", addr)
		server.Env = append(os.Environ(), "XDG_STATE_HOME="+state)
		stdout, err := server.StdoutPipe()
		must(t, err)
		must(t, server.Start())
		t.Cleanup(func() { _ = server.Wait() })
		address, err = bufio.NewReader(stdout).ReadString('\n')
		must(t, err)
		return server, strings.TrimSpace(address)
	}
	kill := func(server *exec.Cmd) {
		must(t, server.Process.Kill())
		_ = server.Wait()
	}
	server, address := start("0")
	p.visit(address)
	p.drawCell(600, "6", "kept")

	must(t, server.Process.Signal(syscall.SIGSTOP))
	p.says("offline", "not answering")
	p.do(chromedp.KeyEvent("n"))
	p.says("toast", "was not done")
	must(t, server.Process.Signal(syscall.SIGCONT))
	p.until(`document.getElementById("offline").hidden`)
	p.drawCell(1300, "7", "kept")

	kill(server)
	p.says("offline", "is lost")
	first, err := url.Parse(address)
	must(t, err)
	server, address = start(first.Port())
	p.says("offline", "started anew")
	p.says("offline", "Your game was kept")
	p.visit(address)
	p.shows("population", "7")

	t.Log("on another port")
	_, address = start("0")
	kill(server)
	p.visit(address)
	p.says("offer", "was kept")
	p.do(chromedp.Click(chromedp.CSS("#offer-reopen")))
	p.shows("population", "7")
}
