package pattern

import (
	"errors"
	"fmt"
	"io"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gameoflife/gameoflife/internal/limit"
)

const (
	fuzzMemory   = 4 << 20
	fuzzPatience = time.Minute
)

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// fuzzReader checks that any text is either refused with a proper error, or read as cells that survive being written.
func fuzzReader(f *testing.F, format Format) {
	f.Helper()
	for _, texts := range gliders() {
		for _, text := range texts {
			f.Add(text)
		}
	}
	for _, c := range refusals() {
		f.Add(c.text[:min(len(c.text), 200)])
	}
	for _, c := range ruledFiles() {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// A stuck reader cannot be stopped, so the whole process must fail.
		defer time.AfterFunc(fuzzPatience, func() { panic(fmt.Sprintf("reading %q hangs", text)) }).Stop()
		before := allocated()
		p, err := Reader{Format: format, InputLimit: fuzzMemory, MemoryLimit: fuzzMemory}.Read(strings.NewReader(text))
		if bytes := allocated() - before; bytes > 16*fuzzMemory+1000*uint64(len(text)) && !strings.HasPrefix(text, gzipMark) {
			t.Fatalf("reading allocated %d bytes", bytes)
		}
		if err != nil {
			excused := errors.Is(err, ErrAmbiguous) || errors.Is(err, limit.ErrMemory) || errors.Is(err, limit.ErrDepth) || strings.HasPrefix(text, gzipMark) ||
				strings.HasPrefix(text, "PK")
			if fault, ok := errors.AsType[*SyntaxError](err); !excused && (!ok || fault.Line < 1) {
				t.Fatalf("improper error: %v", err)
			}
			return
		}
		p.Rule = "/2/256"
		to := RLE
		if p.Format == Macrocell {
			to = Macrocell
		}
		var out strings.Builder
		if err := Write(&out, p, to); err != nil {
			if !strings.Contains(err.Error(), "too large") {
				t.Fatal(err)
			}
			return
		}
		if again := mustRead(t, out.String()); !again.Board.Equal(p.Board) {
			t.Fatalf("read\n%vthen\n%v", p.Board, again.Board)
		}
	})
}

func FuzzRead(f *testing.F)  { fuzzReader(f, "") }
func FuzzGrid(f *testing.F)  { fuzzReader(f, Grid) }
func FuzzRLE(f *testing.F)   { fuzzReader(f, RLE) }
func FuzzCells(f *testing.F) { fuzzReader(f, Cells) }

func FuzzLife105(f *testing.F) { fuzzReader(f, Life105) }
func FuzzLife106(f *testing.F) { fuzzReader(f, Life106) }
func FuzzMCell(f *testing.F)   { fuzzReader(f, MCell) }
func FuzzApgcode(f *testing.F) { fuzzReader(f, Apgcode) }
func FuzzPairs(f *testing.F)   { fuzzReader(f, Pairs) }
func FuzzDBLife(f *testing.F)  { fuzzReader(f, DBLife) }
func FuzzMatrix(f *testing.F)  { fuzzReader(f, Matrix) }

// compareFastPath returns how the fast path differs from the plain one on a body.
func compareFastPath(body string) error {
	read := func(fast bool) (Pattern, error) {
		text := strings.NewReader("x = 0, y = 0\n" + body)
		d := decoder{src: Reader{MemoryLimit: fuzzMemory}.newSource(text), memoryLimit: fuzzMemory}
		d.src.start()
		err := d.readRLE(fast)
		return d.pattern, err
	}
	want, wantErr := read(false)
	got, err := read(true)
	if errors.Is(err, limit.ErrMemory) || errors.Is(wantErr, limit.ErrMemory) {
		return nil // the two count their memory at different moments
	}
	if fmt.Sprint(err) != fmt.Sprint(wantErr) || !got.Board.Equal(want.Board) || !sameRemarks(got, want) {
		return fmt.Errorf("fast: %v\n%vplain: %v\n%v", fmt.Sprint(err), got.Board, fmt.Sprint(wantErr), want.Board)
	}
	return nil
}

func FuzzFastPath(f *testing.F) {
	f.Add("2ob3o2bob2o9o9o9o9o9obo$\nbo2b12o3\nbobobobobobo2$3o2bo4b!")
	f.Add("16380b2ob3o2bob2ob3o2bob2ob3o2bob2ob3o2bob\n#C c\n2ob3o2bob2ob3oxA")
	f.Fuzz(func(t *testing.T, body string) {
		if err := compareFastPath(body); err != nil {
			t.Fatal(err)
		}
	})
}

func TestFastPathMatchesPlain(t *testing.T) {
	item := rapid.StringMatching(`([1-9]?[bo]){0,30}(\n|\$|[1-9][0-9]?\n?[bo$]| |16300b|\n#C c\n|\.|z|03o)`)
	rapid.Check(t, func(t *rapid.T) {
		if err := compareFastPath(strings.Join(rapid.SliceOfN(item, 5, 40).Draw(t, "items"), "") + "!"); err != nil {
			t.Fatal(err)
		}
	})
}

func benchmarkEachFormat(b *testing.B, run func(p Pattern, text string, f Format) error) {
	b.Helper()
	p := Pattern{Board: soup(1, 2048, 2048, 0)}
	for _, c := range writable() {
		b.Run(string(c.format), func(b *testing.B) {
			text := mustWrite(b, p, c.format)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if err := run(p, text, c.format); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkRead(b *testing.B) {
	benchmarkEachFormat(b, func(_ Pattern, text string, _ Format) error {
		_, err := Read(strings.NewReader(text))
		return err
	})
}

func BenchmarkStates(b *testing.B) {
	p := Pattern{Board: mustRead(b, "x = 0, y = 0, rule = /2/4\n"+strings.Repeat(strings.Repeat("AB.2C3.BA2.CA\n", 150)+"$", 500)).Board, Rule: "/2/4"}
	text := mustWrite(b, p, RLE)
	b.Run("read", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			mustRead(b, text)
		}
	})
	b.Run("write", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			mustWrite(b, p, RLE)
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	benchmarkEachFormat(b, func(p Pattern, _ string, f Format) error { return Write(io.Discard, p, f) })
}
