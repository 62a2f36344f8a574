// Package crash lets a program put things in order before a panic on any of its goroutines ends it.
//
// A panic on an engine's thread cannot become an error, as other threads may
// be waiting for its work. So it stays fatal, but the terminal is restored first.
package crash

import "sync/atomic"

var cleanUp atomic.Pointer[func()]

// Before sets what to do ahead of a crash, until undo is called.
func Before(f func()) (undo func()) {
	cleanUp.Store(&f)
	return func() { cleanUp.Store(nil) }
}

// Watch is deferred by each goroutine whose panic nothing else would recover.
func Watch() {
	if cause := recover(); cause != nil {
		if f := cleanUp.Load(); f != nil {
			(*f)()
		}
		panic(cause)
	}
}
