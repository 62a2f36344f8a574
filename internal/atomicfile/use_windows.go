package atomicfile

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// longestUnguarded covers the time between the closing of a live writer's file and its renaming.
const longestUnguarded = patience + time.Second

// lock has nothing to do, as the system knows which files are open.
func lock(*os.File) (unlock func()) { return func() {} }

func useOf(path string, _ bool) use {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return unknown
	}
	const shareNothing = 0
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, shareNothing, nil, windows.OPEN_EXISTING, 0, 0)
	switch {
	case err == nil:
		_ = windows.CloseHandle(handle)
		return unused
	case errors.Is(err, windows.ERROR_SHARING_VIOLATION):
		return inUse
	}
	return unknown
}

// isHeldOpen reports whether an error may only mean that another program has the file open.
func isHeldOpen(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
