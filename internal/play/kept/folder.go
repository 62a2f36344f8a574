package kept

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// Folder is a Store that only its user can read. It is made when the first game is kept.
type Folder string

// UserFolder returns the place for the user's games: under $XDG_STATE_HOME, or else where the system has such things.
// It is "" for a user without a home, and then takes no file.
func UserFolder() Folder {
	var err error
	base := os.Getenv("XDG_STATE_HOME")
	switch {
	case filepath.IsAbs(base):
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		base, err = os.UserConfigDir()
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "state")
	}
	if err != nil {
		return ""
	}
	return Folder(filepath.Join(base, "gameoflife", "games"))
}

const unfinished = ".tmp"

// Heads gives a file that cannot be read an empty head, so that it is listed as damaged.
func (f Folder) Heads() (map[string][]byte, error) {
	files, err := os.ReadDir(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	heads := map[string][]byte{}
	for _, file := range files {
		if head, err := f.read(file.Name(), HeadBytes); !errors.Is(err, fs.ErrNotExist) {
			heads[file.Name()] = head
		}
	}
	return heads, err
}

func (f Folder) Read(name string) ([]byte, error) { return f.read(name, MostBytes) }

func (f Folder) read(name string, most int64) ([]byte, error) {
	if !f.holds(name) {
		return nil, fs.ErrNotExist
	}
	file, err := os.Open(filepath.Join(string(f), name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, most))
}

// holds reports whether a name, which the page may have sent, can be that of a game in the folder.
func (f Folder) holds(name string) bool {
	return f != "" && filepath.IsLocal(name) && filepath.Base(name) == name && strings.HasSuffix(name, extension)
}

// Write does without package atomicfile, whose new files have the mode that the umask leaves.
func (f Folder) Write(name string, data []byte) error {
	if f == "" {
		return errors.New("there is no home folder; set XDG_STATE_HOME to a folder for kept games")
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	f.sweep()
	temp, err := os.CreateTemp(string(f), name+"*"+unfinished)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), filepath.Join(string(f), name))
}

// sweep removes what a kill left half written. A recent one may be another server's.
func (f Folder) sweep() {
	files, _ := os.ReadDir(string(f))
	for _, file := range files {
		if !strings.Contains(file.Name(), extension) || !strings.HasSuffix(file.Name(), unfinished) {
			continue
		}
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.Remove(filepath.Join(string(f), file.Name())) // the next write tries again
		}
	}
}

// Delete removes a game's file.
func (f Folder) Delete(name string) error {
	if !f.holds(name) {
		return nil
	}
	if err := os.Remove(filepath.Join(string(f), name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
