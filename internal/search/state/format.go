package state

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gameoflife/gameoflife/internal/search/soup"
)

const version = 1

// envelope is the stored format, which docs/search.md describes.
type envelope struct {
	Version int             `json:"version"`
	SHA256  string          `json:"sha256"` // of Search, without white space
	Search  json.RawMessage `json:"search"`
}

// saved is a search so far.
type saved struct {
	Root string `json:"root"`
	Rule string `json:"rule"` // canonical
	soup.Tally
}

func checksum(text []byte) string { return fmt.Sprintf("%x", sha256.Sum256(text)) }

func encode(s saved) ([]byte, error) {
	search, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(envelope{version, checksum(search), search})
	return append(text, '\n'), err
}

func decode(text []byte) (saved, error) {
	damaged := func(cause error) (saved, error) {
		return saved{}, fmt.Errorf("it is damaged (%w); restore a copy, or start again in another folder", cause)
	}
	var file envelope
	err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &file)
	switch {
	case file.Version > version: // first, as its other keys may have other types
		return saved{}, fmt.Errorf("its format is version %d, and this life reads up to version %d; use a newer life", file.Version, version)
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
	return s, nil
}
