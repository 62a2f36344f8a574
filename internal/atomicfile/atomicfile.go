// Package atomicfile writes a file whole or not at all.
//
// The text goes to a temporary file beside the target, which is then renamed over it.
// The target keeps its mode, and symbolic links to it stay links. What cannot be
// replaced, such as a pipe or a device, is written to in place. Each write first
// removes the temporary files that killed processes have left in its folder.
package atomicfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gameoflife/gameoflife/internal/interrupt"
)

// Check returns the error that [Write] would meet in opening or replacing the file, and changes nothing.
func Check(name string) error {
	t, err := locate(name)
	if err != nil || t.inPlace {
		return err
	}
	temp, err := t.createTemp()
	if err != nil {
		return err
	}
	defer temp.unlock()
	trial := t.tempName()
	if err := cmp.Or(temp.Close(), renamePatiently(temp.Name(), trial)); err != nil {
		_ = os.Remove(temp.Name()) // the first error is the one that matters
		return fmt.Errorf("no file can be replaced in the folder %s (%w); choose another", t.folderName(), cmp.Or(errors.Unwrap(err), err))
	}
	return patiently(func() error { return os.Remove(trial) })
}

// IsStream reports whether the name leads to something that is written in place, such as a pipe or a device.
func IsStream(name string) bool {
	t, err := locate(name)
	return err == nil && t.inPlace
}

// Write gives the named file what fill writes. If anything fails or ctx ends, an older file stays whole.
func Write(ctx context.Context, name string, fill func(io.Writer) error) error {
	t, err := locate(name)
	if err != nil {
		return err
	}
	if t.inPlace {
		return interrupt.Do(ctx, func() error { return t.writeInPlace(fill) })
	}
	t.removeLeftovers()
	temp, err := t.createTemp()
	if err != nil {
		return err
	}
	defer temp.unlock()
	err = interrupt.Do(ctx, func() error {
		if err := fill(temp.File); err != nil {
			return err
		}
		return temp.Sync()
	})
	if closing := temp.Close(); err == nil {
		err = closing
	}
	if err == nil {
		err = renamePatiently(temp.Name(), t.path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first error is the one that matters
	}
	return err
}

// target is where a name leads.
type target struct {
	path    string
	old     fs.FileInfo // nil if nothing is there yet
	inPlace bool
	stream  *os.File // set if it is this process's own output, as /dev/stdout is
}

func locate(name string) (target, error) {
	old, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return target{path: followLinks(name)}, nil
	}
	if err != nil {
		return target{}, err
	}
	if old.IsDir() {
		return target{}, errors.New("it is a folder; name a file in it")
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(old, info) {
			return target{inPlace: true, stream: stream}, nil
		}
	}
	// A rename would ignore that the file is read-only. A pipe is not tried, as closing it would end its reader.
	if old.Mode()&fs.ModeNamedPipe == 0 {
		f, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return target{}, err
		}
		_ = f.Close() // nothing was written
	}
	path := followLinks(name)
	// A link such as /dev/fd/3 may lead to a file that has no name to replace.
	if named, err := os.Stat(path); err != nil || !named.Mode().IsRegular() {
		return target{path: name, inPlace: true}, nil //nolint:nilerr // see above
	}
	t := target{path: path, old: old}
	return t, t.checkReplaceable()
}

// checkReplaceable finds what would stop a rename over a file that can be written to.
func (t target) checkReplaceable() error {
	if isMountPoint(t.path) {
		return errors.New("it is mounted by itself, so it cannot be replaced; mount its folder instead, or name another file")
	}
	if folder, err := os.Stat(t.folder() + "."); err == nil && isReserved(t.old, folder, os.Geteuid()) {
		return errors.New("it is another user's, in a folder where only the owner may replace a file; name another file")
	}
	return nil
}

// folder returns the start of the path, with its last separator, if any.
func (t target) folder() string {
	folder, _ := filepath.Split(t.path)
	return folder
}

func (t target) folderName() string { return filepath.Clean(t.folder()) }

// followLinks returns the end of a chain of links, which need not exist.
// It cleans no path, since ".." after a linked folder is for the system to resolve.
func followLinks(path string) string {
	for range 255 {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = folder + next
		}
		path = next
	}
	return path
}

func (t target) writeInPlace(fill func(io.Writer) error) error {
	if t.stream != nil {
		return fill(t.stream)
	}
	f, err := os.OpenFile(t.path, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(f), f.Close())
}
