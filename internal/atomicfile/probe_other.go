//go:build !linux

package atomicfile

import "errors"

func isMountPoint(string) bool { return false }

func excludeWriters(int) error { return errors.ErrUnsupported } //nolint:unused // Windows has no need of it
