package soup

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gameoflife/gameoflife/internal/limit"
)

func TestWhatFitsTheWholeFitsAnyNumberOfPools(t *testing.T) {
	const whole = 120
	for pools := 1; pools <= 4; pools++ {
		memory := NewMemory(whole, pools)
		var lent atomic.Int64
		var running sync.WaitGroup
		for range pools {
			running.Go(func() {
				for _, need := range []int64{1, whole, whole / 2, whole + 1} {
					err := memory.lend(func(bytes int64) error {
						defer lent.Add(-bytes)
						if all := lent.Add(bytes); all > whole {
							t.Errorf("%d pools: %d bytes are lent", pools, all)
						}
						if bytes < need {
							return limit.MemoryError("the soup", bytes)
						}
						return nil
					})
					if errors.Is(err, limit.ErrMemory) != (need > whole) {
						t.Errorf("%d pools, %d bytes: got %v", pools, need, err)
					}
				}
			})
		}
		running.Wait()
	}
}

func TestLargeMachinesLendTheSame(t *testing.T) {
	for _, memory := range []*Memory{NewMemory(soupMemory, 1), NewMemory(soupMemory, 8), NewMemory(64*soupMemory, 2)} {
		var most int64
		_ = memory.lend(func(bytes int64) error {
			most = bytes
			return limit.ErrMemory
		})
		if most != soupMemory {
			t.Errorf("a soup got %d bytes", most)
		}
	}
}
