package search

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/gameoflife/gameoflife/internal/search/soup"
)

const (
	stateVersion = 1
	stateName    = "search.json"
	lockName     = "lock"
)

// stateFile is the stored format, which docs/search.md describes.
type stateFile struct {
	Version int             `json:"version"`
	SHA256  string          `json:"sha256"` // of Search, without white space
	Search  json.RawMessage `json:"search"`
}

type state struct {
	Job
	soup.Tally
}

func checksum(text []byte) string { return fmt.Sprintf("%x", sha256.Sum256(text)) }

func encodeState(s state) ([]byte, error) {
	search, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(stateFile{stateVersion, checksum(search), search})
	return append(text, '\n'), err
}

func decodeState(text []byte) (state, error) {
	damaged := func(cause error) (state, error) {
		return state{}, fmt.Errorf("it is damaged (%w); restore a copy, or start again in another folder", cause)
	}
	var file stateFile
	err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &file)
	switch {
	case file.Version > stateVersion: // first, as its other keys may have other types
		return state{}, fmt.Errorf("its format is version %d, and this life reads up to version %d; use a newer life", file.Version, stateVersion)
	case err != nil:
		return damaged(err)
	case file.Version < 1:
		return damaged(errors.New("it has no version"))
	}
	var search bytes.Buffer
	if json.Compact(&search, file.Search) != nil || checksum(search.Bytes()) != file.SHA256 {
		return damaged(errors.New("its checksum does not match"))
	}
	var s state
	if err := json.Unmarshal(file.Search, &s); err != nil {
		return damaged(err)
	}
	if err := CheckTally(s.Tally, Batch{End: s.Soups}); err != nil {
		return damaged(err)
	}
	return s, nil
}

// folder is a state folder that this process has to itself. The system frees the lock of a killed one.
type folder struct {
	dir  string
	lock *flock.Flock
}

func lockFolder(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the state folder: %w", err)
	}
	f := &folder{dir, flock.New(filepath.Join(dir, lockName))}
	locked, err := f.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock the state folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("%s is in use by another search; stop that one, or choose another folder", dir)
	}
	return f, nil
}

func (f *folder) unlock() { _ = f.lock.Unlock() } // at worst, it lasts until the process ends

// load returns the job's saved total. It claims a new folder for the job.
func (f *folder) load(job Job) (soup.Tally, error) {
	path := filepath.Join(f.dir, stateName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return soup.Tally{}, f.save(job, soup.Tally{})
	}
	if err != nil {
		return soup.Tally{}, fmt.Errorf("cannot read the saved search: %w", err)
	}
	s, err := decodeState(text)
	switch {
	case err != nil:
		return soup.Tally{}, fmt.Errorf("%s: %w", path, err)
	case s.Root != job.Root:
		return soup.Tally{}, fmt.Errorf("%s holds a search of root %q, not %q; give that --root, or another folder", f.dir, s.Root, job.Root)
	case s.Rule != job.Rule:
		return soup.Tally{}, fmt.Errorf("%s holds a search in rule %s, not %s; give that --rule, or another folder", f.dir, s.Rule, job.Rule)
	}
	return s.Tally, nil
}

func (f *folder) save(job Job, total soup.Tally) error {
	text, err := encodeState(state{job, total})
	if err == nil {
		err = f.replace(text)
	}
	if err != nil {
		return fmt.Errorf("cannot save the search: %w", err)
	}
	return nil
}

// replace swaps in a new state file. The temporary name is fixed, so that kills leave no pile of them.
func (f *folder) replace(text []byte) error {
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
