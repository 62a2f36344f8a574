//go:build linux || darwin || freebsd || netbsd || openbsd

package atomicfile

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// longestUnguarded covers the moments when a live writer's file seems unused:
// before it is locked or, if it has no lock, between its closing and its renaming.
const longestUnguarded = 200 * time.Millisecond

// lock marks f as in use until unlock is called or the process ends.
func lock(f *os.File) (unlock func()) {
	held, err := unix.FcntlInt(f.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		held = -1
	}
	_ = unix.Flock(int(f.Fd()), unix.LOCK_EX) // without locks, others find its use unknown
	return func() { _ = unix.Close(held) }
}

func useOf(path string, writerLocks bool) use {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return unknown
	}
	defer func() { _ = unix.Close(fd) }()
	if writerLocks {
		err = unix.Flock(fd, unix.LOCK_SH|unix.LOCK_NB)
	} else {
		err = excludeWriters(fd)
	}
	switch {
	case err == nil:
		return unused
	case errors.Is(err, unix.EWOULDBLOCK):
		return inUse
	}
	return unknown
}

// isHeldOpen is false, as an open file can be renamed here.
func isHeldOpen(error) bool { return false }
