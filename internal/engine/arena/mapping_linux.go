//go:build !race

package arena

import (
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// mapping owns a region, which a cleanup unmaps once the mapping is dropped.
type mapping struct{ *region }

type region struct{ bytes []byte }

const hugePage = 2 << 20

// wholePages rounds up to huge pages, which makes Linux align the region to them.
func wholePages(size int) int { return (size + hugePage - 1) &^ (hugePage - 1) }

// newMapping returns nil if the system refuses.
func newMapping(size int) *mapping {
	collectDropped()
	bytes, err := unix.Mmap(-1, 0, wholePages(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil
	}
	_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // small pages work too
	m := &mapping{&region{}}
	m.set(bytes)
	runtime.AddCleanup(m, (*region).free, m.region)
	return m
}

func (r *region) start() unsafe.Pointer { return unsafe.Pointer(&r.bytes[0]) }

func (r *region) resize(size int) bool {
	if wholePages(size) == len(r.bytes) {
		return true
	}
	bytes, err := unix.Mremap(r.bytes, wholePages(size), unix.MREMAP_MAYMOVE)
	if err == nil {
		r.set(bytes)
	}
	return err == nil
}

func (r *region) free() {
	if r.bytes != nil {
		_ = unix.Munmap(r.bytes) // fails only for what was never mapped
		r.set(nil)
	}
}

// mapped counts the bytes of all regions: now, and the least since the last collection.
var mapped struct {
	sync.Mutex
	now, least int
}

func (r *region) set(bytes []byte) {
	mapped.Lock()
	defer mapped.Unlock()
	mapped.now += len(bytes) - len(r.bytes)
	mapped.least = min(mapped.least, mapped.now)
	r.bytes = bytes
}

// collectDropped runs the garbage collector whenever the regions have doubled.
// It does not see their size, and would let those of dropped games pile up.
func collectDropped() {
	mapped.Lock()
	due := mapped.now > 2*mapped.least+256<<20
	if due {
		mapped.least = mapped.now
	}
	mapped.Unlock()
	if due {
		go runtime.GC()
	}
}
