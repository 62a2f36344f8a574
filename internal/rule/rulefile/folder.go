package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// Extensions are those of a rule's file, in the order tried. The last two hold a bare section, as in old Golly.
var Extensions = [...]string{".rule", ".table", ".tree"}

// Folder is one place to look in. It remembers the last table read for as long as its file stays the same.
type Folder struct {
	FS   fs.FS
	Path string // what messages call it

	mu   sync.Mutex
	last table.Rule
	from version
}

type version struct {
	file     string
	size     int64
	modified time.Time
}

// Find returns the folder's table of that name, if it has one. An error names the file.
func (f *Folder) Find(name string, memoryLimit int64) (table.Rule, bool, error) {
	if !isPlainName(name) {
		return table.Rule{}, false, nil
	}
	for _, extension := range Extensions {
		if info, err := fs.Stat(f.FS, name+extension); err == nil {
			t, err := f.recall(name+extension, name, info, memoryLimit)
			return t, err == nil, err
		}
	}
	return table.Rule{}, false, nil
}

// isPlainName reports whether a name can only mean a file in the folder itself, on any system.
func isPlainName(name string) bool {
	if name == "" || name[0] == '.' || strings.ContainsAny(name, `/\:`) || strings.ContainsFunc(name, unicode.IsControl) {
		return false
	}
	// Windows finds its devices in every folder, and under any extension.
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	stem = strings.TrimRight(stem, " ")
	if letters := []rune(stem); len(letters) == 4 && strings.ContainsRune("0123456789¹²³", letters[3]) {
		stem = string(letters[:3]) + "0"
	}
	return !slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "COM0", "LPT0", "CONIN$", "CONOUT$"}, stem)
}

func (f *Folder) recall(file, name string, info fs.FileInfo, memoryLimit int64) (table.Rule, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if now := (version{file, info.Size(), info.ModTime()}); now != f.from {
		t, err := f.Read(file, name, memoryLimit)
		if err != nil {
			return t, err
		}
		f.last, f.from = t, now
	}
	return f.last, nil
}

// Read reads one of the folder's files as the table of that name. An error names the file.
// A memoryLimit of 0 is a game's default.
func (f *Folder) Read(file, name string, memoryLimit int64) (table.Rule, error) {
	in, err := f.open(file)
	if err != nil {
		return table.Rule{}, f.fault(file, err)
	}
	defer in.Close()
	memoryLimit = cmp.Or(memoryLimit, limit.DefaultMemory())
	t, err := table.Read(in, name, memoryLimit)
	if err != nil {
		return table.Rule{}, f.fault(file, err)
	}
	return f.withSharedLooks(t, memoryLimit), nil
}

func (f *Folder) fault(file string, err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return fmt.Errorf("%s: %w", filepath.Join(f.Path, file), err)
}

// open refuses a pipe or a device before it is opened, since even that may wait for ever.
func (f *Folder) open(file string) (fs.File, error) {
	info, err := fs.Stat(f.FS, file)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	return f.FS.Open(file)
}

// withSharedLooks gives Foo-bar the colours and names of Foo-shared.rule, where it has none.
// They change no cell, so a fault in that file is passed over.
func (f *Folder) withSharedLooks(t table.Rule, memoryLimit int64) table.Rule {
	const longest = 1 << 20
	lacks := map[string]bool{"@COLORS": t.Colours() == nil, "@NAMES": t.Names() == nil}
	hyphen := strings.LastIndexByte(t.String(), '-')
	if hyphen <= 0 || !lacks["@COLORS"] && !lacks["@NAMES"] {
		return t
	}
	in, err := f.open(t.String()[:hyphen] + "-shared.rule")
	if err != nil {
		return t
	}
	defer in.Close()
	shared, _ := io.ReadAll(io.LimitReader(in, longest))
	var looks strings.Builder
	wanted := false
	for line := range strings.Lines(string(shared)) {
		if strings.HasPrefix(line, "@") {
			wanted = lacks[strings.Fields(line)[0]]
		}
		if wanted {
			looks.WriteString(line)
		}
	}
	if looks.Len() > 0 {
		if dressed, err := table.Read(strings.NewReader(t.Source()+looks.String()), t.String(), memoryLimit); err == nil {
			return dressed
		}
	}
	return t
}
