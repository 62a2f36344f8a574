package web

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
	"github.com/gameoflife/gameoflife/pattern"
)

// awkward would end a script, open a comment or a slot, or be expanded by a replacement.
const awkward = "</script><!--<script id=\"life-shell\"></script>$&$`%41#&\u2028x"

// openAwkward opens a glider with all that a link or a saved page must keep, and returns a check for it.
func (p browserTab) openAwkward() (check func(browserTab)) {
	p.open("#CXRLE Pos=-70,9 Gen=12\n#N " + awkward + "\n#O me\n#C " + awkward + "\n#C \xed\xa0\x80\xff\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")
	p.shows("generation", "12")
	const shown = `["name", "author", "comments", "generation", "rule"].map(id => document.getElementById(id).textContent).join("|")`
	want := evaluate[string](p, shown)
	if strings.Count(want, awkward[:len(awkward)-4]) != 2 {
		p.Fatalf("the page shows %q", want)
	}
	return func(p browserTab) {
		p.Helper()
		p.shows("generation", "12")
		if got := evaluate[string](p, shown); got != want {
			p.Errorf("got %q, want %q", got, want)
		}
		p.holds(gameoflife.NewBoard(image.Pt(-69, 9), image.Pt(-68, 10), image.Pt(-70, 11), image.Pt(-69, 11), image.Pt(-68, 11)))
	}
}

func (p browserTab) clickInSaveDialog(button string) {
	p.Helper()
	p.until(`!document.querySelector("dialog[open]")`)
	p.do(chromedp.Click(chromedp.CSS("[data-action=save]")))
	evaluate[string](p, `document.getElementById("save-name").value = "saved"`)
	p.do(chromedp.Click(chromedp.CSS(button)))
}

// saveAsPage returns the saved file's address and content.
func (p browserTab) saveAsPage() (url string, html []byte) {
	p.Helper()
	file := filepath.Join(p.TempDir(), "saved.html")
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: filepath.Dir(file)})
	must(p, err)
	p.clickInSaveDialog("#save-page")
	for ; len(html) == 0; time.Sleep(20 * time.Millisecond) {
		must(p, p.ctx.Err())
		html, _ = os.ReadFile(file)
	}
	return "file://" + filepath.ToSlash(file), html
}

func readPage(t testing.TB, url string) []byte {
	html, err := os.ReadFile(strings.TrimPrefix(url, "file://"))
	must(t, err)
	return html
}

func TestSavingAsAWebPage(t *testing.T) {
	p := openPage(t, writePage(t, pattern.Pattern{Board: rPentomino()}))
	original := readPage(t, p.url)
	check := p.openAwkward()
	url, first := p.saveAsPage()
	slot := regexp.MustCompile(`id="life-pattern">[\w-]+<`)
	if !bytes.Equal(slot.ReplaceAll(first, nil), slot.ReplaceAll(original, nil)) {
		t.Error("the saved page differs in more than its pattern")
	}
	p.visit(url)
	check(p)
	if _, second := p.saveAsPage(); !bytes.Equal(first, second) {
		t.Errorf("a page of %d bytes saved itself as another, of %d", len(first), len(second))
	}
}

func TestLinks(t *testing.T) {
	p := openPage(t, writePage(t, pattern.Pattern{Board: rPentomino()}))
	check := p.openAwkward()
	p.clickInSaveDialog("#copy-link")
	p.says("sharing-note", "only on this computer")
	link := evaluate[string](p, `document.getElementById("link").value`)
	fragment, ok := strings.CutPrefix(link, p.url)
	if !ok || !regexp.MustCompile(`^#pattern=[\w-]+$`).MatchString(fragment) {
		t.Fatalf("the link is %q", link)
	}

	t.Log("in another page, as a load that can be undone")
	p.visit(writePage(t, pattern.Pattern{Board: rPentomino()}) + fragment)
	check(p)
	p.until(`location.hash === ""`)
	p.do(chromedp.KeyEvent("z"))
	p.holds(rPentomino())

	t.Log("damaged, and then whole, in the open page")
	for _, damaged := range []string{fragment[:len(fragment)-40], fragment + "%22", "#pattern="} {
		evaluate[string](p, fmt.Sprintf(`document.getElementById("toast").hidden = true; location.hash = %q`, damaged))
		p.says("toast", "Could not open the link")
		t.Log(evaluate[string](p, `document.getElementById("toast").textContent`))
		p.holds(rPentomino())
	}
	evaluate[string](p, fmt.Sprintf(`location.hash = %q`, fragment))
	check(p)

	t.Log("a name with half of a surrogate pair")
	evaluate[bool](p, `import("./link.js").then(link => link.request("open", {name: "a\ud800b"}, "3o!")).then(r => r.ok)`)
	p.clickInSaveDialog("#copy-link")
	p.says("link", "")
	link = evaluate[string](p, `document.getElementById("save-dialog").close(); document.getElementById("link").value`)
	p.command("clear", `{}`)
	evaluate[string](p, fmt.Sprintf(`location.href = %q`, link))
	p.shows("name", "a\ufffdb")

	t.Log("too large")
	p.command("random", `{x: 400, by: 0.5}`)
	p.clickInSaveDialog("#copy-link")
	p.says("save-dialog", "too large for a link")
	p.until(`document.getElementById("link").hidden`)
}

func (p browserTab) command(op, details string) {
	p.Helper()
	evaluate[bool](p, fmt.Sprintf(`import("./link.js").then(link => link.ask(%q, %s)).then(() => true)`, op, details))
}

func TestAnEmbeddedPageLeavesItsHostAlone(t *testing.T) {
	html := readPage(t, writePage(t, pattern.Pattern{Board: rPentomino()}))
	var requests atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.URL.Path == "/life.html" {
			_, _ = w.Write(html)
			return
		}
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 9000px"><input autofocus>
			<iframe src="life.html?embed#pattern=M28h" style="position: absolute; inset: 0; width: 400px; height: 900px; border: 0"></iframe>`)
	}))
	defer site.Close()
	p := openBrowser(t)
	p.do(chromedp.Navigate(site.URL))
	const inner = `frames[0].document`
	p.until(inner + `.getElementById("population")?.textContent === "3"`)
	p.until(`document.activeElement.tagName === "INPUT"`)
	const buttons = `[...` + inner + `.querySelectorAll("button")].filter(b => b.checkVisibility()).map(b => b.dataset.action).join()`
	if got := evaluate[string](p, buttons); got != "toggle,step,zoomOut,zoomIn" {
		t.Errorf("it offers %s", got)
	}

	t.Log("only its own keys work, and a click draws nothing")
	scale := evaluate[string](p, inner+`.getElementById("scale").textContent`)
	p.do(chromedp.MouseClickXY(100, 100), chromedp.KeyEvent("nld"), chromedp.MouseClickXY(100, 100), chromedp.KeyEvent(" "))
	p.until(inner + `.getElementById("generation").textContent === "1"`)

	t.Log("the wheel and a finger scroll the host")
	_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: 200, Y: 300, DeltaX: 1, DeltaY: 100})
	must(t, err)
	p.until(`scrollY === 100`)
	for i, kind := range []input.DispatchTouchEventType{"touchStart", "touchMove", "touchMove", "touchEnd"} {
		points := []*input.TouchPoint{{X: 200, Y: float64(500 - 100*i)}}
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
		must(t, err)
	}
	p.until(`scrollY > 200`)
	p.until(fmt.Sprintf(`%s.getElementById("scale").textContent === %q && %[1]s.getElementById("population").textContent === "3"`, inner, scale))

	if kept := evaluate[int](p, `indexedDB.databases().then(all => all.length + localStorage.length + sessionStorage.length)`); kept != 0 {
		t.Errorf("it keeps %d things in storage", kept)
	}
	if evaluate[bool](p, `frames[0].fetch("/other").then(() => true, () => false)`) || requests.Load() != 2 {
		t.Errorf("the page can fetch: the site has had %d requests", requests.Load())
	}
}

// Without yielding, the worker would never hear any command after the first.
func TestLongWorkCanBeStopped(t *testing.T) {
	soup, err := pattern.Random(300, 300, 0.5, 1)
	must(t, err)
	onBothPages(t, soup, func(_ *testing.T, p browserTab) {
		p.command("rule", `{text: "B34/S34"}`) // it grows for ever, and in chaos
		p.command("goto", `{text: "10^30"}`)
		p.command("identify", `{}`)
		p.until(`import("./board.js").then(board => !!board.current().goal)`)
		for range 10 {
			p.command("wait", `{}`)
		}
		p.command("toggle", `{}`)
		p.command("dismiss", `{}`)
		p.until(`import("./board.js").then(board => !board.current().goal && !board.current().stopped)`)
		p.command("goto", `{text: "3"}`)
		p.shows("generation", "3")
	})
}

func TestTheMemoryLimitKeepsTheGame(t *testing.T) {
	soup, err := pattern.Random(100, 100, 0.1, 1)
	must(t, err)
	url := writePage(t, pattern.Pattern{Board: soup, Rule: "B2/S"})
	p := openPage(t, url+"?memory=200KiB")
	p.command("goto", `{text: "10^9"}`)
	p.says("toast", "?memory=")
	p.until(`document.getElementById("offline").hidden`)
	p.do(chromedp.KeyEvent("r"))
	p.shows("generation", "0")
	p.holds(soup)

	t.Log("a worker that dies")
	p.untilWritten()
	evaluate[bool](p, `{ const post = Worker.prototype.postMessage;
		Worker.prototype.postMessage = function () { post.call(this, null) }; true }`)
	p.do(chromedp.KeyEvent(" "))
	p.says("offline", "The game has ended")

	t.Log("a limit that cannot be had")
	p.do(chromedp.Navigate(url + "?memory=lots"))
	p.says("offline", "could not start: the address asks for memory=lots")
}

// BenchmarkStandaloneStart times life.html from the start of navigation to its first frame, in a new browser.
func BenchmarkStandaloneStart(b *testing.B) {
	url, total := writePage(b, pattern.Pattern{Board: rPentomino()}), 0.0
	for b.Loop() {
		p := openBrowser(b)
		p.do(chromedp.Navigate(url))
		total += evaluate[float64](p, `new Promise(done => document.getElementById("speed").textContent ? done(performance.now())
			: document.getElementById("board").addEventListener("frame", () => done(performance.now())))`)
		must(b, chromedp.Cancel(p.ctx))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total/float64(b.N), "ms-to-frame")
	b.ReportMetric(float64(len(readPage(b, url)))/1e6, "MB")
}

// BenchmarkStandaloneSpeed times Go to in both pages, and the longest that a command waits for its frame meanwhile.
func BenchmarkStandaloneSpeed(b *testing.B) {
	soup, err := pattern.Random(2048, 2048, 0.5, 1)
	must(b, err)
	text, err := os.ReadFile(lifetest.Golly(b, "Patterns/HashLife/catacryst.mc"))
	must(b, err)
	catacryst, err := pattern.Read(bytes.NewReader(text))
	must(b, err)
	const seek = `(async () => {
		const [link, board, began] = [await import("./link.js"), await import("./board.js"), performance.now()];
		let longest = 0;
		for (link.send("goto", {text: %q}); board.current().generation !== %[1]q; await new Promise(done => setTimeout(done, 10))) {
			const asked = performance.now();
			await link.ask("wait");
			longest = Math.max(longest, performance.now() - asked);
			if (board.current().stopped) throw new Error(board.current().stopped);
		}
		return [performance.now() - began, longest];
	})()`
	for _, work := range []struct {
		name, generation string
		seed             gameoflife.Board
	}{{"soup", "8192", soup}, {"catacryst", "1073741824", catacryst.Board}} {
		for _, host := range []string{"served", "standalone"} {
			b.Run(work.name+"/"+host, func(b *testing.B) {
				var total, longest float64
				for b.Loop() {
					url := serve(b, work.seed)
					if host == "standalone" {
						url = writePage(b, pattern.Pattern{Board: work.seed})
					}
					p := openPage(b, url)
					times := evaluate[[2]float64](p, fmt.Sprintf(seek, work.generation))
					total, longest = total+times[0], max(longest, times[1])
					must(b, chromedp.Cancel(p.ctx))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(total/float64(b.N), "ms")
				b.ReportMetric(longest, "ms-longest-wait")
			})
		}
	}
}
