package pattern

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"

	"github.com/gameoflife/gameoflife/internal/yield"
)

const gzipMark = "\x1f\x8b"

// unpacked returns the content of r, which may be gzip. Once stop has returned, r is no longer in use.
func unpacked(r io.Reader) (content io.Reader, stop func()) {
	r = unpackedOnDemand(r)
	if _, isPacked := r.(*members); !isPacked {
		return r, func() {}
	}
	const ahead = 4
	u := &unpacker{full: make(chan []byte, ahead), free: make(chan []byte, ahead), stopped: make(chan struct{})}
	for range ahead {
		u.free <- nil
	}
	go func() {
		defer close(u.full)
		u.err = u.unpack(r)
	}()
	return u, u.stop
}

// unpackedOnDemand is unpacked for a reader that must not wait for more of r than it needs.
func unpackedOnDemand(r io.Reader) io.Reader {
	packed := &stickyReader{r: r}
	peeker := bufio.NewReaderSize(packed, 16)
	if start, _ := peeker.Peek(len(gzipMark)); string(start) != gzipMark {
		return peeker
	}
	return &members{packed: packed, buffered: bufio.NewReaderSize(peeker, bufferSize)}
}

// members reads the members of a gzip stream. Left to itself, a gzip reader
// would keep the end of one back until the next had begun.
type members struct {
	packed   *stickyReader
	buffered *bufio.Reader
	member   gzip.Reader
	inMember bool
	err      error
}

func (m *members) Read(p []byte) (n int, err error) {
	yield.Poll()
	for n == 0 && m.err == nil && len(p) > 0 {
		if m.inMember {
			if n, err = m.member.Read(p); errors.Is(err, io.EOF) {
				m.inMember, err = false, nil
			}
		} else {
			m.inMember, err = true, m.member.Reset(m.buffered)
			m.member.Multistream(false)
		}
		switch {
		case err == nil:
		case m.packed.err != nil && !errors.Is(m.packed.err, io.EOF):
			// A gzip reader takes a failure at the wrong moment for the end, or hides its cause.
			m.err = m.packed.err
		case errors.Is(err, io.EOF):
			m.err = io.EOF
		case errors.Is(err, io.ErrUnexpectedEOF):
			m.err = fmt.Errorf("the gzip data breaks off: %w", err)
		default:
			m.err = fmt.Errorf("the gzip data is damaged: %w", err)
		}
	}
	return n, m.err
}

// stickyReader repeats its first error for ever.
type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}

// unpacker decompresses a few pieces ahead of its reader, since that takes about as long as parsing.
type unpacker struct {
	full, free chan []byte
	stopped    chan struct{}
	err        error // set before full is closed
	piece      []byte
	next       int
}

// unpack fills pieces until it is stopped, or the members end or fail.
func (u *unpacker) unpack(content io.Reader) (err error) {
	for err == nil {
		select {
		case <-u.stopped:
			return io.EOF
		case piece := <-u.free:
			if piece == nil {
				piece = make([]byte, bufferSize)
			}
			piece = piece[:cap(piece)]
			length := 0
			for length < len(piece) && err == nil {
				var n int
				n, err = content.Read(piece[length:])
				length += n
			}
			u.full <- piece[:length]
		}
	}
	return err
}

func (u *unpacker) Read(p []byte) (int, error) {
	for u.next == len(u.piece) {
		if u.piece != nil {
			u.free <- u.piece
		}
		u.next = 0
		if u.piece = <-u.full; u.piece == nil {
			return 0, u.err
		}
	}
	n := copy(p, u.piece[u.next:])
	u.next += n
	return n, nil
}

func (u *unpacker) stop() {
	close(u.stopped)
	for range u.full { // until the goroutine has ended
	}
}
