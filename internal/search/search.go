// Package search runs a census of many soups, and keeps it safe.
//
// The soups are cut into batches, which may finish in any order. A Ledger holds
// each back until all before it are in, and then folds it into the total. So the
// total is always the census of soups 0 to n-1, whoever ran them, and n is all
// that a search needs to resume. No more than Window batches are out at once,
// which bounds what is held back.
//
// Run shares batches among threads, and package cluster among machines.
package search

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife/internal/search/soup"
	"github.com/gameoflife/gameoflife/object"
)

const (
	// Endless is the most soups that a search takes. None gets that far.
	Endless = 1_000_000_000_000_000_000
	// Window is the most batches that are handed out and not yet folded.
	Window = 4096
)

// Job says which soups are meant.
type Job struct {
	Root string `json:"root"`
	Rule string `json:"rule"` // canonical
}

// ID returns the id of the soup with the given number.
func (j Job) ID(number int64) string { return j.Root + strconv.FormatInt(number, 10) }

// Batch is the soups from First up to, but without, End.
type Batch struct {
	First int64 `json:"first"`
	End   int64 `json:"end"`
}

// Soups returns the number of soups in the batch.
func (b Batch) Soups() int64 { return b.End - b.First }

func (b Batch) String() string { return fmt.Sprintf("soups %d to %d", b.First, b.End-1) }

// Check refuses a batch that is empty or out of range.
func (b Batch) Check() error {
	if b.First < 0 || b.End <= b.First || b.End > Endless {
		return errors.New("its range of soups is impossible")
	}
	return nil
}

// CheckTally refuses a tally, from a file or the network, that cannot be the census of the batch.
func CheckTally(t soup.Tally, b Batch) error {
	// Far more of one object than any soup leaves. It keeps the sums from overflowing.
	const mostInASoup = 1 << 20
	if t.Soups < 0 || t.Soups > Endless || t.Soups != b.Soups() {
		return fmt.Errorf("it counts %d soups", t.Soups)
	}
	for code, f := range t.Objects {
		if !strings.Contains(code, "_") || strings.Trim(code, "_0123456789abcdefghijklmnopqrstuvwxyz") != "" {
			return fmt.Errorf("%.40q is no apgcode", code)
		}
		if !possible(f, b, soup.SamplesKept) || f.Count/mostInASoup > t.Soups {
			return fmt.Errorf("its entry for %.40s is impossible", code)
		}
	}
	left := t.Soups
	for kind, f := range t.Unsettled {
		if kind != string(object.Grows) && kind != string(object.Unknown) {
			return fmt.Errorf("%.40q is no kind of unsettled soup", kind)
		}
		if !possible(f, b, soup.UnsettledKept) || f.Count > left || int64(len(f.Soups)) != min(f.Count, soup.UnsettledKept) {
			return fmt.Errorf("its entry for %q is impossible", kind)
		}
		left -= f.Count
	}
	return nil
}

// possible reports whether f has a fitting number of samples, in order and within the batch.
func possible(f *soup.Finds, b Batch, kept int64) bool {
	if f == nil || len(f.Soups) == 0 || int64(len(f.Soups)) > min(f.Count, kept) {
		return false
	}
	last := b.First - 1
	for _, number := range f.Soups {
		if number <= last {
			return false
		}
		last = number
	}
	return last < b.End
}
