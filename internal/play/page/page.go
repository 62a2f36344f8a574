// Package page holds the files of the page that plays and edits a game in a
// browser. The page holds no cells: package editor does, and static/link.js
// is all that knows how to reach it.
package page

import (
	"embed"
	"io/fs"
)

//go:embed static
var embedded embed.FS

// Files returns the page's files, with index.html at the top.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "static") // fails only for a malformed name
	return files
}
