package cli

import (
	"context"
	"errors"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife/internal/report"
	"github.com/gameoflife/gameoflife/internal/search"
	"github.com/gameoflife/gameoflife/internal/search/cluster"
)

type workerCommand struct {
	console *console
	link    cluster.Link
	machine machineFlags
	wait    time.Duration
}

func newWorker(c *console) *cobra.Command {
	w := &workerCommand{console: c, wait: 5 * time.Minute}
	cmd := &cobra.Command{
		Use:   "worker nats://HOST:PORT",
		Short: "Help a search on another machine",
		Long: `Run soups for a 'life search' that was started with --listen or --nats.
LIFE_TOKEN must hold that search's secret.

A worker may join or leave at any time. It waits for the search to start, and
exits when it is complete, or has been out of reach for the time of --wait.`,
		Example: `  LIFE_TOKEN=secret life worker nats://localhost:4222
  LIFE_TOKEN=secret life worker tls://life.example.org:4222 --tls-ca ca.pem`,
		Args: func(_ *cobra.Command, args []string) (err error) {
			if len(args) != 1 {
				return usagef("worker takes the address of one search, as in 'life worker nats://localhost:4222'")
			}
			if w.link.URL, err = parseServers(args[0]); err != nil {
				return usageError{err}
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return w.run(cmd.Context()) },
	}
	addAuthorityFlag(cmd, &w.link.CA)
	addFlag(cmd, flag{name: "wait", usage: "give up on a search that is silent for this `TIME` (default: 5m)"}, &w.wait, parseInterval)
	w.machine.add(cmd)
	addQuietFlag(cmd, c)
	return cmd
}

func (w *workerCommand) run(ctx context.Context) (err error) {
	if w.link.Token, err = readToken(); err != nil {
		return err
	}
	worker := &cluster.Worker{Machine: w.machine.claim(), Log: w.console.clusterLog(), Patience: w.wait}
	began := time.Now()
	defer w.console.begin(func() (string, float64) { return describePace(worker.Done(), worker.Done(), began), -1 })()
	if err := worker.Join(ctx, w.link); err != nil {
		return err
	}
	w.console.noticef("the search is complete; this worker ran %s", report.Counted(worker.Done(), "soup"))
	return nil
}

// clusterFlags open a search to workers.
type clusterFlags struct {
	host        cluster.Host
	link        cluster.Link
	workersOnly bool
}

func (f *clusterFlags) add(cmd *cobra.Command) {
	addFlag(cmd, flag{name: "listen", usage: "take workers at this `ADDRESS`, as in :4222"}, &f.host.Address, parseListen)
	addFlag(cmd, flag{name: "nats", usage: "meet workers on the NATS server at this `URL` instead"}, &f.link.URL, parseServers)
	cmd.Flags().BoolVar(&f.workersOnly, "workers-only", false, "leave all the soups to the workers")
	addFlag(cmd, flag{name: "tls-cert", usage: "listen with TLS and the certificate in this `FILE`", files: true}, &f.host.Cert, parseText)
	addFlag(cmd, flag{name: "tls-key", usage: "read that certificate's key from this `FILE`", files: true}, &f.host.Key, parseText)
	addAuthorityFlag(cmd, &f.link.CA)
}

func addAuthorityFlag(cmd *cobra.Command, dst *string) {
	addFlag(cmd, flag{name: "tls-ca", usage: "connect with TLS, and trust the certificates in this `FILE`", files: true}, dst, parseText)
}

func (f *clusterFlags) wanted() bool { return f.host.Address != "" || f.link.URL != "" }

// check refuses flags that do not go together, and reads the token.
func (f *clusterFlags) check(state string) (err error) {
	switch {
	case f.host.Address != "" && f.link.URL != "":
		return usagef("--listen starts a server, and --nats uses another; give one of them")
	case (f.host.Cert == "") != (f.host.Key == ""):
		return usagef("--tls-cert and --tls-key go together")
	case f.host.Cert != "" && f.host.Address == "":
		return usagef("--tls-cert and --tls-key are for --listen")
	case f.link.CA != "" && f.link.URL == "":
		return usagef("--tls-ca is for --nats, or for a worker")
	case f.workersOnly && !f.wanted():
		return usagef("--workers-only needs --listen or --nats, so that workers can join")
	case !f.wanted():
		return nil
	case state == "":
		return usagef("a search with workers needs --state FOLDER, to keep their results")
	}
	f.link.Token, err = readToken()
	f.host.Token = f.link.Token
	return err
}

func (f *clusterFlags) coordinate(ctx context.Context, c *console, ledger *search.Ledger, soups int64, state string, machine search.Machine) error {
	coordinator := cluster.Coordinator{Ledger: ledger, Soups: soups, Log: c.clusterLog()}
	if !f.workersOnly {
		coordinator.Machine = machine
	}
	if f.link.URL != "" {
		return coordinator.Use(ctx, f.link)
	}
	f.host.Store = filepath.Join(state, "nats")
	return coordinator.Serve(ctx, f.host)
}

func (c *console) clusterLog() cluster.Log { return cluster.Log{Noticef: c.noticef, Warnf: c.warnf} }

// readToken keeps the secret off the command line, where other users could read it.
func readToken() (string, error) {
	token := strings.TrimSpace(os.Getenv("LIFE_TOKEN"))
	if token == "" {
		return "", usagef("LIFE_TOKEN is not set; give the search and its workers the same secret in that environment variable")
	}
	return token, nil
}

func isPort(s string) bool {
	_, err := strconv.ParseUint(s, 10, 16)
	return err == nil
}

func parseListen(s string) (string, error) {
	if _, port, err := net.SplitHostPort(s); err != nil || !isPort(port) {
		return "", errors.New("write HOST:PORT, as in localhost:4222, or :4222 for every network")
	}
	return s, nil
}

// parseServers takes one NATS address, or several with commas between them.
func parseServers(s string) (string, error) {
	var servers []string
	for server := range strings.SplitSeq(s, ",") {
		if server = strings.TrimSpace(server); !strings.Contains(server, "://") {
			server = "nats://" + server
		}
		u, err := url.Parse(server)
		if err != nil || u.Scheme != "nats" && u.Scheme != "tls" || u.Hostname() == "" || u.Port() != "" && !isPort(u.Port()) {
			return "", errors.New("write the address as nats://HOST:PORT, or tls://HOST:PORT")
		}
		servers = append(servers, u.String())
	}
	return strings.Join(servers, ","), nil
}
