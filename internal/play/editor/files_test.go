package editor

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/pattern"
)

func TestWhatIsOpenedCanBeSavedAndKept(t *testing.T) {
	const memory = 2 << 20
	opened := 0
	for side := int64(200); ; side += side / 10 {
		soup, err := random.Tree(side, side, 0.5, 1, 1<<30)
		must(t, err)
		var file strings.Builder
		must(t, pattern.Writer{}.Write(&file, pattern.Pattern{Board: gameoflife.Board(soup)}, pattern.RLE))
		u := newUser(t, "Life", memory)
		t.Cleanup(u.Close)
		if _, err = u.ask("open", file.String(), nil); errors.Is(err, gameoflife.ErrMemoryLimit) && opened > 0 {
			u.sees(0, 0, "B3/S23")
			return
		}
		must(t, err)
		opened++
		for _, format := range []string{"rle", "macrocell"} {
			_, err := u.ask("save", "", map[string]string{"format": format})
			must(t, err)
		}
		var record bytes.Buffer
		must(t, u.Export(&record))
		must(t, u.Import(t.Context(), &record))
	}
}

// stopper ends a context when it is read.
type stopper context.CancelFunc

func (stop stopper) Read([]byte) (int, error) { stop(); return 0, io.EOF }

func TestImportCanBeStopped(t *testing.T) {
	u := newUser(t, "Life", 0)
	defer u.Close()
	var record bytes.Buffer
	must(t, u.Export(&record))
	u.paste(gliderRLE, 0, 0)
	ctx, stop := context.WithCancel(t.Context())
	err := u.Import(ctx, io.MultiReader(io.LimitReader(&record, 5), stopper(stop), io.LimitReader(&record, 5), &record))
	if !errors.Is(err, context.Canceled) || record.Len() == 0 {
		t.Errorf("it ended with %v, and %d bytes unread", err, record.Len())
	}
	u.sees(0, 5, "B3/S23")
}
