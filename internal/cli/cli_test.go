package cli

import (
	"errors"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gameoflife/gameoflife"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"life": func() { os.Exit(Main()) }})
}

// needLife skips a test where the test binary cannot start itself, as under an emulator.
func needLife(t *testing.T) {
	t.Helper()
	if err := exec.CommandContext(t.Context(), "life", "--version").Run(); errors.Is(err, syscall.ENOEXEC) {
		t.Skip("cannot start life:", err)
	}
}

func TestScripts(t *testing.T) {
	needLife(t)
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "engines": onEveryEngine},
	})
}

// exits STATUS PROGRAM ARGS... runs a program that must fail with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// engines WANT ARGS... checks that life prints the file WANT on every engine.
func onEveryEngine(ts *testscript.TestScript, _ bool, args []string) {
	for _, engine := range choiceNames(engineChoices) {
		if engine == string(gameoflife.Ranged) {
			continue // it runs only its own family
		}
		ts.Check(ts.Exec("life", append(args[1:], "--engine", engine)...))
		if got, want := ts.ReadFile("stdout"), ts.ReadFile(args[0]); got != want {
			ts.Fatalf("%s: got\n%swant\n%s", engine, got, want)
		}
	}
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"Gosper's \"gun\"\té \\ 世": "Gosper's \"gun\"\té \\ 世",
		"\x1b]0;title\a":           `\x1b]0;title\a`,
		"a\r\nb\x7f":               `a\r\nb\x7f`,
		"\u009b2J \x9b2J":          `\u009b2J \x9b2J`,
		"\u202eelr":                `\u202eelr`,
	} {
		if got := printable(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestProgressLine(t *testing.T) {
	for _, tt := range []struct {
		done  float64
		width int
		want  string
	}{
		{-1, 48, "work, 2s"},
		{0, 48, "[            ]   0%  work, 2s"},
		{1e-90, 48, "[            ]   0%  work, 2s"},
		{0.25, 48, "[===         ]  25%  work, 2s, about 7s left"},
		{0.5, 12, "[=  ]  50%  "},
		{7, 1, "["},
	} {
		if got := progressLine("work", tt.done, 2*time.Second, tt.width); got != tt.want {
			t.Errorf("got %q, want %q", got, tt.want)
		}
	}
}

func TestDescribeRun(t *testing.T) {
	googol := new(big.Int).Exp(big.NewInt(10), big.NewInt(100), nil)
	now := gameoflife.Stats{Generation: big.NewInt(2000), Engine: gameoflife.Tiles, Memory: 3 << 20}
	if label, done := describeRun(now, big.NewInt(1000), big.NewInt(5000)); label != "generation 2,000, tiles, 3 MiB" || done != 0.25 {
		t.Errorf("got %q and %v", label, done)
	}
	now.Generation, now.Engine = new(big.Int).Lsh(big.NewInt(1), 200), gameoflife.HashLife
	if label, done := describeRun(now, new(big.Int), googol); label != "generation 1.607e60 of 1.000e100, hashlife, 3 MiB" || done >= 0 {
		t.Errorf("got %q and %v", label, done)
	}
}

func TestPartialNames(t *testing.T) {
	for file, want := range map[string]string{
		"ash.rle": "ash", "ash.rle.gz": "ash", "ash.GZ": "ash", "ash": "ash", "v1.2/ash": "v1.2/ash", "a.b.mc": "a.b", ".ash": ".ash",
	} {
		if got := (&output{file: file}).partial().file; got != want+".partial.mc" {
			t.Errorf("%s has %s, want %s.partial.mc", file, got, want)
		}
	}
}
