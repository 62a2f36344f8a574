package tiles

// The index finds a tile by its place. It is a hash table with linear probing,
// and holds only ids, as each tile knows its own place. Making a tile takes
// up to ten lookups on one thread, for which Go's map is several times too slow.

// home keeps four tiles of a row in one cache line.
func (b *board) home(at place) int {
	hash := (uint64(at.x>>2)*0x9E3779B97F4A7C15 ^ uint64(at.y)) * 0xD6E8FEB86659FD93
	hash = (hash ^ hash>>32) * 0xD6E8FEB86659FD93
	return int(hash>>32+uint64(at.x&3)*2) & (len(b.index) - 1)
}

// slot returns where the tile at a place is in the index, or would go.
func (b *board) slot(at place) int {
	i := b.home(at)
	for b.index[i] != void && b.tiles.Items[b.index[i]].place != at {
		i = (i + 1) & (len(b.index) - 1)
	}
	return i
}

// find returns the tile at a place, or the void.
func (b *board) find(at place) id { return b.index[b.slot(at)] }

// findAround returns the tiles around a place. One that is beside it has links to four more, which spare their lookups.
func (b *board) findAround(at place) (around [9]id) {
	known := 1 << itself
	for _, direction := range [...]int{3, 1, 5, 7, 0, 2, 6, 8} {
		if known>>direction&1 == 0 {
			around[direction] = b.find(at.towards(direction))
		}
		if direction%2 == 0 || around[direction] == void {
			continue
		}
		links, along := &b.tiles.Items[around[direction]].around, 1
		if direction/3 == 1 {
			along = 3
		}
		for _, step := range [...]int{-along, along} {
			around[direction+step], around[itself+step] = links[itself+step], links[8-direction+step]
			known |= 1<<(direction+step) | 1<<(itself+step)
		}
	}
	return around
}

// growIndex keeps the index at most a quarter full.
func (b *board) growIndex(tiles int) {
	old, size := b.index, max(len(b.index), 1)
	for size < 4*tiles {
		size *= 2
	}
	if size == len(old) {
		return
	}
	b.index = make([]id, size)
	for _, t := range old {
		if t != void {
			b.index[b.slot(b.tiles.Items[t].place)] = t
		}
	}
}

// unindex removes a tile, and moves back those that had to pass over it.
func (b *board) unindex(at place) {
	mask, gap := len(b.index)-1, b.slot(at)
	for i := (gap + 1) & mask; b.index[i] != void; i = (i + 1) & mask {
		if (i-b.home(b.tiles.Items[b.index[i]].place))&mask >= (i-gap)&mask {
			b.index[gap], gap = b.index[i], i
		}
	}
	b.index[gap] = void
}
