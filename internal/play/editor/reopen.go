package editor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gameoflife/gameoflife/internal/play/kept"
)

// answerKept lists the kept games, after reopening or deleting one if the request says so.
func (e *Editor) answerKept(ctx context.Context, r Request) (Reply, error) {
	type entry struct {
		kept.Entry
		Current bool `json:"current"`
	}
	k := e.keeper
	if k == nil {
		return Reply{}, errors.New("this page keeps no games")
	}
	k.writing.Lock()
	defer k.writing.Unlock()
	var err error
	switch file := r.Params["file"]; r.Name {
	case "reopen":
		err = k.reopen(ctx, file)
	case "forget":
		if err = k.store.Delete(file); err == nil && k.failure != nil {
			_ = k.write(true) // there may be room now; the status tells
		}
	}
	if err != nil {
		return Reply{}, err
	}
	entries, err := kept.List(k.store)
	list := make([]entry, len(entries))
	for i, found := range entries {
		list[i] = entry{found, found.File == k.written.work.file}
	}
	return jsonReply(list), err
}

// restore brings back the newest file of the keeper's game, if there is one.
func (k *keeper) restore() bool {
	entries, _ := kept.List(k.store) // a store that fails is reported when there is something to lose
	i := slices.IndexFunc(entries, func(e kept.Entry) bool { return e.Of(k.game) })
	if i < 0 {
		return false
	}
	if err := k.load(context.Background(), entries[i].File); err != nil {
		k.editor.Tell(fmt.Sprintf("your game could not be brought back: %s. It is still among the kept games", k.editor.Remedies.Explain(err)))
		return false
	}
	k.editor.Tell("your game is back as it was kept; a new tab starts afresh")
	return true
}

// reopen puts a kept game in this one's place. This one stays in the store, or else within reach of Undo.
func (k *keeper) reopen(ctx context.Context, file string) error {
	if file == k.written.work.file {
		return nil
	}
	_ = k.write(true)
	if err := k.load(ctx, file); err != nil {
		return err
	}
	// Written again under this game's id, it is the one that a reload finds.
	k.editor.mu.Lock()
	k.written.revision = never
	k.editor.mu.Unlock()
	_ = k.write(true) // the status tells of a failure, and the file stays
	return nil
}

// load imports a file, and takes it as the game's own.
func (k *keeper) load(ctx context.Context, file string) error {
	summary, export, err := kept.Get(k.store, file)
	if err != nil {
		return err
	}
	if err := k.editor.Import(ctx, export); err != nil {
		return err
	}
	return k.editor.change(func() error {
		k.observe()
		*k.latest.work = work{file, summary.Edited}
		k.written, k.failure = k.latest, nil
		return nil
	})
}
