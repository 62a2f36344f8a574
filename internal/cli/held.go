package cli

import (
	"bytes"
	"context"
	"io"
)

// heldAnswer is all that a console was given about a pattern whose turn had not come.
type heldAnswer struct {
	stdout, results bytes.Buffer
	notices         []string
	room            int64
}

// into returns a writer to one of the buffers, which fails once the answer is too large to hold.
func (h *heldAnswer) into(buffer *bytes.Buffer) io.Writer {
	return writerFunc(func(p []byte) (int, error) {
		if h.room -= int64(len(p)); h.room < 0 {
			return 0, errAlone
		}
		return buffer.Write(p)
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// holding returns a console that keeps all that it is given.
func (c *console) holding(h *heldAnswer) *console {
	holder := &console{quiet: c.quiet, held: h}
	if c.results != nil {
		holder.results = &stream{to: h.into(&h.results)}
	}
	return holder
}

// release passes on what was held.
func (c *console) release(ctx context.Context, h *heldAnswer) error {
	if c.results != nil {
		if _, err := h.results.WriteTo(c.results); err != nil {
			return err
		}
	}
	if h.stdout.Len() == 0 {
		return nil
	}
	return c.printText(ctx, h.stdout.String())
}

// separate puts an empty line after an earlier answer, except between lines of JSON.
func (c *console) separate(ctx context.Context, earlier, json bool) (err error) {
	switch {
	case !earlier:
	case c.results != nil:
		_, err = io.WriteString(c.results, "\n")
	case !json:
		err = c.printText(ctx, "\n")
	}
	return err
}
