package web

import (
	"context"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifepage"
	"github.com/gameoflife/gameoflife/pattern"
)

// browserTab drives a tab. It waits for conditions, never for a time.
type browserTab struct {
	testing.TB
	ctx        context.Context
	url        string
	standalone bool // the page is life.html
}

var compileOnce = sync.OnceValues(func() (*lifepage.Program, error) { return lifepage.Compile(context.Background()) })

// writePage writes life.html, and returns its address.
func writePage(t testing.TB, seed pattern.Pattern) string {
	findChromium(t)
	program, err := compileOnce()
	must(t, err)
	html, err := program.Page(seed)
	must(t, err)
	file := filepath.Join(t.TempDir(), "life.html")
	must(t, os.WriteFile(file, html, 0o600))
	return "file://" + filepath.ToSlash(file)
}

// onBothPages runs a test on the served page, and then on life.html.
func onBothPages(t *testing.T, seed gameoflife.Board, test func(t *testing.T, p browserTab)) {
	t.Run("served", func(t *testing.T) { test(t, openPage(t, serve(t, seed))) })
	t.Run("standalone", func(t *testing.T) { test(t, openPage(t, writePage(t, pattern.Pattern{Board: seed}))) })
}

func findChromium(t testing.TB) string {
	path, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("this needs chromium on the PATH, and no -short")
	}
	return path
}

// openPage asks for reduced motion, so the game starts paused.
func openPage(t testing.TB, url string) browserTab {
	p := openBrowser(t)
	p.visit(url)
	return p
}

// untilWritten waits until life.html can be left without a question.
func (p browserTab) untilWritten() {
	p.Helper()
	if p.standalone {
		p.until(`document.body.dataset.keeping !== "pending"`)
	}
}

// visit goes to a page, and waits for its first frame.
func (p *browserTab) visit(url string) {
	p.Helper()
	p.untilWritten()
	p.url, p.standalone = url, strings.HasPrefix(url, "file:")
	p.do(chromedp.Navigate(url))
	p.until(`document.getElementById("speed").textContent !== ""`)
}

func openBrowser(t testing.TB) browserTab {
	path := findChromium(t)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	p := browserTab{TB: t, ctx: ctx}
	p.prepare()
	return p
}

func (p browserTab) prepare() {
	p.do(chromedp.EmulateViewport(1920, 1080))
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}},
	})
	must(p, err)
}

// adapt lets a script import the page's modules as "./name.js" in life.html too.
func (p browserTab) adapt(script string) string {
	if p.standalone {
		return strings.ReplaceAll(script, `import("./`, `import("life/`)
	}
	return script
}

func (p browserTab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	must(p, chromedp.Do(p.ctx, steps...))
}

func (p browserTab) until(condition string) {
	p.Helper()
	if _, err := chromedp.Run(p.ctx, chromedp.Poll[bool](p.adapt(condition))); err != nil {
		said, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.getElementById("messages").innerText`))
		p.Fatalf("%s: %v; the page says %q", condition, err, said)
	}
}

func (p browserTab) shows(id, text string) {
	p.Helper()
	p.until(fmt.Sprintf("document.getElementById(%q).textContent === %q", id, text))
}

func (p browserTab) open(content string) {
	p.Helper()
	file := filepath.Join(p.TempDir(), "upload.rle")
	must(p, os.WriteFile(file, []byte(content), 0o600))
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
}

func evaluate[T any](p browserTab, script string) T {
	p.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](p.adapt(script), chromedp.EvalAwaitPromise))
	must(p, err)
	return result
}

func TestThePage(t *testing.T) { onBothPages(t, rPentomino(), testThePage) }

func testThePage(t *testing.T, p browserTab) {
	p.shows("population", "5")
	p.until(`[0, 1, 2, 3, 4, 5, 6, 7, 8].map(i => document.getElementById("board").getContext("2d")
		.getImageData(944 + i % 3 * 16, 524 + Math.floor(i / 3) * 16, 1, 1).data[0] < 128 ? "X" : "-").join("") === "-XXXX--X-"`)

	t.Log("step, and step back")
	p.do(chromedp.KeyEvent("  "))
	p.shows("generation", "2")
	p.shows("population", "7")
	p.do(chromedp.KeyEvent("bb"))
	p.shows("population", "5")

	t.Log("draw, paste, reload and undo")
	p.do(chromedp.KeyEvent("d"), chromedp.MouseClickXY(600, 400))
	p.shows("population", "6")
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, 600, 700))
	evaluate[bool](p, `{ const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", "x = 3, y = 1\n3o!");
		document.dispatchEvent(new ClipboardEvent("paste", {clipboardData})) }`)
	p.shows("population", "9")
	if !p.standalone { // only a server keeps the history
		p.do(chromedp.Reload())
		p.shows("population", "9")
	}
	p.do(chromedp.KeyEvent("z"))
	p.shows("population", "6")
	p.do(chromedp.KeyEvent("z"))
	p.shows("population", "5")

	t.Log("save")
	folder := t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	must(t, err)
	p.do(chromedp.Click(chromedp.CSS("[data-action=save]")), chromedp.Click(chromedp.CSS("#save-dialog .primary")))
	var text []byte
	for ; len(text) == 0 && p.ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		text, _ = os.ReadFile(filepath.Join(folder, "pattern.rle"))
	}
	if saved, err := pattern.Read(strings.NewReader(string(text))); err != nil || !saved.Board.Equal(rPentomino()) {
		t.Errorf("saved %q: %v", text, err)
	}

	t.Log("a bad file")
	p.open("x = 3, y = 3\nbo$2?o!")
	p.until(`/upload.rle: line 2/.test(document.querySelector("#toast:not([hidden])")?.textContent)`)
	p.shows("population", "5")

	t.Log("markup in a comment")
	const markup = `<b id="injected">bold</b>`
	p.open("#N " + markup + "\n#C " + markup + "\nx = 3, y = 1\n3o!")
	p.shows("comments", markup)
	p.shows("name", markup)
	p.until(`!document.getElementById("injected")`)

	if p.standalone {
		return
	}
	t.Log("a foreign origin, even with the token")
	foreign := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<p>Another site") }))
	defer foreign.Close()
	connects := fmt.Sprintf(`new Promise(done => Object.assign(new WebSocket(%q), {onopen: () => done(true), onerror: () => done(false)}))`,
		"ws"+strings.TrimPrefix(p.url, "http")+"socket?game=other")
	own := evaluate[bool](p, connects)
	p.do(chromedp.Navigate(foreign.URL))
	if other := evaluate[bool](p, connects); !own || other {
		t.Errorf("the page connects: %v; another site connects: %v", own, other)
	}
}

// BenchmarkSoupInTheBrowser counts the frames from the server that the page paints at 1920x1080, at a speed of 60 a second.
func BenchmarkSoupInTheBrowser(b *testing.B) {
	var live []image.Point
	for i, random := 0, rand.New(rand.NewPCG(1, 1)); i < 2048*2048; i++ {
		if random.IntN(2) == 0 {
			live = append(live, image.Pt(i%2048, i/2048))
		}
	}
	soup := gameoflife.NewBoard(live...)
	for name, zoom := range map[string]string{"fitted": "", "filling-the-window": "]]"} {
		b.Run(name, func(b *testing.B) {
			p := openPage(b, serve(b, soup))
			p.do(chromedp.KeyEvent(zoom + "++\r"))
			frames := 0
			for b.Loop() {
				frames += evaluate[int](p, `new Promise(done => { let n = 0;
					document.getElementById("board").addEventListener("frame", () => n++); setTimeout(() => done(n), 2000) })`)
			}
			b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}
