package pattern

import (
	"io"
	"iter"
	"strings"

	"github.com/gameoflife/gameoflife/internal/rule"
)

// All yields each pattern of a stream, in any mix of formats. A bad pattern
// yields one error, and the rest follow; a failure of r itself is the last thing
// yielded. Blank input yields nothing. The limits apply to each pattern, and
// lines are counted from the start of the stream.
//
// Unless r can seek, as a file can, RLE is yielded as soon as the line with its !
// has arrived, and an apgcode as soon as its own has; comments below the last
// pattern are then lost. Other formats end where the next pattern starts, and so
// does RLE of a rule table, whose definition may follow. Of a zip bundle, All yields every pattern.
// The file docs/formats.md says what parts two patterns.
func (reader Reader) All(r io.Reader) iter.Seq2[Pattern, error] {
	return func(yield func(Pattern, error) bool) {
		switch b, content, err := reader.openBundle(r); {
		case err != nil:
			yield(Pattern{}, err)
		case b != nil:
			b.all(yield)
		default:
			reader.all(content, mayBlock(r), nil, yield)
		}
	}
}

// all is All for what is no bundle, though it may be in one that has tables.
func (reader Reader) all(r io.Reader, hasty bool, bundled rule.Lookup, yield func(Pattern, error) bool) {
	src := reader.newSource(unpackedOnDemand(r))
	src.split.cutsInDoubt, src.split.hasty, src.bundled = true, hasty, bundled
	for {
		p, err := reader.readNext(src)
		split := &src.split
		isPattern := split.kind != none || split.last == none && split.hasText || split.stage != undefined || src.failure() != nil
		if isPattern && !yield(p, err) || src.brokeOff() {
			return
		}
		if !src.nextPattern() {
			if src.brokeOff() { // while a bad pattern was being skipped
				yield(Pattern{}, src.err)
			}
			return
		}
	}
}

// mayBlock reports whether to read r may mean to wait for a writer.
func mayBlock(r io.Reader) bool {
	if seeker, ok := r.(io.Seeker); ok {
		_, err := seeker.Seek(0, io.SeekCurrent)
		return err != nil
	}
	_, inMemory := r.(interface{ Len() int })
	return !inMemory
}

// formatOfLater returns the format of a pattern that is not the first, or "" if
// it must be detected. It goes by the pattern's own first line, since the prose
// above may be the postscript of another, and look like anything.
func (d *decoder) formatOfLater() (Format, error) {
	switch kind := d.src.split.kind; {
	case kind == runLengths:
		return RLE, nil
	case kind == coded:
		return Apgcode, nil
	case !kind.isMarked():
		return "", nil
	}
	for {
		line, ok := d.src.peekLine()
		text, _ := tidy(line)
		if format := announced(text); format != "" || !ok {
			return format, nil
		}
		if d.src.readLine(); text != "" {
			if err := d.addComment(strings.TrimSpace(afterMark(line, ""))); err != nil {
				return "", err
			}
		}
	}
}
