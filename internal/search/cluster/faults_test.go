package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/gameoflife/gameoflife/internal/search"
)

// configuredRig is a rig whose server has these lines in its configuration, and these in its jetstream block.
// restart replaces the server with one whose store is empty.
func configuredRig(t *testing.T, config, jetStream string) (r *rig, restart func()) {
	start := func(address string) *server.Server {
		dir := t.TempDir()
		file := filepath.Join(dir, "nats.conf")
		must(t, os.WriteFile(file, fmt.Appendf(nil, "listen: %q\njetstream { store_dir: %q\n%s\n}\n%s\n", address, dir, jetStream, config), 0o600))
		opts, err := server.ProcessConfigFile(file)
		must(t, err)
		opts.NoSigs = true
		s, err := server.NewServer(opts)
		must(t, err)
		s.Start()
		t.Cleanup(func() { stop(s) })
		eventually(t, "the server", func() bool { return s.ReadyForConnections(retryDelay) })
		return s
	}
	s := start("127.0.0.1:-1")
	address := s.Addr().String()
	return connectRig(t, Link{URL: "nats://u:p@" + address}), func() {
		stop(s)
		s = start(address)
	}
}

func account(jetStream string) string {
	return "accounts { A { users: [{user: u, password: p}]\njetstream: " + jetStream + " } }"
}

// join starts a worker, and returns a function that waits for its end.
func (r *rig) join(threads int, patience time.Duration) (wait func() error) {
	ended := make(chan error, 1)
	go func() {
		ended <- (&Worker{Machine: search.Machine{Threads: threads}, Log: r.log(), Patience: patience}).Join(r.Context(), r.link)
	}()
	return func() error {
		eventually(r, "the worker to end", func() bool { return len(ended) > 0 })
		return <-ended
	}
}

const shortSearch = 510 // two batches

var undisturbed = sync.OnceValue(func() *search.Ledger {
	l := search.NewLedger(testJob)
	_ = search.Run(context.Background(), l, shortSearch, search.Machine{Threads: 1}) // a failure leaves a total that matches none
	return l
})

func (r *rig) wantUndisturbed(c run) {
	r.Helper()
	eventually(r, "the search to complete", func() bool { return c.ledger.Done() == shortSearch })
	must(r, c.wait())
	if !reflect.DeepEqual(c.ledger.Total(), undisturbed().Total()) {
		r.Error("the census is not that of an undisturbed search")
	}
}

func TestAnEndedWatcherIsNoLostConnection(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	// A context ends before those made from it, so the watcher may be the first to hear of a stop.
	parent, cancel := context.WithCancel(t.Context())
	d, err := newDispatcher(parent, r.conn, r.link, Coordinator{Ledger: search.NewLedger(testJob), Soups: 500, Log: r.log()})
	cancel()
	must(t, err)
	defer d.close()
	for range d.watcher.Updates() {
	}
	child, cancel := context.WithCancel(t.Context())
	defer time.AfterFunc(retryDelay, cancel).Stop()
	if err := d.run(child); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAWorkerGivesUpOnASearchThatEndedWithoutIt(t *testing.T) {
	t.Parallel()
	for _, serverGone := range []bool{false, true} {
		host := Host{Address: "127.0.0.1:0", Token: "secret", Store: t.TempDir()}
		s, err := host.start(t.Context())
		must(t, err)
		defer stop(s)
		r := connectRig(t, Link{URL: host.url(s), Token: host.Token})
		worker := connectRig(t, r.link) // with a log of its own
		wait := worker.join(0, retryDelay)
		worker.hear("no search at present") // for longer than its patience, which starts with the search
		c := r.coordinate(500)
		worker.hear("joined the search")
		if c.stop(); serverGone {
			stop(s)
		}
		if err := wait(); err == nil || !strings.Contains(err.Error(), "for 200ms: it is complete, stopped or out of reach") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAWorkerOutlastsARestartOfTheCoordinator(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	c := r.coordinate(500)
	worker := connectRig(t, r.link)
	wait := worker.join(0, time.Hour)
	worker.hear("joined the search")
	c.stop()
	worker.hear("no search at present")
	r.finishNext(r.coordinate(500))
	must(t, wait())
}

func TestWhatTheServerLosesIsMadeAgain(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(r *rig, c run, restart func()){
		"consumer": func(r *rig, c run, _ func()) { must(r, r.js.DeleteConsumer(r.Context(), queueStream, c.name)) },
		"queue":    func(r *rig, _ run, _ func()) { must(r, r.js.DeleteStream(r.Context(), queueStream)) },
		"results":  func(r *rig, _ run, _ func()) { must(r, r.js.DeleteStream(r.Context(), resultsStream)) },
		"store":    func(_ *rig, _ run, restart func()) { restart() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, restart := configuredRig(t, account("enabled"), "")
			c := r.coordinate(shortSearch)
			held, _ := r.take(c) // so the search cannot end before the loss, and the worker has to change queues
			release := keepAlive(held)
			wait := r.join(1, 0)
			eventually(t, "the other result", func() bool {
				_, err := c.bucket.Get(t.Context(), order{version, testJob, batchAt(500, shortSearch)}.key())
				return err == nil
			})
			lose(r, c, restart)
			release()
			r.hear("has lost the search's queue or results")
			r.hear("set up the search on")
			r.wantUndisturbed(c)
			must(t, wait())
		})
	}
}

func TestALostWatcherIsMadeAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	c := r.coordinate(500)
	results, err := r.js.Stream(t.Context(), resultsStream)
	must(t, err)
	must(t, results.DeleteConsumer(t.Context(), <-results.ConsumerNames(t.Context()).Name()))
	r.finishNext(c)
	r.wantBlocks(c, 1)
}

func TestTheSearchFitsTheServersLimits(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ account, server, want string }{
		{"enabled", "limits { max_ack_pending: 1000 }", "to 1000; to use more, raise its max_ack_pending"},
		{"{max_ack_pending: 1, max_streams: 2, max_consumers: 2}", "limits { max_ack_pending: 1000 }", "to 1; to use more, raise its max_ack_pending"},
		{"{max_file: 40KB}", "", "to 1; to use more, raise its max_file"},
	} {
		r, _ := configuredRig(t, account(tt.account), tt.server)
		c := r.coordinate(1000)
		r.hear(tt.want)
		r.finishNext(c)
		r.finishNext(c)
		r.wantBlocks(c, 2)
	}
}

func TestLimitsThatCannotBeMetAreNamed(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ account, server, want string }{
		{"disabled", "", "turn JetStream on"},
		{"{max_streams: 1}", "", "max_streams"},
		{"{max_file: 0}", "", "max_file"},
		{"{max_bytes_required: true}", "", "max_bytes_required"},
		{"enabled\nlimits { max_connections: 1 }", "", "max_connections"},
		{"enabled", `limits { duplicate_window: "10s" }`, "duplicate_window"},
	} {
		r, _ := configuredRig(t, account(tt.account), tt.server)
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		err := Coordinator{Ledger: search.NewLedger(testJob), Soups: 500, Log: r.log()}.Use(ctx, r.link)
		if cancel(); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want %q", err, tt.want)
		}
	}
}

func TestAFullServerIsNoSilentStall(t *testing.T) {
	t.Parallel()
	r, _ := configuredRig(t, account("{max_file: 1000}"), "")
	_, err := r.js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "other"})
	must(t, err)
	_, err = r.js.Publish(t.Context(), "other", make([]byte, 900))
	must(t, err)
	r.coordinate(500)
	r.hear("raise the account's max_file")
}
