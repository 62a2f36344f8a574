// Package share is the form that a pattern takes in a link and in a saved page:
// a pattern file, gzipped or not, in base64url without padding.
//
// Such text has only letters, digits, - and _, so nothing in a pattern's name or
// comments can mean anything to an address or to HTML. Links and pages that
// people hold must open for ever: see docs/standalone.md.
package share

import (
	"encoding/base64"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/gameoflife/gameoflife/internal/yield"
)

// ErrTooLong says that a file does not pack into the length allowed.
var ErrTooLong = errors.New("the pattern is too large")

var errDamaged = errors.New("it is damaged, or was cut short")

// Pack returns the file that write writes, in at most so many characters.
func Pack(write func(io.Writer) error, most int) (string, error) {
	text := &boundedText{most: most}
	encoder := base64.NewEncoder(base64.RawURLEncoding, text)
	// Even a small file is gzipped, as the checksum exposes a link that was cut short.
	zipper := gzip.NewWriter(encoder)
	if err := write(zipper); err != nil {
		return "", err
	}
	if err := zipper.Close(); err != nil {
		return "", err
	}
	if err := encoder.Close(); err != nil {
		return "", err
	}
	return text.String(), nil
}

type boundedText struct {
	strings.Builder
	most int
}

func (t *boundedText) Write(p []byte) (int, error) {
	yield.Poll()
	if t.Len()+len(p) > t.most {
		return 0, ErrTooLong
	}
	return t.Builder.Write(p)
}

// Unpack returns the file in packed text, for package pattern to read.
func Unpack(text io.Reader) io.Reader {
	return &unpacker{decoder: base64.NewDecoder(base64.RawURLEncoding, text)}
}

type unpacker struct {
	decoder io.Reader
	begun   bool
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.decoder.Read(p)
	u.begun = u.begun || n > 0
	if errors.As(err, new(base64.CorruptInputError)) || errors.Is(err, io.ErrUnexpectedEOF) || err == io.EOF && !u.begun {
		err = errDamaged
	}
	return n, err
}
