// Package search runs a census of many soups, and keeps it safe.
//
// The soups are cut into batches, which may finish in any order. A Ledger holds
// each back until all before it are in, and then folds it into the total. So the
// total is always the census of soups 0 to n-1, whoever ran them, and n is all
// that a search needs to resume. No more than Window batches are out at once,
// which bounds what is held back.
//
// Run shares batches among threads, and package cluster among machines.
// Package state keeps the total on disk.
package search

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/search/soup"
)

const (
	// Endless is the most soups that a search takes.
	Endless = soup.MostSoups
	// Window is the most batches that are handed out and not yet folded.
	Window = 4096
)

// Job says which soups are meant.
type Job struct {
	Root     string          `json:"root"`
	Rule     string          `json:"rule"` // canonical
	Symmetry random.Symmetry `json:"symmetry,omitzero"`
}

// String names the job for its user.
func (j Job) String() string {
	text := "root " + j.Root + " in " + j.Rule
	if j.Symmetry != random.C1 {
		text += " with symmetry " + j.Symmetry.String()
	}
	return text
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
