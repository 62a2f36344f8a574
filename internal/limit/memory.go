package limit

// DefaultMemory returns the memory limit that holds when the user sets none.
func DefaultMemory() int64 { return 4 << 30 }
