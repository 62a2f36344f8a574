//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// keepOwner leaves ownership to the folder's own rules.
func keepOwner(*os.File, fs.FileInfo) {}

func isReserved(_, _ fs.FileInfo, _ int) bool { return false }
