package limit

import (
	"math"
	"sync"
)

// DefaultMemory returns the memory limit that holds when the user sets none:
// half of what the machine, or the process's cgroup, allows.
func DefaultMemory() int64 { return defaultMemory() }

var defaultMemory = sync.OnceValue(func() int64 {
	const assumed = 4 << 30 // where the system does not say
	allowed := systemMemory()
	if allowed == 0 {
		allowed = assumed
	}
	return int64(min(allowed, math.MaxInt) / 2) // a 32-bit process cannot address it all
})
