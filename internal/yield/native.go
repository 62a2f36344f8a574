//go:build !js

// Package yield lets a browser's event loop run during long work.
//
// Go's WebAssembly has one thread and no preemption, and returns to the event
// loop only when every goroutine waits. Until then no message arrives, not even
// one that says to stop. So each loop that can run long calls this package. On
// other systems the calls compile to nothing.
package yield

// Poll pauses if the event loop is due a turn. It reads the clock, so it suits steps of 10 µs or more.
func Poll() {}

// Count is Poll for shorter steps: it looks at the clock only once in many calls.
func Count() {}
