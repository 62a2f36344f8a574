package pattern

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
)

// gzipped returns a stream with a member for each text.
func gzipped(texts ...string) string {
	var out bytes.Buffer
	for _, text := range texts {
		w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed) // a valid level, and a buffer, cannot fail
		w.Name = "seed"
		_, _ = io.WriteString(w, text)
		_ = w.Close()
	}
	return out.String()
}

func TestGzipMembersMakeOneFile(t *testing.T) {
	p := Pattern{Board: soup(3, 800, 700, 0)}
	for _, c := range writable() {
		text := mustWrite(t, p, c.format)
		if got := mustRead(t, gzipped(text[:999], "", text[999:])); !got.Board.Equal(p.Board) || got.Format != c.format {
			t.Errorf("%s: got %s, %v", c.format, got.Format, got.Board)
		}
	}
}

func TestBrokenGzipIsNoPattern(t *testing.T) {
	first, whole := gzipped(header+"bo$2bo$"), gzipped(header+"bo$2bo$", "3o!")
	for end := len(gzipMark); end < len(whole); end++ {
		if _, err := Read(strings.NewReader(whole[:end])); end != len(first) && !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut at %d of %d: %v", end, len(whole), err)
		}
		if _, err := Read(io.MultiReader(strings.NewReader(whole[:end]), iotest.ErrReader(os.ErrClosed))); !errors.Is(err, os.ErrClosed) {
			t.Errorf("failing at %d: %v", end, err)
		}
	}
	damaged := []byte(whole)
	damaged[len(damaged)-6]++ // in the checksum
	if _, err := Read(bytes.NewReader(damaged)); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a wrong checksum: %v", err)
	}
}

func TestInputLimitCountsDecompressedBytes(t *testing.T) {
	text := header + strings.Repeat("bo", 1<<19)
	for allowed, want := range map[int]error{len(text): nil, len(text) - 1: ErrInputLimit, len(text) / 8: ErrInputLimit} {
		if _, err := (Reader{InputLimit: int64(allowed)}).Read(strings.NewReader(gzipped(text))); !errors.Is(err, want) {
			t.Errorf("%d of %d bytes allowed: %v", allowed, len(text), err)
		}
	}
}

func TestFormatForCompressedFile(t *testing.T) {
	for name, want := range map[string]Format{"a.mc": Macrocell, "a.mc.gz": Macrocell, "A.RLE.GZ": RLE, "a.gz": ""} {
		if got, ok := FormatForFile(name); got != want || ok != (want != "") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
