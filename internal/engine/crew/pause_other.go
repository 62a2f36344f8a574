//go:build purego || !amd64

package crew

import "sync/atomic"

// pause idles for about as long as x86's instruction of that name.
func pause() {
	var nothing atomic.Int32
	for range 32 {
		nothing.Load()
	}
}
