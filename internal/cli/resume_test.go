//go:build unix

package cli

import (
	"bytes"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gameoflife/gameoflife/pattern"
)

// folder is a place to run life in.
type folder struct {
	*testing.T

	path string
}

func newFolder(t *testing.T) folder {
	t.Helper()
	needLife(t)
	return folder{t, t.TempDir()}
}

// command returns a line for the shell, and what it will say on standard error.
func (f folder) command(line string) (*exec.Cmd, *bytes.Buffer) {
	cmd, said := exec.CommandContext(f.Context(), "sh", "-c", "exec "+line), new(bytes.Buffer)
	cmd.Dir, cmd.Stderr = f.path, said
	return cmd, said
}

// run returns the last line that a command says, once it has ended with the given status.
func (f folder) run(status int, line string) string {
	f.Helper()
	cmd, said := f.command(line)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		f.Fatalf("%s: got %v, want status %d\n%s", line, err, status, said)
	}
	return lastLine(said)
}

func lastLine(said *bytes.Buffer) string {
	text := strings.TrimSpace(said.String())
	return text[strings.LastIndex(text, "\n")+1:]
}

func (f folder) read(name string) []byte {
	text, _ := os.ReadFile(filepath.Join(f.path, name)) // a missing file reads as nil
	return text
}

func (f folder) wantSame(got, want string) {
	f.Helper()
	if text := f.read(got); len(text) == 0 || !bytes.Equal(text, f.read(want)) {
		f.Errorf("%s differs from %s:\n%.300s\n%.300s", got, want, text, f.read(want))
	}
}

// generation returns that of a partial file, which must be whole.
func (f folder) generation(name string) *big.Int {
	f.Helper()
	p, err := pattern.Read(bytes.NewReader(f.read(name)))
	must(f.T, err)
	return p.Generation
}

// writeSoup writes a seed that grows for ever.
func (f folder) writeSoup() {
	random := rand.New(rand.NewPCG(1, 2))
	text := []byte("#N Soup\n#O A dice\n#C It never settles.\nx = 32, y = 32, rule = B34/S34\n")
	for range 32 {
		for range 32 {
			text = append(text, "bo"[random.IntN(2)])
		}
		text = append(text, "$\n"...)
	}
	must(f.T, os.WriteFile(filepath.Join(f.path, "soup.rle"), append(text, '!'), 0o600))
}

func TestAKilledRunResumesFromItsCheckpoint(t *testing.T) {
	for _, engine := range []string{"auto", "tiles", "hashlife", "sweep"} {
		t.Run(engine, func(t *testing.T) {
			f := newFolder(t)
			f.writeSoup()
			// No engine's step is as short as this interval.
			cmd, said := f.command("life run soup.rle -n 1e9 -o out.rle --checkpoint 1ns --engine " + engine)
			must(t, cmd.Start())
			defer time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
			ended := make(chan error, 1)
			go func() { ended <- cmd.Wait() }()
			for seen := map[string]bool{}; len(seen) < 2; {
				select {
				case err := <-ended:
					t.Fatalf("%v after %d checkpoints: %s", err, len(seen), said)
				case <-time.After(5 * time.Millisecond):
				}
				if f.read("out.partial.mc") != nil {
					seen[f.generation("out.partial.mc").String()] = true
				}
			}
			must(t, cmd.Process.Kill())
			if err := <-ended; err == nil {
				t.Fatal("the run finished before it was killed")
			}

			last := f.generation("out.partial.mc").Int64() + 37
			f.run(0, fmt.Sprint("life run out.partial.mc -o out.rle --to ", last))
			f.run(0, fmt.Sprint("life run soup.rle -o unbroken.rle --engine tiles --to ", last))
			f.wantSame("out.rle", "unbroken.rle")
			if f.read("out.partial.mc") != nil {
				t.Error("the finished run left its partial file")
			}
		})
	}
}

func TestThePrintedCommandResumesAfterCtrlC(t *testing.T) {
	f := newFolder(t)
	// The frame is larger than the cells, and nothing in the name tells the format.
	must(t, os.WriteFile(filepath.Join(f.path, "seed"), []byte("- - - - -\n- X X X -\n- - - - -\n"), 0o600))
	const name = "-it's $HOME"
	// The run cannot end, as it prints more than the pipe holds.
	cmd, said := f.command("life run seed -n 20001 --every 2 --json -o " + quote(name, false))
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = stdout.Read(make([]byte, 1))
	must(t, err)
	must(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Fatalf("got %v, want status 130: %s", err, said)
	}
	f.run(0, lastLine(said))
	f.run(0, "life run seed -n 20001 -o unbroken")
	f.wantSame(name, "unbroken")
	if all, _ := os.ReadDir(f.path); len(all) != 3 {
		t.Errorf("the folder holds %v", all)
	}
}

func TestThePrintedCommandResumesAfterTheMemoryLimit(t *testing.T) {
	f := newFolder(t)
	f.writeSoup()
	resume := f.run(1, "life run soup.rle -n 1e9 -o out.rle.gz --engine tiles --memory 64KiB")
	if want := "run out.partial.mc --to 1000000000 -o out.rle.gz --engine tiles --memory 128KiB"; !strings.HasSuffix(resume, want) {
		t.Fatalf("got %q, want %q", resume, want)
	}
	first := f.generation("out.partial.mc")
	f.run(1, resume)
	second := f.generation("out.partial.mc")
	if first.Sign() == 0 || second.Cmp(first) <= 0 {
		t.Fatalf("saved generation %v, then %v", first, second)
	}
	f.run(0, "life run out.partial.mc -n 0 -o out.rle.gz")
	f.run(0, fmt.Sprint("life run soup.rle -o unbroken.rle.gz --to ", second))
	f.wantSame("out.rle.gz", "unbroken.rle.gz")
}

func TestAShellReadsQuotedWordsBack(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	for _, word := range []string{"", "a b", "it's", `"$x" \ *`, "~", "=x", "é世", "a\tb", "a\nb'\x1b[2J7", "\xff"} {
		quoted := quote(word, false)
		got, err := exec.CommandContext(t.Context(), "bash", "-c", "printf %s "+printable(quoted)).Output()
		if err != nil || string(got) != word {
			t.Errorf("%q is quoted as %s, and read as %q (%v)", word, quoted, got, err)
		}
	}
}
