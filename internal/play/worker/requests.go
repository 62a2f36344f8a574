//go:build js

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"syscall/js"

	"github.com/gameoflife/gameoflife/internal/play/editor"
	"github.com/gameoflife/gameoflife/internal/play/share"
	"github.com/gameoflife/gameoflife/internal/yield"
)

// chunk is the bytes that cross between Go and JavaScript at a time.
const chunk = 256 << 10

// requests answers what a served page would ask over HTTP.
type requests struct {
	editor  *editor.Editor
	cancels map[int]context.CancelFunc // of those under way
}

func newRequests(e *editor.Editor) *requests { return &requests{e, map[int]context.CancelFunc{}} }

// deliver starts a request or, if the message has only its id, stops it.
func (rs *requests) deliver(message js.Value) {
	id := message.Get("id").Int()
	if message.Get("name").IsUndefined() {
		if cancel := rs.cancels[id]; cancel != nil {
			cancel()
		}
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	rs.cancels[id] = cancel
	go func() {
		defer cancel()
		answer, err := rs.answer(ctx, message)
		if err != nil {
			answer = map[string]any{"error": remedies.Explain(err)}
		}
		answer["id"] = id
		delete(rs.cancels, id)
		post(answer)
	}()
}

func (rs *requests) answer(ctx context.Context, message js.Value) (answer map[string]any, err error) {
	defer func() { // as net/http would, so that one bad request does not end the game
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	r := editor.Request{Name: message.Get("name").String(), Params: stringsOf(message.Get("params"))}
	r.Body = bufio.NewReaderSize(&blobReader{blob: message.Get("body")}, chunk)
	if _, packed := r.Params["packed"]; packed {
		r.Body = share.Unpack(r.Body)
	}
	reply, err := rs.editor.Answer(ctx, r)
	if err != nil {
		return nil, err
	}
	parts := blobWriter{js.Global().Get("Array").New()}
	body := bufio.NewWriterSize(parts, chunk)
	if err := errors.Join(writeReply(body, reply, r.Params), body.Flush()); err != nil {
		return nil, err
	}
	return map[string]any{"type": reply.MediaType, "notice": reply.Notice, "body": js.Global().Get("Blob").New(parts.array)}, nil
}

// writeReply packs the reply if the request says into how many characters. One that is longer comes out empty.
func writeReply(w io.Writer, reply editor.Reply, params map[string]string) error {
	most, err := strconv.Atoi(params["pack"])
	if err != nil {
		return reply.Write(w)
	}
	text, err := share.Pack(reply.Write, most)
	if err != nil && !errors.Is(err, share.ErrTooLong) {
		return err
	}
	_, err = io.WriteString(w, text)
	return err
}

func stringsOf(object js.Value) map[string]string {
	found, keys := map[string]string{}, js.Global().Get("Object").Call("keys", object)
	for i := range keys.Length() {
		key := keys.Index(i).String()
		found[key] = object.Get(key).String()
	}
	return found
}

// blobReader reads a Blob piece by piece, so that a large file is never in memory whole.
type blobReader struct {
	blob   js.Value
	offset int
}

func (r *blobReader) Read(p []byte) (n int, err error) {
	yield.Poll()
	if r.offset >= r.blob.Get("size").Int() {
		return 0, io.EOF
	}
	defer func() {
		if recover() != nil { // JavaScript has thrown
			err = errors.New("the browser cannot read it; it may be a folder, or have changed")
		}
	}()
	piece := js.Global().Get("FileReaderSync").New().Call("readAsArrayBuffer", r.blob.Call("slice", r.offset, r.offset+len(p)))
	n = js.CopyBytesToGo(p, js.Global().Get("Uint8Array").New(piece))
	r.offset += n
	return n, nil
}

// blobWriter gathers the parts of a Blob, outside Go's memory.
type blobWriter struct{ array js.Value }

func (w blobWriter) Write(p []byte) (int, error) {
	yield.Poll()
	w.array.Call("push", toJS(p))
	return len(p), nil
}
