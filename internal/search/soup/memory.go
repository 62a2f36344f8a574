package soup

import (
	"cmp"
	"errors"
	"runtime/debug"
	"sync"

	"github.com/gameoflife/gameoflife/internal/limit"
)

// soupMemory is the most that a soup may have, so that all machines with as much give up on the same
// soups. It holds the largest board that slowEffort leaves in doubt: over a million cells of chaos.
const soupMemory = 1 << 30

// Memory is one limit for the slow soups of several pools. Each pool has an equal share. A soup that
// needs more is run again alone, with all that a soup may have, so the number of pools never decides
// whether it fits.
type Memory struct {
	whole, share int64
	use          sync.RWMutex // read-locked for a share, and locked for the whole
}

// NewMemory divides so many bytes, 0 for the default limit, among so many pools.
func NewMemory(bytes int64, pools int) *Memory {
	bytes = cmp.Or(bytes, limit.DefaultMemory())
	return &Memory{whole: min(bytes, soupMemory), share: min(max(bytes/int64(max(pools, 1)), 1), soupMemory)}
}

// lend calls run with a share, and again with the whole if that was too little.
func (m *Memory) lend(run func(bytes int64) error) error {
	err := func() error {
		m.use.RLock()
		defer m.use.RUnlock()
		return run(m.share)
	}()
	if m.share == m.whole || !errors.Is(err, limit.ErrMemory) {
		return err
	}
	m.use.Lock()
	defer m.use.Unlock()
	// Only a collection frees the arrays of engines that have ended.
	debug.FreeOSMemory()
	defer debug.FreeOSMemory()
	return run(m.whole)
}
