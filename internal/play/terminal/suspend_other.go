//go:build !unix

package terminal

import "github.com/gdamore/tcell/v3"

// suspend does nothing, as there is no job control.
func suspend(tcell.Screen) error { return nil }
