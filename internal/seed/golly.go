package seed

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/gameoflife/gameoflife/internal/rule/rulefile"
)

// gollyFolders returns those of Golly's folders of rules that exist. Most runs never ask.
var gollyFolders = sync.OnceValue(func() (folders []*rulefile.Folder) {
	home, _ := os.UserHomeDir()
	user, shelves := gollyPlaces(runtime.GOOS, home, os.Getenv)
	roots := []string{user}
	if program, err := exec.LookPath("golly"); err == nil { // a download runs where it is unpacked
		if program, err = filepath.EvalSymlinks(program); err == nil {
			roots = append(roots, filepath.Dir(program))
		}
	}
	for _, shelf := range shelves {
		entries, _ := os.ReadDir(shelf)
		for _, entry := range slices.Backward(entries) { // the latest version first
			if strings.HasPrefix(strings.ToLower(entry.Name()), "golly") {
				roots = append(roots, filepath.Join(shelf, entry.Name()))
			}
		}
	}
	for _, root := range roots {
		path := filepath.Join(root, "Rules")
		if info, err := os.Stat(path); err == nil && info.IsDir() && filepath.IsAbs(path) {
			folders = append(folders, folder(path))
		}
	}
	return folders
})

// gollyPlaces returns Golly's folder for the user's own files, and the folders that it is installed within.
func gollyPlaces(system, home string, env func(string) string) (user string, shelves []string) {
	switch system {
	case "windows":
		return filepath.Join(env("APPDATA"), "Golly"), []string{env("ProgramFiles"), env("ProgramFiles(x86)"), filepath.Join(env("LOCALAPPDATA"), "Programs")}
	case "darwin":
		return filepath.Join(home, "Library", "Application Support", "Golly"), []string{filepath.Join(home, "Applications"), "/Applications"}
	}
	return filepath.Join(home, ".golly"), filepath.SplitList(cmp.Or(env("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"))
}
