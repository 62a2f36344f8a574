package yield

import (
	"sync"
	"syscall/js"
	"time"
)

const (
	slice         = 20 * time.Millisecond // about a frame; a pause costs well under a hundredth of it
	countsPerPoll = 512                   // the clock is a call into JavaScript, and costs as much as several steps
)

// There is one thread, so these need no lock.
var (
	began  = time.Now()
	counts int
	turn   chan struct{} // closed at the event loop's next turn; nil if nobody waits for it
)

// port wakes those who wait. A message comes back at once, where a timer is held for 4 ms or, in a hidden tab, more.
var port = sync.OnceValue(func() js.Value {
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(turn)
		turn = nil
		return nil
	}))
	return channel.Get("port2")
})

// Poll pauses if the event loop is due a turn.
func Poll() {
	if time.Since(began) < slice {
		return
	}
	if turn == nil {
		turn = make(chan struct{})
		port().Call("postMessage", nil)
	}
	<-turn
	began = time.Now() // each goroutine that waited has a whole slice, so none starves
}

// Count is Poll for short steps.
func Count() {
	if counts++; counts%countsPerPoll == 0 {
		Poll()
	}
}
