package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/gameoflife/gameoflife/internal/search"
)

// dispatcher is the coordinator's side of the queue and the results.
// What fails in it for want of the server is made up for at a later checkpoint.
type dispatcher struct {
	Coordinator
	conn       *nats.Conn
	link       Link
	js         jetstream.JetStream
	queue      jetstream.Stream
	consumer   atomic.Pointer[string] // its name, which the status gives
	bucket     jetstream.KeyValue
	results    jetstream.Stream                   // the stream beneath the bucket, where keys go without leaving markers
	watcher    jetstream.KeyWatcher               // nil if it has ended
	reconnects uint64                             // of conn, when the watcher was made
	lost       bool                               // the server lacks part of the search, and setUp has yet to succeed
	troubles   int                                // checkpoints in a row that the server has failed
	unqueued   atomic.Pointer[jetstream.APIError] // why the server last had no room for a batch

	window  int            // the most batches that are out
	out     []search.Batch // the window: batches that are not folded, in order
	next    int64          // the first soup beyond the window
	stored  []storedResult // results that the saved total may lack, oldest first
	seen    uint64         // the last revision read
	lagging bool           // at the last checkpoint results were unread, and none has been read since
	purged  uint64         // results before this revision are deleted
	refused []string       // keys to delete
}

type storedResult struct {
	revision uint64
	end      int64
}

// newDispatcher takes in what an earlier run stored, and queues the rest.
func newDispatcher(ctx context.Context, conn *nats.Conn, link Link, c Coordinator) (*dispatcher, error) {
	d := &dispatcher{Coordinator: c, conn: conn, link: link, next: c.Ledger.Done()}
	var err error
	d.js, err = jetstream.New(conn, jetstream.WithDefaultTimeout(6*answerTimeout),
		jetstream.WithPublishAsyncMaxPending(2*search.Window), jetstream.WithPublishAsyncTimeout(answerTimeout),
		jetstream.WithPublishAsyncErrHandler(func(_ jetstream.JetStream, _ *nats.Msg, err error) {
			if refusal, ok := errors.AsType[*jetstream.APIError](err); ok && isFull(refusal) {
				d.unqueued.Store(refusal)
			}
		}))
	if err != nil {
		return nil, err
	}
	if err := d.setUp(ctx); err != nil {
		return nil, cmp.Or(ctx.Err(), d.explain(err))
	}
	return d, nil
}

// watch reads all the stored results afresh, and watches for more until ctx ends.
func (d *dispatcher) watch(ctx context.Context) error {
	d.close()
	reconnects := d.conn.Stats().Reconnects
	info, err := briefly(ctx, func(ctx context.Context) (*jetstream.StreamInfo, error) { return d.results.Info(ctx) })
	if err != nil {
		return err
	}
	watcher, err := d.bucket.WatchAll(ctx)
	if err != nil {
		return err
	}
	d.watcher, d.reconnects = watcher, reconnects
	d.stored, d.seen, d.purged = nil, 0, 0 // a server that crashed may use revisions again
	for {
		select {
		case entry, open := <-watcher.Updates():
			if !open {
				d.close()
				return cmp.Or(ctx.Err(), nats.ErrBadSubscription)
			}
			if entry == nil { // the end of what was there
				d.seen = max(d.seen, info.State.LastSeq)
				return ctx.Err()
			}
			d.take(entry)
			d.slide()
		case <-time.After(6 * answerTimeout): // the server lost what it had promised
			d.close()
			return nats.ErrTimeout
		}
	}
}

// close stops the watcher, which cannot end while it has an entry to deliver.
func (d *dispatcher) close() {
	watcher := d.watcher
	if watcher == nil {
		return
	}
	d.watcher = nil
	go func() {
		for range watcher.Updates() {
		}
	}()
	_ = watcher.Stop() // it ends with the connection anyway
}

// discard clears the server of a complete search. What is left does no harm.
func (d *dispatcher) discard(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	_ = d.js.DeleteStream(ctx, queueStream)
	_ = d.results.Purge(ctx)
}

// run reads results and queues batches until the ledger is complete.
func (d *dispatcher) run(ctx context.Context) error {
	checkpoints := time.NewTicker(search.SavePeriod)
	defer checkpoints.Stop()
	for before := int64(-1); d.Ledger.Done() < d.Soups; {
		var updates <-chan jetstream.KeyValueEntry
		if d.watcher != nil {
			updates = d.watcher.Updates()
		}
		select {
		case entry, open := <-updates:
			if !open { // which does not say why: ctx may be about to end. If not, a checkpoint will find out.
				d.close()
			} else if entry != nil {
				d.take(entry)
				d.enqueue(d.slide())
			}
		case <-checkpoints.C:
			if err := d.checkpoint(ctx, d.Ledger.Done() == before); err != nil {
				return err
			}
			before = d.Ledger.Done()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

func (d *dispatcher) order(batch search.Batch) order { return order{version, d.Ledger.Job, batch} }

// slide moves the window on to the first batch that is not folded, and returns those that enter it.
func (d *dispatcher) slide() []search.Batch {
	for len(d.out) > 0 && d.out[0].End <= d.Ledger.Done() {
		d.out = d.out[1:]
	}
	old := len(d.out)
	for len(d.out) < d.window && d.next < d.Soups {
		batch := batchAt(d.next, d.Soups)
		d.out, d.next = append(d.out, batch), batch.End
	}
	return d.out[old:]
}

// enqueue orders those of the batches that have no result.
func (d *dispatcher) enqueue(batches []search.Batch) {
	for _, batch := range batches {
		if o := d.order(batch); !d.Ledger.Has(batch.First) {
			_, _ = d.js.PublishAsync(queuePrefix+o.key(), encode(o)) // requeue finds what is lost
		}
	}
}

// take enters a stored result in the ledger, if it is one that the search waits for.
func (d *dispatcher) take(entry jetstream.KeyValueEntry) {
	d.seen, d.lagging = max(d.seen, entry.Revision()), false
	if entry.Operation() != jetstream.KeyValuePut {
		return
	}
	// What is there at the start is part of the stored search, which an earlier release may have begun.
	oldest := version
	if d.consumer.Load() == nil {
		oldest = 1
	}
	r, err := decodeResult(oldest, entry.Key(), entry.Value())
	switch {
	case err != nil:
		d.Log.Warnf("refused the result %.60s, so that batch will be run again: %v", entry.Key(), err)
		d.refused = append(d.refused, entry.Key())
	case r.Job == d.Ledger.Job && r.End <= d.Ledger.Done(): // a late duplicate
		d.stored = append(d.stored, storedResult{entry.Revision(), r.End})
	case r.Job == d.Ledger.Job && d.awaits(r.Batch):
		d.stored = append(d.stored, storedResult{entry.Revision(), r.End})
		d.Ledger.Add(r.First, r.Tally)
	default: // left by another search, or cut for another number of soups
		d.refused = append(d.refused, entry.Key())
	}
}

// awaits reports whether the batch is in the window.
func (d *dispatcher) awaits(batch search.Batch) bool {
	i, found := slices.BinarySearchFunc(d.out, batch.First, func(out search.Batch, first int64) int { return cmp.Compare(out.First, first) })
	return found && d.out[i] == batch
}

// checkpoint saves the total, and then looks after the server.
func (d *dispatcher) checkpoint(ctx context.Context, stalled bool) error {
	if err := d.Ledger.Checkpoint(); err != nil {
		return err
	}
	if d.conn.IsClosed() {
		return d.link.refusal(d.conn.LastError())
	}
	if d.conn.IsConnected() {
		if err := d.upkeep(ctx, stalled); ctx.Err() == nil {
			d.noteTrouble(err)
		}
	}
	return nil
}

// upkeep deletes the results that the saved total covers, and makes up for what the server has lost.
func (d *dispatcher) upkeep(ctx context.Context, stalled bool) error {
	// A watcher takes many seconds to notice that a restart has ended it.
	if d.conn.Stats().Reconnects != d.reconnects {
		d.close()
	}
	if stalled || d.watcher == nil {
		if err := d.mend(ctx); err != nil {
			return err
		}
	}
	if d.watcher == nil {
		if err := d.watch(ctx); err != nil {
			return err
		}
		stalled = true // the window may have slid
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	d.deleteRefused(ctx)
	d.stored = slices.DeleteFunc(d.stored, func(r storedResult) bool { return r.end <= d.Ledger.Saved() })
	keepFrom := d.seen + 1
	if len(d.stored) > 0 {
		keepFrom = d.stored[0].revision
	}
	if keepFrom > max(d.purged, 1) && d.results.Purge(ctx, jetstream.WithPurgeSequence(keepFrom)) == nil {
		d.purged = keepFrom
	}
	if stalled {
		return d.requeue(ctx)
	}
	return nil
}

// deleteRefused frees the keys that stand in the way of good results.
func (d *dispatcher) deleteRefused(ctx context.Context) {
	d.refused = slices.DeleteFunc(d.refused, func(key string) bool {
		return d.results.Purge(ctx, jetstream.WithPurgeSubject(resultsPrefix+key)) == nil
	})
}

// requeue orders again the batches that are neither queued nor in.
func (d *dispatcher) requeue(ctx context.Context) error {
	info, err := d.queue.Info(ctx, jetstream.WithSubjectFilter(queuePrefix+"*"))
	if err != nil {
		return err
	}
	results, err := d.results.Info(ctx)
	if err != nil {
		return err
	}
	if results.State.LastSeq > d.seen {
		if d.lagging { // the server may have lost the watcher's consumer
			d.close()
		}
		d.lagging = !d.lagging
		return nil
	}
	// A batch leaves the queue after its result is stored. So if every result has been read, it is lost.
	refusal := d.unqueued.Swap(nil)
	d.enqueue(slices.DeleteFunc(slices.Clone(d.out), func(batch search.Batch) bool {
		return info.State.Subjects[queuePrefix+d.order(batch).key()] > 0
	}))
	if refusal != nil {
		return refusal
	}
	return nil
}
