package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/gameoflife/gameoflife/internal/search"
)

// Worker runs batches for a coordinator.
type Worker struct {
	Machine search.Machine
	Log     Log
	// Patience is how long it waits for a search that has fallen silent; 0 is for ever.
	Patience time.Duration

	own   bool // it is part of the coordinator
	name  string
	js    jetstream.JetStream
	queue atomic.Pointer[workQueue]
	done  atomic.Int64
}

// workQueue is where batches come from and results go, for one run of the coordinator.
type workQueue struct {
	job      search.Job
	name     string
	consumer jetstream.Consumer
	bucket   jetstream.KeyValue
}

var errComplete = errors.New("the search is complete")

// Done returns the number of soups that the worker has handed in. Any goroutine may call it.
func (w *Worker) Done() int64 { return w.done.Load() }

// Join works until the search is complete. It waits for a search to start, and then
// waits out any absence of the server or the coordinator that is within its patience.
func (w *Worker) Join(ctx context.Context, link Link) error {
	conn, err := link.connect(ctx, w.Log)
	if err != nil {
		return err
	}
	defer conn.Close()
	w.name = fmt.Sprintf("%s/%d", hostname(), os.Getpid())
	if w.js, err = jetstream.New(conn); err != nil {
		return err
	}
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	// If this is lost, the next status says the same.
	_, _ = conn.Subscribe(completeSubject, func(m *nats.Msg) {
		if s, err := decode[status](m.Data); err == nil && s.Complete {
			end(errComplete)
		}
	})
	var threads sync.WaitGroup
	for _, runner := range w.Machine.Runners() {
		threads.Go(func() { end(w.work(ctx, runner)) })
	}
	end(w.follow(ctx, conn, link))
	threads.Wait()
	if err := context.Cause(ctx); !errors.Is(err, errComplete) {
		return err
	}
	return nil
}

// follow keeps up with the coordinator's status.
func (w *Worker) follow(ctx context.Context, conn *nats.Conn, link Link) error {
	var answered bool
	var firstMiss time.Time // not the last answer, as this machine may have slept since
	for misses := 0; ctx.Err() == nil; {
		if conn.IsClosed() {
			return link.refusal(conn.LastError())
		}
		request := encode(hello{Version: version, Joining: !w.own && w.queue.Load() == nil, Name: w.name})
		answer, err := briefly(ctx, func(ctx context.Context) (*nats.Msg, error) {
			return conn.RequestWithContext(ctx, statusSubject, request)
		})
		if err != nil {
			if misses++; misses == 1 {
				firstMiss = time.Now()
			} else if answered && w.Patience > 0 && time.Since(firstMiss) >= w.Patience {
				return fmt.Errorf("no word from the search at %v for %v: it is complete, stopped or out of reach; "+
					"if it goes on, start this worker again, and give --wait to wait longer", link, w.Patience)
			}
			if misses == int(heartbeat/retryDelay) && conn.IsConnected() {
				w.Log.Noticef("%v has no search at present; waiting for one", link)
			}
			sleep(ctx, retryDelay)
			continue
		}
		misses, answered = 0, true
		s, err := decode[status](answer.Data)
		if err != nil {
			return fmt.Errorf("cannot join the search at %v: %w", link, err)
		}
		if s.Complete {
			return errComplete
		}
		w.attach(ctx, s)
		sleep(ctx, heartbeat)
	}
	return ctx.Err()
}

// attach takes up the queue that a status names. If that fails, the next status brings another try.
func (w *Worker) attach(ctx context.Context, s status) {
	old := w.queue.Load()
	if old != nil && old.name == s.Consumer {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	consumer, err := w.js.Consumer(ctx, queueStream, s.Consumer)
	if err != nil {
		return
	}
	bucket, err := w.js.KeyValue(ctx, resultsBucket)
	if err != nil {
		return
	}
	w.queue.Store(&workQueue{s.Job, s.Consumer, consumer, bucket})
	if old == nil || old.job != s.Job {
		w.Log.Noticef("joined the search of %v", s.Job)
	}
}

// work is one thread. It takes a batch only when it can start on it.
func (w *Worker) work(ctx context.Context, runner *search.Runner) error {
	for ctx.Err() == nil {
		q := w.queue.Load()
		if q == nil {
			sleep(ctx, retryDelay/20)
			continue
		}
		fetch, cancel := context.WithTimeout(ctx, 2*heartbeat)
		m, err := q.consumer.Next(jetstream.FetchContext(fetch))
		cancel()
		if err != nil {
			sleep(ctx, retryDelay)
			continue
		}
		if err := w.run(ctx, runner, q, m); err != nil {
			_ = m.Nak() // another need not wait for the silence
			return err
		}
		_ = m.Ack() // if it is lost, the batch is run again and found to be stored
	}
	return ctx.Err()
}

// run censuses the batch in a message, and returns nil once that is stored.
func (w *Worker) run(ctx context.Context, runner *search.Runner, q *workQueue, m jetstream.Msg) error {
	o, err := decodeOrder(m.Data())
	if err != nil {
		return fmt.Errorf("refused a batch: %w", err)
	}
	defer keepAlive(m)()
	tally, err := runner.Census(ctx, o.Job, o.Batch)
	if err != nil {
		return err
	}
	data := encode(result{o, w.name, tally})
	for told := false; ctx.Err() == nil; sleep(ctx, retryDelay) {
		_, err := briefly(ctx, func(ctx context.Context) (uint64, error) { return q.bucket.Create(ctx, o.key(), data) })
		if err == nil || errors.Is(err, jetstream.ErrKeyExists) {
			w.done.Add(o.Soups())
			return nil
		}
		if errors.Is(err, nats.ErrMaxPayload) {
			return fmt.Errorf("the census of %v has %d bytes, more than the server takes; raise its max_payload", o.Batch, len(data))
		}
		if refusal, ok := errors.AsType[*jetstream.APIError](err); ok && !told {
			w.Log.Warnf("the server cannot store the census of %v (%s); trying again until it can", o.Batch, refusal.Description)
			told = true
		}
	}
	return ctx.Err()
}

// keepAlive tells the server that a batch is being worked on, until stop is called.
func keepAlive(m jetstream.Msg) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-time.After(heartbeat):
				_ = m.InProgress() // at worst, the batch is run twice
			case <-stopped:
				return
			}
		}
	}()
	return func() { close(stopped) }
}
