package terminal

import (
	"image"
	"math/big"
	"strings"

	"github.com/gdamore/tcell/v3"

	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/play/playback"
)

func helpPanel() *panel {
	return &panel{title: "Keys", rows: []row{
		{"Enter", "run or pause"},
		{"Space", "step"},
		{"b", "step back"},
		{"+ -", "faster, slower"},
		{"g", "go to a generation"},
		{"r", "reset"},
		{},
		{"] [", "zoom in, out (or wheel)"},
		{"arrows", "pan (or drag)"},
		{"f", "fit the pattern"},
		{"t", "follow the pattern"},
		{"d", "braille dots or blocks"},
		{},
		{"i", "identify, and count objects"},
		{"h ?", "help"},
		{"Esc", "close, or stop seeking"},
		{"q", "quit"},
	}}
}

func (v *viewer) handle(event tcell.Event) {
	switch event := event.(type) {
	case *tcell.EventMouse:
		v.mouse(event)
	case *tcell.EventKey:
		v.notice = ""
		if v.prompt != nil {
			v.edit(event)
		} else if v.panel == nil || !v.panelKey(event) {
			v.key(event)
		}
	}
}

func (v *viewer) key(event *tcell.EventKey) {
	// A character is twice as tall as wide, so these are like distances.
	down := max(v.field.Y/8, 1)
	if event.Modifiers()&tcell.ModShift != 0 {
		down *= 4
	}
	switch event.Key() {
	case tcell.KeyEnter:
		v.session.Toggle()
	case tcell.KeyEscape:
		v.session.Run(v.session.State().Running) // ends a search, and clears an error
	case tcell.KeyLeft:
		v.pan(-2*down, 0)
	case tcell.KeyRight:
		v.pan(2*down, 0)
	case tcell.KeyUp:
		v.pan(0, -down)
	case tcell.KeyDown:
		v.pan(0, down)
	case tcell.KeyRune:
		v.letter(strings.ToLower(event.Str()))
	}
}

func (v *viewer) letter(key string) {
	middleX, middleY := float64(v.field.X)/2, float64(v.field.Y)/2
	faster := func(by playback.Speed) { v.session.SetSpeed(v.session.State().Speed + by) }
	switch key {
	case " ":
		v.session.Step()
	case "b":
		v.session.Back()
	case "+", "=":
		faster(1)
	case "-", "_":
		faster(-1)
	case "g":
		v.prompt = &prompt{}
	case "r":
		v.session.Reset()
	case "]":
		v.zoom(1, middleX, middleY)
	case "[":
		v.zoom(-1, middleX, middleY)
	case "f":
		v.fit()
	case "t":
		v.view.ToggleFollow()
	case "d":
		v.switchDots()
	case "i":
		v.identify()
	case "h", "?":
		v.toggle(helpPanel())
	case "q":
		v.quit = true
	}
}

func (v *viewer) mouse(event *tcell.EventMouse) {
	at := image.Pt(event.Position())
	x, y := float64(at.X)+0.5, float64(at.Y)+0.5
	switch buttons := event.Buttons(); {
	case buttons&tcell.WheelUp != 0:
		v.zoom(1, x, y)
	case buttons&tcell.WheelDown != 0:
		v.zoom(-1, x, y)
	case buttons&(tcell.ButtonPrimary|tcell.ButtonMiddle) != 0:
		if v.held != nil && *v.held != at {
			v.pan(v.held.X-at.X, v.held.Y-at.Y)
		}
		v.held = &at
	default:
		v.held = nil
	}
}

// prompt is the question "go to which generation?".
type prompt struct {
	typed []rune
	fault string // why the last Enter was refused
}

func (v *viewer) edit(event *tcell.EventKey) {
	const mostTyped = 2000 // room for the largest count, in full
	p := v.prompt
	p.fault = ""
	switch event.Key() {
	case tcell.KeyEscape:
		v.prompt = nil
	case tcell.KeyBackspace:
		p.typed = p.typed[:max(len(p.typed)-1, 0)]
	case tcell.KeyCtrlU:
		p.typed = nil
	case tcell.KeyRune:
		if len(p.typed) < mostTyped {
			p.typed = append(p.typed, []rune(event.Str())...)
		}
	case tcell.KeyEnter:
		if text := strings.TrimSpace(string(p.typed)); text != "" {
			goal, err := parseGoal(text, v.session.State().Generation)
			if err != nil {
				p.fault = err.Error()
				return
			}
			v.session.GoTo(goal)
		}
		v.prompt = nil
	}
}

// parseGoal reads a generation or, after a sign, a distance from now.
func parseGoal(text string, now *big.Int) (*big.Int, error) {
	if text[0] != '+' && text[0] != '-' {
		return amount.ParseCount(text)
	}
	distance, err := amount.ParseCount(strings.TrimSpace(text[1:]))
	if err != nil {
		return nil, err
	}
	if text[0] == '-' {
		return distance.Sub(now, distance), nil
	}
	return distance.Add(now, distance), nil
}
