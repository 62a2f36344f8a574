// Package state keeps a search in a folder, so that no stop, kill or power cut
// loses a saved soup or counts one twice. It is one file with a checksum, which
// is only ever replaced whole, and a lock.
package state

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/gameoflife/gameoflife/internal/search/soup"
)

const (
	stateName = "search.json"
	lockName  = "lock"
)

// Folder is a state folder that this process has to itself. The system frees the lock of a killed one.
type Folder struct {
	dir  string
	job  Job
	lock *flock.Flock
}

// Lock takes the folder for a job, until Unlock. It makes the folder if need be.
func Lock(dir string, job Job) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the state folder: %w", err)
	}
	f := &Folder{dir, job, flock.New(filepath.Join(dir, lockName))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock the state folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("%s is in use by another search; stop that one, or choose another folder", dir)
	}
	return f, nil
}

// Unlock frees the folder.
func (f *Folder) Unlock() { _ = f.lock.Unlock() } // at worst, it lasts until the process ends

// Load returns the saved total, and how many of its codes it has brought up to date.
// It claims a new folder for the search, and refuses another search's.
func (f *Folder) Load() (total soup.Tally, renamed int, err error) {
	path := filepath.Join(f.dir, stateName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return total, 0, f.Save(total)
	}
	if err != nil {
		return total, 0, fmt.Errorf("cannot read the saved search: %w", err)
	}
	s, written, err := decode(text)
	switch {
	case err != nil:
		return total, 0, fmt.Errorf("%s: %w", path, err)
	case s.Root != f.job.Root:
		return total, 0, fmt.Errorf("%s holds a search of root %q, not %q; give that --root, or another folder", f.dir, s.Root, f.job.Root)
	case s.Rule != f.job.Rule:
		return total, 0, fmt.Errorf("%s holds a search in rule %s, not %s; give that --rule, or another folder", f.dir, s.Rule, f.job.Rule)
	case s.Symmetry != f.job.Symmetry:
		return total, 0, fmt.Errorf("%s holds a search with symmetry %v, not %v; give that --symmetry, or another folder", f.dir, s.Symmetry, f.job.Symmetry)
	case written == 1:
		renamed = s.Upgrade(s.Rule)
	}
	return s.Tally, renamed, nil
}

// Save puts a total on disk.
func (f *Folder) Save(total soup.Tally) error {
	text, err := encode(saved{f.job, total})
	if err == nil {
		err = f.replace(text)
	}
	if err != nil {
		return fmt.Errorf("cannot save the search: %w", err)
	}
	return nil
}

// replace swaps in a new state file. The temporary name is fixed, so that kills leave no pile of them.
func (f *Folder) replace(text []byte) error {
	path := filepath.Join(f.dir, stateName)
	temp, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	_, err = temp.Write(text)
	if err := cmp.Or(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if err := os.Rename(temp.Name(), path); err != nil {
		return err
	}
	// Not every system can sync a folder. Where the rename is lost, the older total is still right.
	if dir, err := os.Open(f.dir); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}
