//go:build purego || !(amd64 || arm64)

package kernel

func vectorLevels() []*level { return nil }
