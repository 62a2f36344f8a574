//go:build purego || !amd64

package runs

var appendVectors usualReader = lookUp

func skipVectors([]byte) int { return 0 }
