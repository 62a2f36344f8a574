package terminal

import (
	"unicode/utf8"

	"github.com/gdamore/tcell/v3"
)

// validTty is a terminal whose input lacks every byte that is not UTF-8.
// tcell 3.6 tries for ever to decode one, such as the é of a Latin-1 keyboard.
type validTty struct {
	tcell.Tty

	partial []byte // the start of a character whose end has yet to come
}

func (v *validTty) Read(data []byte) (int, error) {
	held := copy(data, v.partial)
	n, err := v.Tty.Read(data[held:])
	valid, rest := data[:0], data[:held+max(n, 0)]
	for utf8.FullRune(rest) {
		r, size := utf8.DecodeRune(rest)
		if r != utf8.RuneError {
			valid = append(valid, rest[:size]...)
		}
		rest = rest[size:]
	}
	v.partial = append(v.partial[:0], rest...)
	return len(valid), err
}
