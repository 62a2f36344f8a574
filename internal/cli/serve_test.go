//go:build unix

package cli

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// startServe runs life serve with a stand-in for the browser, which writes its argument to the file opened.
func startServe(t *testing.T, args ...string) (url, opened string, stop func()) {
	t.Helper()
	needLife(t)
	folder := t.TempDir()
	opened = filepath.Join(folder, "opened")
	for _, name := range []string{"xdg-open", "open"} {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\nprintf %s \"$1\" >\"$OPENED\"\n"), 0o700))
	}
	cmd := exec.CommandContext(t.Context(), "life", append([]string{"serve"}, args...)...)
	cmd.Env = append(os.Environ(), "PATH="+folder, "OPENED="+opened, "XDG_STATE_HOME="+folder)
	pipe, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	stdout := bufio.NewReader(pipe)
	url, err = stdout.ReadString('\n')
	must(t, err)
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\w{20,}/\n$`).MatchString(url) {
		t.Fatalf("printed %q", url)
	}
	return strings.TrimSpace(url), opened, func() {
		must(t, cmd.Process.Signal(os.Interrupt))
		rest, _ := io.ReadAll(stdout)
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || len(rest) > 0 {
			t.Errorf("ended with %v, after printing %q", err, rest)
		}
	}
}

func TestServeOpensItsAddress(t *testing.T) {
	url, opened, stop := startServe(t)
	defer stop()
	var got []byte
	for began := time.Now(); len(got) == 0 && time.Since(began) < time.Minute; time.Sleep(10 * time.Millisecond) {
		got, _ = os.ReadFile(opened)
	}
	if strings.Contains(string(got), path.Base(url)) {
		t.Errorf("the token is on the browser's command line: %s", got)
	}
	response, err := http.Get(string(got)) //nolint:noctx // the server ends with the test
	must(t, err)
	defer response.Body.Close()
	if reached := response.Request.URL.String(); reached != url || response.StatusCode != http.StatusOK {
		t.Errorf("printed %s, but %s led to %s: %s", url, got, reached, response.Status)
	}
}

func TestServeOnAChosenPort(t *testing.T) {
	needLife(t)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	port := strconv.Itoa(taken.Addr().(*net.TCPAddr).Port)
	said, err := exec.CommandContext(t.Context(), "life", "serve", "--no-open", "--addr", port).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "cannot listen on 127.0.0.1:"+port) {
		t.Errorf("a port in use gave %v: %s", err, said)
	}
	must(t, taken.Close())

	url, opened, stop := startServe(t, "acorn", "--no-open", "--addr", port)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	must(t, err)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); request.URL.Port() != port || !strings.Contains(string(page), "<canvas") {
		t.Errorf("asked for port %s, and %s gave %s", port, url, response.Status)
	}
	stop()
	if _, err := os.Stat(opened); err == nil {
		t.Error("--no-open opened a browser")
	}
}
