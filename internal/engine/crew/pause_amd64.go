//go:build !purego

package crew

// pause leaves the core to its other hardware thread for some tens of nanoseconds.
func pause()
