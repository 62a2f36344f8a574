// Package licences gathers the licence notices of all that a program is built from.
package licences

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const project = "github.com/gameoflife/gameoflife"

// Gather returns the notices of Go and of each library that a package links, as
// it is built in a folder for any of some platforms, such as "linux/amd64".
// It fails if a library has no licence.
func Gather(ctx context.Context, folder, pkg string, platforms ...string) (string, error) {
	files := map[string]map[string]bool{} // by library
	for _, platform := range platforms {
		system, architecture, _ := strings.Cut(platform, "/")
		list := exec.CommandContext(ctx, "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Version}}\t{{.Dir}}{{else}}Go\t{{.Root}}{{end}}\t{{.Dir}}", pkg)
		var complaint bytes.Buffer
		list.Dir, list.Env, list.Stderr = folder, append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture), &complaint
		packages, err := list.Output()
		if err != nil {
			return "", fmt.Errorf("cannot list the libraries: %w: %s", err, complaint.Bytes())
		}
		for line := range strings.Lines(string(packages)) {
			if fields := strings.Split(strings.TrimSpace(line), "\t"); !strings.HasPrefix(fields[0], project+" ") {
				if files[fields[0]] == nil {
					files[fields[0]] = map[string]bool{}
				}
				addNotices(files[fields[0]], fields[1], fields[2])
			}
		}
	}
	return join(files)
}

// addNotices looks in a package's folder and each above it in its library, as some parts have licences of their own.
func addNotices(found map[string]bool, root, folder string) {
	for ; len(folder) >= len(root); folder = filepath.Dir(folder) {
		entries, _ := os.ReadDir(folder) // join reports a library of which nothing was found
		for _, entry := range entries {
			name := strings.ToUpper(entry.Name())
			named := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
			if slices.ContainsFunc([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE", "PATENTS"}, named) && !entry.IsDir() && filepath.Ext(name) != ".GO" {
				found[filepath.Join(folder, entry.Name())] = true
			}
		}
	}
}

func join(files map[string]map[string]bool) (string, error) {
	var text strings.Builder
	for _, library := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(&text, "======== %s ========\n\n", library)
		switch {
		case len(files[library]) > 0:
		case library == "Go": // some systems package it without
			text.WriteString("Copyright The Go Authors. See https://go.dev/LICENSE\n\n")
		default:
			return "", fmt.Errorf("%s has no licence file", library)
		}
		var said []string
		for _, name := range slices.Sorted(maps.Keys(files[library])) {
			notice, err := os.ReadFile(name)
			if err != nil {
				return "", err
			}
			if notice := strings.TrimSpace(string(notice)); !slices.Contains(said, notice) {
				said = append(said, notice)
				text.WriteString(notice + "\n\n")
			}
		}
	}
	return text.String(), nil
}
