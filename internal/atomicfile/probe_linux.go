package atomicfile

import "golang.org/x/sys/unix"

// isMountPoint reports whether a file is mounted over its name. Kernels before 5.8 do not say.
func isMountPoint(path string) bool {
	var stat unix.Statx_t
	return unix.Statx(unix.AT_FDCWD, path, 0, 0, &stat) == nil && stat.Attributes&unix.STATX_ATTR_MOUNT_ROOT != 0
}

// excludeWriters takes a lease, which is refused while any process has the file open for writing.
func excludeWriters(fd int) error {
	_, err := unix.FcntlInt(uintptr(fd), unix.F_SETLEASE, unix.F_RDLCK)
	return err
}
