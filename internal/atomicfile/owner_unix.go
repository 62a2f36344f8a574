//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives f the group and owner of the file that it replaces, as far as the user may.
func keepOwner(f *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(-1, int(stat.Gid))
		_ = f.Chown(int(stat.Uid), -1)
	}
}

// isReserved reports whether a sticky folder, such as /tmp, keeps a user from replacing a file.
func isReserved(file, folder fs.FileInfo, user int) bool {
	owns := func(info fs.FileInfo) bool {
		stat, ok := info.Sys().(*syscall.Stat_t)
		return !ok || int(stat.Uid) == user
	}
	return folder.Mode()&fs.ModeSticky != 0 && user != 0 && !owns(file) && !owns(folder)
}
