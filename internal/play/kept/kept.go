// Package kept stores the page's games where they outlive it. Package editor decides when.
//
// A kept game is a file: a Summary as one line of JSON, then the editor's export, gzipped.
// A file is never written twice. A newer state gets a new name, and only then is
// the older file deleted. So a kill leaves one or both, and two tabs or servers
// that carry on from the same file each end with their own, without any lock.
package kept

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/gameoflife/gameoflife/internal/limit"
)

const (
	// MostGames is how many are kept. None is dropped to make room, or for its age.
	MostGames = 100
	// MostBytes is the size of the largest file.
	MostBytes = 32 << 20
	// HeadBytes is enough of a file to hold its Summary.
	HeadBytes = 2048

	version   = 1
	extension = ".game"
)

// Store is a place for files. It is safe for concurrent use.
type Store interface {
	// Heads returns the first HeadBytes of each file, by name.
	Heads() (map[string][]byte, error)
	// Read fails with fs.ErrNotExist if there is no such file.
	Read(name string) ([]byte, error)
	// Write stores a new file, whole or not at all.
	Write(name string, data []byte) error
	// Delete succeeds if there is no such file.
	Delete(name string) error
}

// Summary is what a list shows of a game.
type Summary struct {
	Version    int       `json:"version"`
	Time       time.Time `json:"time"`
	Name       string    `json:"name"`
	Population string    `json:"population"` // ready to show
	Generation string    `json:"generation"` // likewise
	Edited     bool      `json:"edited"`     // false for a pattern that is as it was opened
}

// Entry is a file in a Store.
type Entry struct {
	Summary
	File    string `json:"file"`
	Problem string `json:"problem,omitempty"` // why it cannot be opened, if its head shows that
}

// Of reports whether the file was written for a game.
func (e Entry) Of(game string) bool { return strings.HasPrefix(e.File, prefix(game)) }

// prefix is a hash, since the page chooses a game's id.
func prefix(game string) string { return fmt.Sprintf("%.8x-", sha256.Sum256([]byte(game))) }

var (
	errTooLarge = fmt.Errorf("it is too large, at over %s compressed", limit.Size(MostBytes))
	errFull     = fmt.Errorf("%d games are kept, which is the limit; delete one of them", MostGames)
	errDamaged  = errors.New("its file is damaged")
	errNewer    = errors.New("a newer version of life kept it; use that version")
	errGone     = errors.New("it has been changed or deleted in another tab")
)

// List returns the kept games, newest first.
func List(s Store) ([]Entry, error) {
	heads, err := s.Heads()
	entries := []Entry{}
	for name, head := range heads {
		summary, _, err := split(head)
		entry := Entry{Summary: summary, File: name}
		if err != nil {
			entry.Problem = err.Error()
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.File, b.File)) })
	return entries, err
}

// Encode makes a file of what export writes. It stops as soon as that is too large.
func Encode(summary Summary, export func(io.Writer) error) ([]byte, error) {
	const mostNameRunes = 120 // JSON may take six bytes for each
	summary.Version, summary.Time, summary.Name = version, time.Now().UTC(), fmt.Sprintf("%.*s", mostNameRunes, summary.Name)
	var file cappedBuffer
	if err := json.NewEncoder(&file).Encode(summary); err != nil {
		return nil, err
	}
	packer, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed) // fails only for an unknown level
	if err := export(packer); err != nil {
		return nil, err
	}
	err := packer.Close()
	return file.data, err
}

type cappedBuffer struct{ data []byte }

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if len(b.data)+len(p) > MostBytes {
		return 0, errTooLarge
	}
	b.data = append(b.data, p...)
	return len(p), nil
}

// Put stores a game's file in the place of an older one, which may be "", and returns its name.
func Put(s Store, game string, file []byte, older string) (string, error) {
	if older == "" {
		if heads, err := s.Heads(); err != nil {
			return "", err
		} else if len(heads) >= MostGames {
			return "", errFull
		}
	}
	name := fmt.Sprintf("%s%012x%s", prefix(game), rand.Uint64()>>16, extension)
	if err := s.Write(name, file); err != nil {
		return "", err
	}
	if older != "" {
		_ = s.Delete(older) // at worst the list shows both
	}
	return name, nil
}

// Get returns a file's summary and export. The whole file has been checked by then.
func Get(s Store, name string) (Summary, io.Reader, error) {
	file, err := s.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = errGone
	}
	if err != nil {
		return Summary{}, nil, err
	}
	return decode(file)
}

func decode(file []byte) (Summary, io.Reader, error) {
	summary, packed, err := split(file)
	if err != nil {
		return summary, nil, err
	}
	export, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		_, err = io.Copy(io.Discard, export) // the checksum comes last
	}
	if err != nil {
		return summary, nil, errDamaged
	}
	return summary, export, export.Reset(bytes.NewReader(packed))
}

func split(file []byte) (summary Summary, packed []byte, err error) {
	line, packed, _ := bytes.Cut(file, []byte("\n"))
	err = json.Unmarshal(line, &summary)
	switch {
	case summary.Version > version:
		return summary, nil, errNewer
	case err != nil || summary.Version < 1:
		return Summary{}, nil, errDamaged
	}
	return summary, packed, nil
}
