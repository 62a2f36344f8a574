package seed

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/pattern"
)

// input is an open file that is not an empty pipe.
type input struct {
	io.Reader

	info  fs.FileInfo
	close func()

	path, member string // the member is "" unless the word names one in a bundle
	bundled      bool
}

// cutMember parts a word such as loops.zip/demo.rle into a file and what follows it.
func cutMember(word string) (file, member string) {
	if _, err := os.Lstat(word); err == nil {
		return word, ""
	}
	for end := range len(word) {
		if end > 0 && os.IsPathSeparator(word[end]) {
			if info, err := os.Stat(word[:end]); err == nil && info.Mode().IsRegular() {
				return word[:end], filepath.ToSlash(word[end+1:])
			}
		}
	}
	return word, ""
}

func (l Loader) open(word string) (_ *input, err error) {
	file := os.Stdin
	path, member := cutMember(word)
	if word != Stdin {
		if file, err = os.Open(path); errors.Is(err, fs.ErrNotExist) {
			return nil, missing(word)
		}
	}
	in := &input{close: func() { file.Close() }, path: path, member: member}
	if err == nil {
		if err = l.begin(in, file); err != nil {
			in.close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", SourceOf(word), cause(err))
	}
	return in, nil
}

func (l Loader) begin(in *input, file *os.File) (err error) {
	if in.info, err = file.Stat(); err != nil {
		return err
	}
	if in.info.IsDir() {
		return errors.New("it is a folder; name a pattern file in it")
	}
	if l.Reading != nil {
		done := l.Reading(file, in.info)
		in.close = func() {
			done()
			file.Close()
		}
	}
	// An empty pipe means that the program before failed, and its result must not replace a good file.
	var empty bool
	if in.info.Mode().IsRegular() {
		// The reader gets the file itself, and so knows that it never has to wait for more.
		in.Reader, empty = file, file == os.Stdin && in.info.Size() == 0
		var start [4]byte
		n, _ := file.ReadAt(start[:], 0)
		in.bundled = format.IsZip(start[:n])
	} else {
		buffered := bufio.NewReader(file)
		_, err := buffered.Peek(1)
		in.Reader, empty = buffered, errors.Is(err, io.EOF)
	}
	if empty {
		return errors.New("nothing came in; name a pattern file, or pipe one in")
	}
	return nil
}

// cause leaves out what a message that names the file does not need.
func cause(err error) error {
	if errors.As(err, new(*format.MemberError)) {
		return err
	}
	if syntax, ok := errors.AsType[*pattern.SyntaxError](err); ok && syntax.Line > 0 && !errors.Is(err, pattern.ErrAmbiguous) {
		return syntax
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	return err
}
