//go:build !race

package cli

import (
	"bufio"
	"bytes"
	"context"
	goflag "flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sys/unix"
)

var (
	memorySeed  = goflag.Uint64("memory.seed", 1, "make the patterns of TestCommandsKeepToTheMemoryLimit from this seed")
	memoryLimit = goflag.Int64("memory.limit", 64, "run its commands within so many MiB")
	memoryRule  = goflag.String("memory.rule", "B3/S23", "run them by this rule")
)

// patternCommands are run on each kind of pattern, which stands for SEED.
var patternCommands = []string{
	"run SEED -n 2 --engine tiles -o out.mc",
	"run SEED -n 2 --engine hashlife -o out.mc",
	"run SEED -n 1 --rule R2,C0,M1,S4..6,B9..9,NM -o out.mc",
	"info SEED",
	"info SEED --each",
	"convert SEED out.mc",
	"edit SEED --rotate 90 --json",
	"edit SEED --add SEED@7,9 --json",
	"find glider SEED",
	"identify SEED --limit 2",
	"census SEED --limit 2",
	"render SEED -o out.png",
	"render SEED -o out.svg",
	"render SEED -n 1 -o out.gif",
	"plot SEED -n 2",
	"watch SEED",
	"serve SEED --no-open",
}

// otherCommands must succeed within 16 MiB.
var otherCommands = []string{
	"plot blinker -n 1e6 --every 1 --format csv",
	"plot blinker -n 1e6 --every 1 --format png",
	"search --root a --soups 20 --threads 1",
}

func TestEveryCommandWithAMemoryLimitIsMeasured(t *testing.T) {
	for _, cmd := range newRoot(newConsole()).Commands() {
		measured := slices.ContainsFunc(slices.Concat(patternCommands, otherCommands), func(line string) bool { return strings.HasPrefix(line, cmd.Name()+" ") })
		// A worker runs its soups as a search does.
		if cmd.Flag("memory") != nil && !measured && cmd.Name() != "worker" {
			t.Errorf("%s takes --memory, so add it to patternCommands or otherCommands", cmd.Name())
		}
	}
}

func TestCommandsKeepToTheMemoryLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("starts many large processes")
	}
	needLife(t)
	// Each kind is sized to be read within the limit, but to take much of it, so that the later stages meet it.
	mib, random := *memoryLimit, rand.New(rand.NewPCG(*memorySeed, 0))
	seeds := map[string]string{
		"dense":     fmt.Sprintf("random:8192x%d", 180*mib),
		"sparse":    writeBlocks(t, random, 900*mib, 1<<15),
		"scattered": writeBlocks(t, random, 140*mib, 1e15),
		"too many":  writeBlocks(t, random, 600*mib, 1e15),
	}
	// A child's peak starts from its parent's, so forget that.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0o600); err != nil {
		t.Skip("cannot reset the peak:", err)
	}
	for kind, seed := range seeds {
		for _, line := range patternCommands {
			if kind == "too many" && line != "info SEED" {
				continue
			}
			t.Run(kind+"/"+line, func(t *testing.T) {
				t.Parallel()
				args := strings.Fields(line)
				for i := range args {
					args[i] = strings.Replace(args[i], "SEED", seed, 1)
				}
				if kind == "dense" {
					args = append(args, "--seed", strconv.FormatUint(*memorySeed, 10))
				}
				args = slices.Insert(args, 1, "--rule", *memoryRule)
				refused := runWithin(t, mib, args)
				if line == "info SEED" && refused != (kind == "too many") {
					t.Errorf("refused: %v", refused)
				}
			})
		}
	}
	for _, line := range otherCommands {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			if runWithin(t, 16, strings.Fields(line)) {
				t.Error("refused")
			}
		})
	}
}

// writeBlocks returns a file of blocks, which live on, at random places in a square.
func writeBlocks(t *testing.T, random *rand.Rand, count, side int64) string {
	t.Helper()
	text := []byte("#Life 1.06\n")
	for range count {
		x, y := random.Int64N(side)&^3, random.Int64N(side)&^3
		text = fmt.Appendf(text, "%d %d\n%d %d\n%d %d\n%d %d\n", x, y, x+1, y, x, y+1, x+1, y+1)
	}
	name := filepath.Join(t.TempDir(), "blocks.lif")
	must(t, os.WriteFile(name, text, 0o600))
	return name
}

// runWithin runs life, which must keep to the bound, and either succeed or name the memory limit.
func runWithin(t *testing.T, mib int64, args []string) (refused bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "life", append(args, fmt.Sprintf("--memory=%dMiB", mib))...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = t.TempDir(), &stderr
	// Two threads, so that the figures do not depend on the machine.
	cmd.Env = []string{"HOME=" + cmd.Dir, "TERM=xterm", "GOMAXPROCS=2"}
	switch args[0] {
	case "watch":
		watchAWhile(t, cmd)
	case "serve":
		serveAWhile(ctx, t, cmd)
	default:
		must(t, cmd.Start())
	}
	err := cmd.Wait()
	peak, bound := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)>>10, mib+mib/4+64 //nolint:unconvert // 32 bits wide on some systems
	t.Logf("%d MiB; %.200s", peak, &stderr)
	if peak > bound {
		t.Errorf("took %d MiB, more than %d", peak, bound)
	}
	refused = cmd.ProcessState.ExitCode() == 1 && strings.Contains(stderr.String(), "--memory")
	if stopped := args[0] == "serve" && cmd.ProcessState.ExitCode() == 130; err != nil && !refused && !stopped {
		t.Errorf("%v: %s", err, &stderr)
	}
	return refused
}

// playTime is how long a player runs. On a slow machine it gets less far, which cannot fail the test.
const playTime = time.Second

// watchAWhile starts cmd on a terminal of its own, and quits some time after the first output.
func watchAWhile(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip("no terminal:", err)
	}
	t.Cleanup(func() { keyboard.Close() })
	fd := int(keyboard.Fd())
	must(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	must(t, unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	must(t, err)
	screen, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	cmd.Stdin, cmd.Stdout, cmd.SysProcAttr = screen, screen, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(t, cmd.Start())
	screen.Close()
	_, _ = keyboard.Read(make([]byte, 1)) // fails if the seed was refused
	defer time.AfterFunc(playTime, func() { _, _ = keyboard.WriteString("q") }).Stop()
	_, _ = io.Copy(io.Discard, keyboard)
}

// serveAWhile starts cmd, steps its game as the page would, and interrupts it.
func serveAWhile(ctx context.Context, t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return // the seed was refused
	}
	socket, _, err := websocket.Dial(ctx, strings.TrimSpace(url)+"socket?game=a", nil) //nolint:bodyclose // the socket owns it
	must(t, err)
	socket.SetReadLimit(-1)
	for _, message := range []string{`{"op":"resize","x":200,"y":200,"by":1}`, `{"op":"step"}`, `{"op":"step"}`} {
		must(t, socket.Write(ctx, websocket.MessageText, []byte(message)))
	}
	playing, stop := context.WithTimeout(ctx, playTime)
	defer stop()
	for err == nil {
		if _, _, err = socket.Read(playing); err == nil {
			err = socket.Write(playing, websocket.MessageText, []byte(`{"op":"shown"}`))
		}
	}
	_ = socket.CloseNow()
	must(t, cmd.Process.Signal(os.Interrupt))
}
