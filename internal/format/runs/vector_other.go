//go:build purego || !amd64

package runs

func decodeVectors([]uint64, []byte) int { return 0 }

func skipVectors([]byte) int { return 0 }
