package runs

import "bytes"

// signs are the bytes that may end an RLE body: its end mark, and those of a
// header, a comment, a code tag or macrocell mark, and a fence.
const signs = "!=#[`"

// BeforeSign returns the length of text before the first byte that may end an RLE body.
func BeforeSign(text []byte) int {
	done := skipVectors(text)
	return done + searchSigns(text[done:])
}

// searchSigns looks for each sign in turn, in stretches that grow, so that a near one costs little.
func searchSigns(text []byte) int {
	const shortest, longest = 256, 16 << 10 // the longest stays in the nearest cache
	for start, size := 0, shortest; start < len(text); start, size = start+size, min(2*size, longest) {
		stretch := text[start:min(start+size, len(text))]
		whole := len(stretch)
		for _, sign := range []byte(signs) {
			if i := bytes.IndexByte(stretch, sign); i >= 0 {
				stretch = stretch[:i]
			}
		}
		if len(stretch) < whole {
			return start + len(stretch)
		}
	}
	return len(text)
}
