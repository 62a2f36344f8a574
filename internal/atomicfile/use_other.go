//go:build !(linux || darwin || freebsd || netbsd || openbsd || windows)

package atomicfile

import "os"

const longestUnguarded = 0

func lock(*os.File) (unlock func()) { return func() {} }

func useOf(string, bool) use { return unknown }

func isHeldOpen(error) bool { return false }
