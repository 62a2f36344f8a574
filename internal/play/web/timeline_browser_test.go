package web

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestRulesAndTheTimelineInThePage(t *testing.T) {
	onBothPages(t, rPentomino(), func(_ *testing.T, p browserTab) {
		choose := func(chip string) {
			p.do(chromedp.KeyEvent("u"))
			p.until(`document.getElementById("rule-dialog").open`)
			evaluate[bool](p, `[...document.querySelectorAll("#rule-dialog button")].find(b => b.textContent === "`+chip+`").click(), true`)
			p.until(`!document.getElementById("rule-dialog").open`)
		}
		p.open("x = 2, y = 1, rule = /2/3:T30,20\n2A!")
		p.shows("population", "2")
		p.do(chromedp.KeyEvent(" "))
		p.shows("population", "6")
		choose("Life")
		p.shows("rule", "B3/S23:T30,20")
		p.says("toast", "were cleared")
		p.says("toast", "keeps its grid")
		choose("No edges")
		p.shows("rule", "B3/S23")
		p.do(chromedp.KeyEvent(" "))
		p.shows("generation", "2")
		p.do(chromedp.KeyEvent("r"))
		p.shows("generation", "1")
		p.shows("population", "4")
		p.control("z")
		p.control("z")
		p.shows("population", "6")
	})
}
