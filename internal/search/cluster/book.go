package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/gameoflife/gameoflife/internal/search"
)

// book is the coordinator's side of the queue and the results.
// What fails in it for want of the server is made up for at a later checkpoint.
type book struct {
	Coordinator
	conn       *nats.Conn
	link       Link
	js         jetstream.JetStream
	queue      jetstream.Stream
	consumer   string
	bucket     jetstream.KeyValue
	results    jetstream.Stream // the stream beneath the bucket, where keys go without leaving markers
	watcher    jetstream.KeyWatcher
	reconnects uint64 // of conn, when the watcher was made

	out     []search.Batch // the window: batches that are not folded, in order
	next    int64          // the first soup beyond the window
	stored  []receipt      // results that the saved total may lack, oldest first
	seen    uint64         // the last revision read
	purged  uint64         // results before this revision are deleted
	refused []string       // keys to delete
}

type receipt struct {
	revision uint64
	end      int64
}

// openBook takes in what an earlier run stored, and queues the rest.
func openBook(ctx context.Context, conn *nats.Conn, link Link, c Coordinator) (*book, error) {
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(6*patience),
		jetstream.WithPublishAsyncMaxPending(2*search.Window), jetstream.WithPublishAsyncTimeout(patience))
	if err != nil {
		return nil, err
	}
	b := &book{Coordinator: c, conn: conn, link: link, js: js, consumer: "life_" + rand.Text(), next: c.Ledger.Done()}
	if err := b.makeQueue(ctx); err != nil {
		return nil, err
	}
	b.bucket, err = js.CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: resultsBucket, Storage: jetstream.FileStorage})
	if err != nil {
		return nil, err
	}
	if b.results, err = js.Stream(ctx, resultsStream); err != nil {
		return nil, err
	}
	b.slide()
	if err := b.watch(ctx); err != nil {
		return nil, err
	}
	b.deleteRefused(ctx)
	b.enqueue(b.out)
	return b, nil
}

// watch reads all the stored results afresh, and watches for more until ctx ends.
func (b *book) watch(ctx context.Context) error {
	reconnects := b.conn.Stats().Reconnects
	info, err := briefly(ctx, func(ctx context.Context) (*jetstream.StreamInfo, error) { return b.results.Info(ctx) })
	if err != nil {
		return err
	}
	watcher, err := b.bucket.WatchAll(ctx)
	if err != nil {
		return err
	}
	if b.watcher != nil {
		b.close()
	}
	b.watcher, b.reconnects = watcher, reconnects
	b.stored, b.seen, b.purged = nil, 0, 0 // a server that crashed may use revisions again
	for entry := range watcher.Updates() {
		if entry == nil { // the end of what was there
			b.seen = max(b.seen, info.State.LastSeq)
			break
		}
		b.take(entry)
		b.slide()
	}
	return ctx.Err()
}

func (b *book) makeQueue(ctx context.Context) (err error) {
	if err := b.js.DeleteStream(ctx, queueStream); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	storage := jetstream.FileStorage // another's server may restart while the search runs
	if b.link.inProcess != nil {
		storage = jetstream.MemoryStorage
	}
	b.queue, err = b.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: queueStream, Subjects: []string{queuePrefix + "*"}, Retention: jetstream.WorkQueuePolicy, Storage: storage,
		MaxMsgsPerSubject: 1, Discard: jetstream.DiscardNew, DiscardNewPerSubject: true, // a batch is queued at most once
	})
	if err != nil {
		return err
	}
	_, err = b.queue.CreateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: b.consumer, AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait,
		MaxAckPending: search.Window, MaxWaiting: 4 * search.Window,
	})
	return err
}

// close stops the watcher, which cannot end while it has an entry to deliver.
func (b *book) close() {
	watcher := b.watcher
	go func() {
		for range watcher.Updates() {
		}
	}()
	_ = watcher.Stop() // it ends with the connection anyway
}

// discard clears the server of a complete search. What is left does no harm.
func (b *book) discard(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_ = b.js.DeleteStream(ctx, queueStream)
	_ = b.results.Purge(ctx)
}

// keep reads results and queues batches until the ledger is complete.
func (b *book) keep(ctx context.Context) error {
	checkpoints := time.NewTicker(search.SavePeriod)
	defer checkpoints.Stop()
	for before := int64(-1); b.Ledger.Done() < b.Soups; {
		select {
		case entry, open := <-b.watcher.Updates():
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if !open {
				return b.link.refusal(b.conn.LastError())
			}
			if entry != nil {
				b.take(entry)
				b.enqueue(b.slide())
			}
		case <-checkpoints.C:
			if err := b.checkpoint(ctx, b.Ledger.Done() == before); err != nil {
				return err
			}
			before = b.Ledger.Done()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

func (b *book) order(batch search.Batch) order { return order{version, b.Ledger.Job, batch} }

// slide moves the window on to the first batch that is not folded, and returns those that enter it.
func (b *book) slide() []search.Batch {
	for len(b.out) > 0 && b.out[0].End <= b.Ledger.Done() {
		b.out = b.out[1:]
	}
	old := len(b.out)
	for len(b.out) < search.Window && b.next < b.Soups {
		batch := batchAt(b.next, b.Soups)
		b.out, b.next = append(b.out, batch), batch.End
	}
	return b.out[old:]
}

// enqueue orders those of the batches that have no result.
func (b *book) enqueue(batches []search.Batch) {
	for _, batch := range batches {
		if o := b.order(batch); !b.Ledger.Has(batch.First) {
			_, _ = b.js.PublishAsync(queuePrefix+o.key(), encode(o)) // requeue finds what is lost
		}
	}
}

// take enters a stored result in the ledger, if it is one that the search waits for.
func (b *book) take(entry jetstream.KeyValueEntry) {
	b.seen = max(b.seen, entry.Revision())
	if entry.Operation() != jetstream.KeyValuePut {
		return
	}
	r, err := decodeResult(entry.Key(), entry.Value())
	switch {
	case err != nil:
		b.Log.Warnf("refused the result %.60s, so that batch will be run again: %v", entry.Key(), err)
		b.refused = append(b.refused, entry.Key())
	case r.Job == b.Ledger.Job && r.End <= b.Ledger.Done(): // a late duplicate
		b.stored = append(b.stored, receipt{entry.Revision(), r.End})
	case r.Job == b.Ledger.Job && b.awaits(r.Batch):
		b.stored = append(b.stored, receipt{entry.Revision(), r.End})
		b.Ledger.Add(r.First, r.Tally)
	default: // left by another search, or cut for another number of soups
		b.refused = append(b.refused, entry.Key())
	}
}

// awaits reports whether the batch is in the window.
func (b *book) awaits(batch search.Batch) bool {
	i, found := slices.BinarySearchFunc(b.out, batch.First, func(out search.Batch, first int64) int { return cmp.Compare(out.First, first) })
	return found && b.out[i] == batch
}

// checkpoint saves the total, and then deletes the results that it covers.
func (b *book) checkpoint(ctx context.Context, stalled bool) error {
	if err := b.Ledger.Checkpoint(); err != nil {
		return err
	}
	if !b.conn.IsConnected() {
		return nil
	}
	// A watcher takes many seconds to notice that a restart has ended it.
	if b.conn.Stats().Reconnects != b.reconnects {
		if b.watch(ctx) != nil {
			return nil
		}
		stalled = true // the window may have slid
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	b.deleteRefused(ctx)
	b.stored = slices.DeleteFunc(b.stored, func(r receipt) bool { return r.end <= b.Ledger.Saved() })
	keepFrom := b.seen + 1
	if len(b.stored) > 0 {
		keepFrom = b.stored[0].revision
	}
	if keepFrom > max(b.purged, 1) && b.results.Purge(ctx, jetstream.WithPurgeSequence(keepFrom)) == nil {
		b.purged = keepFrom
	}
	if stalled {
		return b.requeue(ctx)
	}
	return nil
}

// deleteRefused frees the keys that stand in the way of good results.
func (b *book) deleteRefused(ctx context.Context) {
	b.refused = slices.DeleteFunc(b.refused, func(key string) bool {
		return b.results.Purge(ctx, jetstream.WithPurgeSubject(resultsPrefix+key)) == nil
	})
}

// requeue orders again the batches that are neither queued nor in.
func (b *book) requeue(ctx context.Context) error {
	info, err := b.queue.Info(ctx, jetstream.WithSubjectFilter(queuePrefix+"*"))
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return fmt.Errorf("%v has lost the search's queue; the same command resumes the search", b.link)
	}
	if err != nil {
		return nil
	}
	// A batch leaves the queue after its result is stored. So if every result has been read, it is lost.
	if results, err := b.results.Info(ctx); err == nil && results.State.LastSeq <= b.seen {
		b.enqueue(slices.DeleteFunc(slices.Clone(b.out), func(batch search.Batch) bool {
			return info.State.Subjects[queuePrefix+b.order(batch).key()] > 0
		}))
	}
	return nil
}
