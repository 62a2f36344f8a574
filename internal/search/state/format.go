package state

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/search/soup"
)

// version is the newest format. It has the keys of version 1, and may have a symmetry or the codes of a hexagonal grid.
const version = 2

// envelope is the stored format, which docs/search.md describes.
type envelope struct {
	Version int             `json:"version"`
	SHA256  string          `json:"sha256"` // of Search, without white space
	Search  json.RawMessage `json:"search"`
}

// Job says whose census a folder holds.
type Job struct {
	Root     string          `json:"root"`
	Rule     string          `json:"rule"` // canonical
	Symmetry random.Symmetry `json:"symmetry,omitzero"`
}

// version returns the oldest format that can hold the job. So the first release
// still shares the searches that it can go on with, and refuses those it would spoil.
func (j Job) version() int {
	if j.Symmetry != random.C1 || soup.HasNewCodes(j.Rule) {
		return 2
	}
	return 1
}

// saved is a search so far.
type saved struct {
	Job
	soup.Tally
}

func checksum(text []byte) string { return fmt.Sprintf("%x", sha256.Sum256(text)) }

func encode(s saved) ([]byte, error) {
	search, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(envelope{s.version(), checksum(search), search})
	return append(text, '\n'), err
}

// decode returns a search, and the version of its file.
func decode(text []byte) (saved, int, error) {
	damaged := func(cause error) (saved, int, error) {
		return saved{}, 0, fmt.Errorf("it is damaged (%w); restore a copy, or start again in another folder", cause)
	}
	var file envelope
	err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &file)
	switch {
	case file.Version > version: // first, as its other keys may have other types
		return saved{}, 0, fmt.Errorf("its format is version %d, and this life reads up to version %d; use a newer life", file.Version, version)
	case err != nil:
		return damaged(err)
	case file.Version < 1:
		return damaged(errors.New("it has no version"))
	}
	var search bytes.Buffer
	if json.Compact(&search, file.Search) != nil || checksum(search.Bytes()) != file.SHA256 {
		return damaged(errors.New("its checksum does not match"))
	}
	var s saved
	if err := json.Unmarshal(file.Search, &s); err != nil {
		return damaged(err)
	}
	if err := s.Check(0, s.Soups); err != nil {
		return damaged(err)
	}
	return s, file.Version, nil
}
