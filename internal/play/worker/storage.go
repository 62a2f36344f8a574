//go:build js

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall/js"

	"github.com/gameoflife/gameoflife/internal/play/kept"
)

// storage is a kept.Store in the browser's IndexedDB. Heads are stored apart, so that a list reads no whole file.
type storage struct{}

const database, heads, files = "gameoflife", "heads", "files"

func (storage) Heads() (map[string][]byte, error) {
	var names, values js.Value
	if err := transact("readonly", func(heads, _ js.Value) { names, values = heads.Call("getAllKeys"), heads.Call("getAll") }); err != nil {
		return nil, err
	}
	found := map[string][]byte{}
	names, values = names.Get("result"), values.Get("result")
	for i := range names.Length() {
		found[names.Index(i).String()] = bytesOf(values.Index(i))
	}
	return found, nil
}

func (storage) Read(name string) ([]byte, error) {
	var file js.Value
	if err := transact("readonly", func(_, files js.Value) { file = files.Call("get", name) }); err != nil {
		return nil, err
	}
	if file = file.Get("result"); file.IsUndefined() {
		return nil, fs.ErrNotExist
	}
	return bytesOf(file), nil
}

func (storage) Write(name string, data []byte) error {
	return transact("readwrite", func(heads, files js.Value) {
		heads.Call("put", toJS(data[:min(len(data), kept.HeadBytes)]), name)
		files.Call("put", toJS(data), name)
	})
}

func (storage) Delete(name string) error {
	return transact("readwrite", func(heads, files js.Value) {
		heads.Call("delete", name)
		files.Call("delete", name)
	})
}

// bytesOf takes a value that is not bytes for an empty file, which counts as damaged.
func bytesOf(value js.Value) []byte {
	if !value.InstanceOf(js.Global().Get("Uint8Array")) {
		return nil
	}
	bytes := make([]byte, value.Length())
	js.CopyBytesToGo(bytes, value)
	return bytes
}

// transact makes requests in one transaction, and waits for its end.
// It opens the database each time, as the browser may close or clear it at any moment.
func transact(mode string, request func(heads, files js.Value)) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = errors.New("the browser does not let this page use its storage")
		}
	}()
	opening := js.Global().Get("indexedDB").Call("open", database, 1)
	create := js.FuncOf(func(js.Value, []js.Value) any {
		opening.Get("result").Call("createObjectStore", heads)
		opening.Get("result").Call("createObjectStore", files)
		return nil
	})
	defer create.Release()
	opening.Set("onupgradeneeded", create)
	if err := await(opening, "onsuccess", "onerror"); err != nil {
		return err
	}
	db := opening.Get("result")
	defer db.Call("close")
	transaction := db.Call("transaction", []any{heads, files}, mode)
	request(transaction.Call("objectStore", heads), transaction.Call("objectStore", files))
	transaction.Call("commit") // at once, as the tab may be closing
	return await(transaction, "oncomplete", "onabort")
}

// await waits for either of two events, and returns the target's error.
func await(target js.Value, success, failure string) error {
	ended := make(chan struct{}, 1)
	end := js.FuncOf(func(js.Value, []js.Value) any {
		ended <- struct{}{}
		return nil
	})
	defer end.Release()
	target.Set(success, end)
	target.Set(failure, end)
	<-ended
	switch cause := target.Get("error"); {
	case !cause.Truthy():
		return nil
	case cause.Get("name").String() == "QuotaExceededError":
		return errors.New("the browser's storage is full")
	default:
		return fmt.Errorf("the browser's storage failed (%s)", cause.Get("message").String())
	}
}
