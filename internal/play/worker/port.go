//go:build js

package main

import (
	"context"
	"syscall/js"
)

// port is an editor.Transport over the worker's messages.
type port struct {
	queue   []string // there is one thread, so it needs no lock
	arrived chan struct{}
}

func newPort() *port { return &port{arrived: make(chan struct{}, 1)} }

// deliver never waits, as the event loop would wait with it.
func (p *port) deliver(command string) {
	p.queue = append(p.queue, command)
	select {
	case p.arrived <- struct{}{}:
	default:
	}
}

func (p *port) Receive() ([]byte, error) {
	for len(p.queue) == 0 {
		<-p.arrived
	}
	command := p.queue[0]
	p.queue = p.queue[1:]
	return []byte(command), nil
}

func (*port) SendText(message []byte) error {
	post(string(message))
	return nil
}

func (*port) SendFrame(_ context.Context, message []byte) error {
	buffer := toJS(message).Get("buffer")
	post(buffer, []any{buffer})
	return nil
}

// post sends a message to the page and, optionally, a list of buffers to hand over uncopied.
func post(args ...any) { js.Global().Call("postMessage", args...) }

func toJS(bytes []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(bytes))
	js.CopyBytesToJS(array, bytes)
	return array
}
