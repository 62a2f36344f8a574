package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/gameoflife/gameoflife/internal/search"
)

// Coordinator hands out a search's batches, and adds up their results.
type Coordinator struct {
	Ledger  *search.Ledger // it must have a folder
	Soups   int64          // to reach
	Machine search.Machine // for its own share of the work; none if there are no threads
	Log     Log
}

// Serve runs the search on a server of its own. However it ends, it saves the ledger.
func (c Coordinator) Serve(ctx context.Context, h Host) error {
	s, err := h.start(ctx)
	if err != nil {
		return err
	}
	defer stop(s)
	url := h.url(s)
	c.Log.Noticef("listening; to join, run: life worker %s", url)
	return c.run(ctx, Link{URL: "nats://in-process", Token: h.Token, inProcess: s}, func() bool { return s.NumClients() > 1 })
}

// Use is Serve on an existing server.
func (c Coordinator) Use(ctx context.Context, link Link) error {
	return c.run(ctx, link, func() bool { return false })
}

// run coordinates over a link. hasWorkers reports whether workers are connected that the server's end would strand.
func (c Coordinator) run(ctx context.Context, link Link, hasWorkers func() bool) error {
	conn, err := link.connect(ctx, c.Log)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.Request(statusSubject, encode(hello{Version: version}), heartbeat); err == nil {
		return fmt.Errorf("%v has a search already; stop that one, or use another server or account", link)
	}
	began, resumed := time.Now(), c.Ledger.Done() > 0
	d, err := newDispatcher(ctx, conn, link, c)
	if err != nil {
		return err
	}
	defer d.close()
	var complete atomic.Bool
	describe := func() []byte { return encode(status{version, c.Ledger.Job, *d.consumer.Load(), complete.Load()}) }
	if _, err := conn.Subscribe(statusSubject, func(m *nats.Msg) {
		c.greet(m.Data)
		_ = m.Respond(describe()) // the worker asks again
	}); err != nil {
		return err
	}
	err = c.search(ctx, link, d)
	if err := cmp.Or(c.Ledger.Save(), err); err != nil {
		return err
	}

	complete.Store(true)
	_ = conn.Publish(completeSubject, describe()) // workers also ask
	d.discard(ctx)
	if resumed {
		sleep(ctx, 3*heartbeat-time.Since(began)) // workers of the last run may be on their way back
	}
	for deadline := time.Now().Add(answerTimeout); hasWorkers() && time.Now().Before(deadline) && ctx.Err() == nil; {
		sleep(ctx, retryDelay/10)
	}
	return nil
}

// search dispatches batches until the ledger is complete, with this machine as one of the workers.
func (c Coordinator) search(ctx context.Context, link Link, d *dispatcher) error {
	ctx, cancel := context.WithCancelCause(ctx)
	var own sync.WaitGroup
	defer own.Wait()
	defer cancel(nil)
	if c.Machine.Threads > 0 {
		own.Go(func() {
			w := Worker{Machine: c.Machine, Log: Log{func(string, ...any) {}, c.Log.Warnf}, own: true}
			cancel(w.Join(ctx, link))
		})
	}
	return d.run(ctx)
}

// greet tells the user of a worker that is new.
func (c Coordinator) greet(data []byte) {
	h, err := decode[hello](data)
	if errors.As(err, new(versionError)) {
		c.Log.Warnf("refused a worker: %v", err)
	} else if err == nil && h.Joining {
		c.Log.Noticef("worker %.60s joined", h.Name)
	}
}
