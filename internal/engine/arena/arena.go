// Package arena provides the large, pointer-free arrays of the engines.
//
// On Linux a large array lies outside Go's heap. There it grows without being
// copied, uses huge pages, which spares most page faults and TLB misses, and
// is given back the moment that it is freed.
package arena

import (
	"runtime"
	"unsafe"
)

// Array is a slice that can grow. T must hold no pointers. The zero value is
// empty. An Array that is dropped is freed, so whoever uses Items must keep
// the Array reachable meanwhile. It must not be copied.
type Array[T any] struct {
	Items   []T
	mapping *mapping
}

// mapFrom is the size at which an array leaves the heap. It then takes whole huge pages,
// of which this is a quarter: a small page that is read before it is written stops every thread.
const mapFrom = 512 << 10

// Resize sets the length of Items, which may move it. New items are zero,
// provided that any cut off earlier were.
func (a *Array[T]) Resize(n int) {
	if n == len(a.Items) {
		return
	}
	size := int(unsafe.Sizeof(a.Items[0]))
	if a.mapping != nil && a.mapping.resize(n*size) {
		a.Items = unsafe.Slice((*T)(a.mapping.start()), n)
		return
	}
	var items []T
	var m *mapping
	if n*size >= mapFrom {
		m = newMapping(n * size)
	}
	if m != nil {
		items = unsafe.Slice((*T)(m.start()), n)
	} else {
		items = make([]T, n)
	}
	copy(items, a.Items)
	a.Free()
	a.Items, a.mapping = items, m
	runtime.KeepAlive(a)
}

// Free empties the array.
func (a *Array[T]) Free() {
	if a.mapping != nil {
		a.mapping.free()
	}
	*a = Array[T]{}
}

// Bytes returns the size of the array.
func (a *Array[T]) Bytes() int64 { return int64(len(a.Items)) * int64(unsafe.Sizeof(a.Items[0])) }
