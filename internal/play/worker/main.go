//go:build js

// Worker is the editor of life.html. It is compiled to WebAssembly, and runs in
// the Web Worker that the page's thread.js sets up. worker.js is the other end,
// and describes the messages.
package main

import (
	"context"
	"fmt"
	"runtime/debug"
	"strings"
	"syscall/js"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/play/editor"
	"github.com/gameoflife/gameoflife/internal/play/playback"
	"github.com/gameoflife/gameoflife/internal/play/share"
	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/pattern"
)

const (
	// defaultMemory suits a phone, whose browser may end a tab that takes much over twice this.
	defaultMemory = 256 << 20
	// mostMemory leaves room for garbage in the 4 GiB that WebAssembly can address.
	mostMemory = 1 << 30
	inputLimit = 256 << 20
)

// remedies are for a user who has only the page.
var remedies = report.Remedies{
	Memory: "this page can have up to 1 GiB, as life.html?memory=1GiB (save first), and the life program more",
	Input:  "this page can read no more, but the life program can",
}

func main() {
	err := run(js.Global().Get("settings"))
	post(map[string]any{"failure": remedies.Explain(err)})
}

// run serves the page, and returns only if it cannot.
func run(settings js.Value) error {
	memory, err := memoryLimit(settings.Get("memory").String())
	if err != nil {
		return err
	}
	// WebAssembly never gives memory back, so garbage must not pile up to twice the limit.
	debug.SetMemoryLimit(memory + memory/2)
	e, err := newEditor(settings.Get("seed").String(), memory)
	if err != nil {
		return fmt.Errorf("its pattern cannot be opened: %w", err)
	}
	// The seed is part of the id, so that a page made anew with another pattern shows that pattern.
	game := settings.Get("game").String()
	restored := game != "" && e.KeepIn(storage{}, game+settings.Get("seed").String())
	if settings.Get("autoplay").Bool() && !restored {
		e.Run()
	}
	commands, requests := newPort(), newRequests(e)
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if data := args[0].Get("data"); data.Type() == js.TypeString {
			commands.deliver(data.String())
		} else {
			requests.deliver(data)
		}
		return nil
	}))
	post(map[string]any{"ready": true})
	return e.Serve(context.Background(), commands)
}

func memoryLimit(text string) (int64, error) {
	if text == "" {
		return defaultMemory, nil
	}
	bytes, err := amount.ParseSize(text)
	if err != nil || bytes > mostMemory {
		return 0, fmt.Errorf("the address asks for memory=%.20s; write a size such as 512MiB, up to %s", text, limit.Size(mostMemory))
	}
	return bytes, nil
}

func newEditor(packed string, memory int64) (*editor.Editor, error) {
	seed, err := pattern.Reader{InputLimit: inputLimit, MemoryLimit: memory, RuleParser: gameoflife.RuleParser{Marks: true}}.
		Read(share.Unpack(strings.NewReader(packed)))
	if err != nil {
		return nil, err
	}
	rules, err := seed.Rules()
	if err != nil {
		return nil, err
	}
	pool := playback.NewPool(gameoflife.Options{Rules: rules, Generation: seed.Generation, MemoryLimit: memory})
	e, err := editor.New(pool, seed, inputLimit)
	if err == nil {
		e.Remedies = remedies
	}
	return e, err
}
