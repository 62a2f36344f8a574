//go:build unix

package cli

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// processPatience only keeps a broken test from hanging.
const processPatience = 3 * time.Minute

// process is a life that runs beside the test.
type process struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdout, stderr string // files
}

func needProcesses(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs several searches in processes of their own")
	}
	needLife(t)
	t.Parallel()
}

func startLife(t *testing.T, token string, args ...string) *process {
	t.Helper()
	dir := t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), processPatience)
	p := &process{t, exec.CommandContext(ctx, "life", args...), filepath.Join(dir, "stdout"), filepath.Join(dir, "stderr")}
	stdout, err := os.Create(p.stdout)
	must(t, err)
	defer stdout.Close()
	stderr, err := os.Create(p.stderr)
	must(t, err)
	defer stderr.Close()
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = append(os.Environ(), "LIFE_TOKEN="+token), stdout, stderr
	must(t, p.cmd.Start())
	t.Cleanup(func() {
		cancel()
		_ = p.cmd.Wait() // most have been waited for
	})
	return p
}

func startSearch(t *testing.T, args ...string) *process {
	t.Helper()
	return startLife(t, "secret", append([]string{"search", "--root", "k_test", "--json"}, args...)...)
}

func (p *process) read(file string) string {
	text, err := os.ReadFile(file)
	must(p.t, err)
	return string(text)
}

func (p *process) await(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(processPatience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s; %v said:\n%s", what, p.cmd.Args, p.read(p.stderr))
		}
	}
}

// says waits for a match on standard error, and returns it.
func (p *process) says(pattern string) (match string) {
	p.t.Helper()
	p.await(pattern, func() bool {
		match = regexp.MustCompile(pattern).FindString(p.read(p.stderr))
		return match != ""
	})
	return match
}

func (p *process) address() string { return p.says(`127\.0\.0\.1:\d+`) }

// ends waits for an exit with the given status and words, and returns the standard output.
func (p *process) ends(status int, words string) string {
	p.t.Helper()
	err := p.cmd.Wait()
	if said := p.read(p.stderr); p.cmd.ProcessState.ExitCode() != status || !strings.Contains(said, words) {
		p.t.Fatalf("%v: got %v, want status %d and %q; it said:\n%s", p.cmd.Args, err, status, words, said)
	}
	return p.read(p.stdout)
}

func (p *process) kill() {
	p.t.Helper()
	must(p.t, p.cmd.Process.Kill())
	p.ends(-1, "")
}

func savedSoups(state string) int64 {
	var file struct{ Search struct{ Soups int64 } }
	text, _ := os.ReadFile(filepath.Join(state, "search.json"))
	_ = json.Unmarshal(text, &file) // there are none before the file is there
	return file.Search.Soups
}

func wantPlainCensus(t *testing.T, got string, soups int64) {
	t.Helper()
	if want := startSearch(t, "--soups", fmt.Sprint(soups), "--threads", "1").ends(0, ""); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAClusterSurvivesKills(t *testing.T) {
	needProcesses(t)
	state := t.TempDir()
	// It has no end yet, so the kills come in mid-search on a machine of any speed.
	coordinator := startSearch(t, "--state", state, "--listen", "127.0.0.1:0", "--workers-only")
	address := coordinator.address()
	startWorker := func() *process { return startLife(t, "secret", "worker", "nats://"+address, "--threads", "1") }
	startLife(t, "wrong", "worker", "nats://"+address).ends(1, "refused the token")
	startSearch(t, "--state", t.TempDir(), "--listen", address).ends(1, "cannot listen on "+address)

	victim := startWorker()
	coordinator.await("a save", func() bool { return savedSoups(state) > 0 })
	victim.kill()
	survivor := startWorker()
	survivor.says("joined the search")
	time.Sleep(time.Second) // for results to be stored beyond the victim's batch
	coordinator.kill()
	survivor.says("waiting")

	newcomer := startWorker()
	newcomer.says("cannot reach")
	coordinator = startSearch(t, "--state", state, "--listen", address, "--workers-only")
	newcomer.says("joined the search")
	survivor.says("reached .* again")
	newcomer.kill()
	coordinator.kill()

	soups := savedSoups(state) + 20_123
	coordinator = startSearch(t, "--state", state, "--listen", address, "--workers-only", "--soups", fmt.Sprint(soups))
	got := coordinator.ends(0, "resuming after")
	survivor.ends(0, "the search is complete")
	wantPlainCensus(t, got, soups)
}

func TestASearchResumesAfterAKillOrCtrlC(t *testing.T) {
	needProcesses(t)
	state := t.TempDir()
	p := startSearch(t, "--state", state, "--threads", "1")
	p.await("a save", func() bool { return savedSoups(state) > 0 })
	startSearch(t, "--state", state).ends(1, "in use by another search")
	p.kill()

	// The same folder serves a search that listens, and then a plain one again.
	before := savedSoups(state)
	p = startSearch(t, "--state", state, "--threads", "1", "--listen", "127.0.0.1:0")
	p.await("another save", func() bool { return savedSoups(state) > before })
	must(t, p.cmd.Process.Signal(os.Interrupt))
	if soFar := p.ends(130, "The same command resumes"); !strings.Contains(soFar, fmt.Sprintf(`"soups":%d,`, savedSoups(state))) {
		t.Errorf("%d soups are saved, but it printed %s", savedSoups(state), soFar)
	}
	soups := savedSoups(state) + 777
	wantPlainCensus(t, startSearch(t, "--state", state, "--soups", fmt.Sprint(soups)).ends(0, "resuming after"), soups)
}

// makeCertificate writes a self-signed certificate for loopback, and its key.
func makeCertificate(t *testing.T) (certFile, keyFile string) {
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	write := func(kind string, der []byte) string {
		file := filepath.Join(t.TempDir(), "file.pem")
		must(t, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return file
	}
	return write("CERTIFICATE", cert), write("PRIVATE KEY", key)
}

func TestAClusterOverTLS(t *testing.T) {
	needProcesses(t)
	cert, key := makeCertificate(t)
	stranger, _ := makeCertificate(t)
	coordinator := startSearch(t, "--soups", "700", "--state", t.TempDir(),
		"--listen", "127.0.0.1:0", "--workers-only", "--tls-cert", cert, "--tls-key", key)
	address := coordinator.address()
	startLife(t, "secret", "worker", "nats://"+address).ends(1, "--tls-ca")
	startLife(t, "secret", "worker", "tls://"+address, "--tls-ca", stranger).ends(1, "--tls-ca")
	startLife(t, "wrong", "worker", "tls://"+address, "--tls-ca", cert).ends(1, "refused the token")
	startLife(t, "secret", "worker", "tls://"+address, "--tls-ca", cert).ends(0, "the search is complete")
	wantPlainCensus(t, coordinator.ends(0, "joined"), 700)

	plain := startSearch(t, "--state", t.TempDir(), "--listen", "127.0.0.1:0", "--workers-only")
	startLife(t, "secret", "worker", "tls://"+plain.address()).ends(1, "does not offer TLS")
}
