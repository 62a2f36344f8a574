package playback

import (
	"errors"
	"image"
	"math/big"
	"strings"
	"testing"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/lifetest"
)

// record is version 1, which must always open: a block, and a second from generation 5.
const record = `life game 1
{"name":"two blocks","comments":["end"]}
board 0 B3/S23
[M2]
**$**$
4 0 0 0 1
end
patch 5 B36/S23
[M2]
....**$....**$
4 0 0 0 1
end
[M2]
....**$....**$
4 0 0 0 1
end
now 9 B36/S23
[M2]
**..**$**..**$
4 0 0 0 1
end
`

func TestARecordOpensWhole(t *testing.T) {
	for _, text := range []string{record, "\ufeff" + strings.ReplaceAll(record, "\n", " \r\n\r\n"), strings.TrimSpace(record)} {
		s := open(t, glider, gameoflife.Options{})
		defer s.Close()
		must(t, importText(s, text))
		for _, want := range [][2]int64{{9, 8}, {5, 8}, {0, 4}} {
			if got := settled(t, s); got.Generation.Int64() != want[0] || got.Board.Population().Int64() != want[1] || got.About.Name != "two blocks" {
				t.Errorf("%q at generation %v is\n%v", got.About.Name, got.Generation, got.Board)
			}
			s.Reset()
		}
		if s.Undo(); !s.State().Board.Equal(glider) {
			t.Error("an import cannot be undone")
		}
	}
}

func TestABadRecordChangesNothing(t *testing.T) {
	s := open(t, glider, gameoflife.Options{MemoryLimit: 256 << 10})
	defer s.Close()
	bad := []string{
		strings.Replace(record, "game 1", "game 2", 1), strings.Replace(record, "patch 5", "patch 0", 1),
		strings.Replace(record, "board 0", "patch 0", 1), strings.Replace(record, "now 9", "now 4", 1),
		strings.Replace(record, "board 0", "board -1", 1), strings.ReplaceAll(record, "B36/S23", "B36/S23:T2,2"),
	}
	for end := range len(record) - 1 {
		bad = append(bad, record[:end])
	}
	for _, text := range bad {
		if importText(s, text) == nil {
			t.Fatalf("accepted %q", text)
		}
	}
	large := open(t, gameoflife.Board(lifetest.Soup(1200, 1200, 0.5, 1)), gameoflife.Options{})
	defer large.Close()
	if err := importText(s, exported(t, large)); !errors.Is(err, gameoflife.ErrMemoryLimit) {
		t.Errorf("a large record gave %v", err)
	}
	if edits, _ := s.Revision(); edits != 0 || !s.State().Board.Equal(glider) {
		t.Error("the game has changed")
	}
}

func TestRevisionTellsEditsFromMoves(t *testing.T) {
	s := open(t, glider, gameoflife.Options{})
	defer s.Close()
	_, before := s.Revision()
	s.GoTo(big.NewInt(3))
	settled(t, s)
	if edits, moves := s.Revision(); edits != 0 || moves == before {
		t.Errorf("a move gave %d edits and %d moves", edits, moves)
	}
	must(t, click(s, false, image.Pt(9, 9)))
	s.Undo()
	if edits, _ := s.Revision(); edits != 2 {
		t.Errorf("an edit and its Undo count as %d", edits)
	}
}

func FuzzImport(f *testing.F) {
	f.Add(record)
	f.Add("life game 1\n{}\nboard 7 /2/3:T9,9\n[M2]\n1 0 2 1 0\nend\nnow 7 /2/3:T9,9\n")
	f.Fuzz(func(t *testing.T, text string) {
		s := open(t, glider, gameoflife.Options{MemoryLimit: 4 << 20, Threads: 1})
		defer s.Close()
		if importText(s, text) != nil {
			return
		}
		first := exported(t, s)
		must(t, importText(s, first))
		if second := exported(t, s); second != first {
			t.Errorf("%q came back as %q", first, second)
		}
	})
}

func importText(s *Session, text string) error {
	record, err := s.ReadRecord(strings.NewReader(text))
	if err != nil {
		return err
	}
	return s.Import(record)
}
