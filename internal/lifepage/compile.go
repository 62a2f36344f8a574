package lifepage

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/gameoflife/gameoflife/internal/licences"
)

const module = "github.com/gameoflife/gameoflife"

// Program is the editor and engines, ready for a browser.
type Program struct {
	zipped  []byte // the WebAssembly, gzipped
	support string // the JavaScript that it needs, from the same release of Go
	licence string // of Go, which covers that script, and of each library
}

// Compile builds the program with the go command.
func Compile(ctx context.Context) (*Program, error) {
	source, err := findSource(ctx)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "lifepage")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	compiled := filepath.Join(folder, "worker.wasm")
	if _, err := goCommand(ctx, source, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", compiled, "./internal/play/worker"); err != nil {
		return nil, err
	}
	root, err := goCommand(ctx, source, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	wasm, errWasm := os.ReadFile(compiled)
	support, errSupport := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err := errors.Join(errWasm, errSupport); err != nil {
		return nil, err
	}
	licence, err := licences.Gather(ctx, source, "./internal/play/worker", "js/wasm")
	if err != nil {
		return nil, err
	}
	var zipped bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression) // fails only for an unknown level
	_, err = zipper.Write(wasm)
	err = errors.Join(err, zipper.Close())
	return &Program{zipped.Bytes(), string(support), licence}, err
}

// findSource returns the folder of the module: the version that this command was installed from, or else the checkout that it runs in.
func findSource(ctx context.Context) (string, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New("the page is compiled from source, which needs the go command on the PATH; each release has life.html ready made")
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		text, err := goCommand(ctx, os.TempDir(), "mod", "download", "-json", module+"@"+info.Main.Version)
		if err != nil {
			return "", err
		}
		var downloaded struct{ Dir string }
		err = json.Unmarshal([]byte(text), &downloaded)
		return downloaded.Dir, err
	}
	folder, err := goCommand(ctx, "", "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil || folder == "" {
		return "", fmt.Errorf("the page is compiled from source: run this in a checkout, or as go run %s/cmd/lifepage@latest", module)
	}
	return folder, nil
}

// goCommand runs the go command for WebAssembly, and returns what it prints.
func goCommand(ctx context.Context, folder string, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = folder, &complaints
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(complaints.String()+string(out)))
	}
	return strings.TrimSpace(string(out)), nil
}
