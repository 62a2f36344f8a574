package pattern

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Format names a file format.
type Format string

// The formats.
const (
	Grid      Format = "grid"      // rows of X and -
	RLE       Format = "rle"       // run-length encoding, with Golly's #CXRLE line
	Cells     Format = "cells"     // plaintext: rows of O and . under ! comments
	Macrocell Format = "macrocell" // Golly's quadtree, for patterns of any size
	Life105   Format = "life105"   // blocks of * and ., each at a position
	Life106   Format = "life106"   // a line of x and y for each live cell
	MCell     Format = "mcell"     // the format of Mirek's Cellebration; read only
	Apgcode   Format = "apgcode"   // the name of an object, such as xq4_153; read only
	Pairs     Format = "pairs"     // a table of x, y and perhaps state
	Matrix    Format = "matrix"    // a table of 0 and 1
	DBLife    Format = "dblife"    // David Bell's plaintext with counts; read only
)

// codec is all that the package knows about a format, bar how to detect it.
type codec struct {
	format      Format
	extensions  []string
	holdsRule   bool
	holdsStates bool // above 1
	read        func(*decoder) error
	// write refuses a pattern before its first byte, and may leave faults of the writer to Flush.
	write func(*encoder, Pattern) error
}

func codecs() []codec {
	return []codec{
		{Grid, []string{".txt"}, false, false, readGrid, writeGrid},
		{RLE, []string{".rle"}, true, true, readRLE, writeRLE},
		{Cells, []string{".cells"}, false, false, readCells, writeCells},
		{Macrocell, []string{".mc"}, true, true, readMacrocell, writeMacrocell},
		{Life105, nil, true, false, readLife, writeLife105},
		{Life106, []string{".lif", ".life"}, false, false, readLife, writeLife106},
		{MCell, []string{".mcl"}, true, true, readMCell, nil},
		{Apgcode, nil, false, false, readApgcode, nil},
		{Pairs, []string{".csv"}, false, true, readPairs, writePairs},
		{Matrix, nil, false, false, readMatrix, writeMatrix},
		{DBLife, nil, false, false, readDBLife, nil},
	}
}

func (f Format) codec() (codec, error) {
	var names []string
	for _, c := range codecs() {
		if c.format == f {
			return c, nil
		}
		names = append(names, string(c.format))
	}
	return codec{}, fmt.Errorf("unknown format %q: the formats are %s", string(f), strings.Join(names, ", "))
}

// ParseFormat returns the format of the given name, in any letter case.
func ParseFormat(name string) (Format, error) {
	c, err := Format(strings.ToLower(name)).codec()
	return c.format, err
}

// FormatForFile returns the format that a file name's extension stands for.
// It looks past a final .gz; to compress is up to the caller.
func FormatForFile(name string) (Format, bool) {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	for _, c := range codecs() {
		if slices.Contains(c.extensions, extension) {
			return c.format, true
		}
	}
	return "", false
}

// HoldsRule reports whether a file in this format records the rule.
func (f Format) HoldsRule() bool {
	c, err := f.codec()
	return err == nil && c.holdsRule
}

// HoldsGeneration reports whether a file that [Write] makes in this format records the generation.
func (f Format) HoldsGeneration() bool { return f == RLE || f == Macrocell }

// HoldsPosition reports whether a file that [Write] makes in this format records where the cells lie.
func (f Format) HoldsPosition() bool {
	return slices.Contains([]Format{RLE, Macrocell, Life105, Life106, Pairs}, f)
}

// Writable reports whether [Write] knows this format.
func (f Format) Writable() bool {
	c, err := f.codec()
	return err == nil && c.write != nil
}

// Formats returns every format that can be read.
func Formats() []Format {
	var formats []Format
	for _, c := range codecs() {
		formats = append(formats, c.format)
	}
	return formats
}
