// Package playtest is a plain model of the editor's timeline, for tests to compare it with.
// It keeps every edit as a whole board, copies the list for each Undo step, and caches nothing.
package playtest

import (
	"context"
	"image"
	"slices"

	"github.com/gameoflife/gameoflife"
)

// Made is a board that the user made, or the seed.
type Made struct {
	Generation int64
	Board      gameoflife.Board
	Rules      gameoflife.Rules
}

// Place is a timeline, a generation on it, and what is selected.
type Place struct {
	Edits      []Made
	Generation int64
	Selection  image.Rectangle
}

// Model is a game and its Undo steps.
type Model struct {
	Place
	Undos, Redos []Place
}

// New returns a model that is at its seed.
func New(seed Made) *Model {
	return &Model{Place: Place{Edits: []Made{seed}, Generation: seed.Generation}}
}

// before returns the edits earlier than a generation.
func (m *Model) before(generation int64) []Made {
	return slices.DeleteFunc(slices.Clone(m.Edits), func(e Made) bool { return e.Generation >= generation })
}

// At computes a generation from the last edit at or before it. The rules must not have B0.
func (m *Model) At(generation int64) Made {
	edits := m.before(generation + 1)
	from := edits[len(edits)-1]
	game, err := gameoflife.NewGame(from.Board, &gameoflife.Options{Rules: from.Rules, Engine: gameoflife.Sweep})
	if err == nil {
		err = game.Advance(context.Background(), generation-from.Generation)
	}
	if err != nil {
		panic(err)
	}
	return Made{generation, game.Board(), from.Rules}
}

// Now returns what is on screen.
func (m *Model) Now() Made { return m.At(m.Generation) }

// GoTo moves to a generation, or to the seed if that is later.
func (m *Model) GoTo(generation int64) { m.Generation = max(generation, m.Edits[0].Generation) }

// Reset moves to the latest edit before now.
func (m *Model) Reset() {
	if edits := m.before(m.Generation); len(edits) > 0 {
		m.Generation = edits[len(edits)-1].Generation
	}
}

// Edit changes what is on screen, and reports whether that is a change. With merge it adds no Undo step.
func (m *Model) Edit(merge bool, board gameoflife.Board, rules gameoflife.Rules) bool {
	if now := m.Now(); now.Rules == rules && now.Board.Equal(board) {
		return false
	}
	if !merge {
		m.remember()
	}
	m.Edits = append(m.before(m.Generation), Made{m.Generation, board, rules})
	return true
}

// Load starts afresh.
func (m *Model) Load(seed Made) {
	m.remember()
	m.Place = New(seed).Place
}

// remember adds an Undo step, after those that would redo all that was undone and come back.
func (m *Model) remember() {
	here := m.Place
	if len(m.Redos) > 0 {
		for len(m.Redos) > 0 {
			m.Redo()
		}
		m.Undos = append(m.Undos, m.Place)
	}
	m.Undos, m.Place = append(m.Undos, here), here
}

// Undo returns to the place before the last edit or load.
func (m *Model) Undo() { m.swap(&m.Undos, &m.Redos) }

// Redo takes back an Undo.
func (m *Model) Redo() { m.swap(&m.Redos, &m.Undos) }

func (m *Model) swap(from, to *[]Place) {
	if last := len(*from) - 1; last >= 0 {
		*to, m.Place, *from = append(*to, m.Place), (*from)[last], (*from)[:last]
	}
}
