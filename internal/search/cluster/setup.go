package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/search"
)

// The server's codes for its limits, which the client does not name.
const (
	codeAccountStorage   jetstream.ErrorCode = 10002
	codeServerFull       jetstream.ErrorCode = 10023
	codeMaxConsumers     jetstream.ErrorCode = 10026
	codeMaxStreams       jetstream.ErrorCode = 10027
	codeServerStorage    jetstream.ErrorCode = 10047
	codeMaxBytesRequired jetstream.ErrorCode = 10113
	codeMaxAckPending    jetstream.ErrorCode = 10121
)

// batchBytes is the storage to allow for a batch. A result is 4 kB in Conway's rule, and several
// times that where many soups do not settle.
const batchBytes = 32 << 10

// setUp makes all that the search needs on the server, takes in the results that are there, and queues the rest.
func (d *dispatcher) setUp(ctx context.Context) (err error) {
	d.close()
	if err := d.fitWindow(ctx); err != nil {
		return err
	}
	consumer := "life_" + rand.Text()
	if err := d.makeQueue(ctx, consumer); err != nil {
		return err
	}
	bucket, err := d.js.CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: resultsBucket, Storage: jetstream.FileStorage})
	if err != nil {
		return err
	}
	results, err := d.js.Stream(ctx, resultsStream)
	if err != nil {
		return err
	}
	d.bucket, d.results = bucket, results
	d.slide()
	if err := d.watch(ctx); err != nil {
		return err
	}
	d.deleteRefused(ctx)
	d.enqueue(d.out)
	d.consumer.Store(&consumer)
	return nil
}

// fitWindow keeps out no more batches than the account can store. A queue that filled it would leave no room for results.
func (d *dispatcher) fitWindow(ctx context.Context) error {
	account, err := d.js.AccountInfo(ctx)
	if err != nil {
		return err
	}
	storage := account.Limits.MaxStore
	if tier, ok := account.Tiers["R1"]; ok {
		storage = tier.Limits.MaxStore
	}
	if d.window = search.Window; storage > 0 && storage < search.Window*batchBytes {
		d.window = max(int(storage/batchBytes), 1)
		d.tellOfLimit(d.window, "max_file", limit.Size(search.Window*batchBytes))
	}
	return nil
}

func (d *dispatcher) makeQueue(ctx context.Context, consumer string) error {
	if err := d.js.DeleteStream(ctx, queueStream); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	storage := jetstream.FileStorage // another's server may restart while the search runs
	if d.link.inProcess != nil {
		storage = jetstream.MemoryStorage
	}
	queue, err := d.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: queueStream, Subjects: []string{queuePrefix + "*"}, Retention: jetstream.WorkQueuePolicy, Storage: storage,
		MaxMsgsPerSubject: 1, Discard: jetstream.DiscardNew, DiscardNewPerSubject: true, // a batch is queued at most once
	})
	if err != nil {
		return err
	}
	d.queue = queue
	for pending := d.window; ; {
		_, err := queue.CreateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: consumer, AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait,
			MaxAckPending: pending, MaxWaiting: 4 * search.Window,
		})
		refusal, ok := errors.AsType[*jetstream.APIError](err)
		if !ok || refusal.ErrorCode != codeMaxAckPending || pending == 1 {
			if err == nil && pending < d.window {
				d.tellOfLimit(pending, "max_ack_pending", strconv.Itoa(search.Window))
			}
			return err
		}
		// A server's own limit is told nowhere but at the end of this refusal.
		most, _ := strconv.Atoi(refusal.Description[strings.LastIndexByte(refusal.Description, ' ')+1:])
		if most < 1 || most >= pending {
			most = pending / 2
		}
		pending = most
	}
}

func (d *dispatcher) tellOfLimit(threads int, setting, enough string) {
	d.Log.Noticef("%v limits the threads at work to %d; to use more, raise its %s to %s", d.link, threads, setting, enough)
}

// isFull reports whether a refusal is for want of storage.
func isFull(refusal *jetstream.APIError) bool {
	return refusal.ErrorCode == codeAccountStorage || refusal.ErrorCode == codeServerFull || refusal.ErrorCode == codeServerStorage
}

// explain says what to change on a server that will not hold the search.
func (d *dispatcher) explain(err error) error {
	var code jetstream.ErrorCode
	var full bool
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok {
		code, full, err = refusal.ErrorCode, isFull(refusal), errors.New(refusal.Description)
	} else if errors.Is(err, nats.ErrNoResponders) {
		code = jetstream.JSErrCodeJetStreamNotEnabled
	}
	var remedy string
	switch last := d.conn.LastError(); {
	case code == jetstream.JSErrCodeJetStreamNotEnabled, code == jetstream.JSErrCodeJetStreamNotEnabledForAccount:
		remedy = "turn JetStream on, for the server (nats-server -js) and for the account"
	case code == codeMaxStreams:
		remedy = "raise the account's max_streams, as a search needs two"
	case code == codeMaxConsumers:
		remedy = "raise the account's max_consumers, as a search needs two"
	case full:
		remedy = "raise the account's max_file or the server's max_file_store, or free some of it"
	case code == codeMaxBytesRequired:
		remedy = "turn off the account's max_bytes_required"
	case strings.Contains(err.Error(), "duplicates window"):
		remedy = "raise the server's duplicate_window to 2m"
	case errors.Is(last, nats.ErrPermissionViolation):
		err, remedy = last, "let the user publish and subscribe to life.>, $JS.>, $KV."+resultsBucket+".> and _INBOX.>"
	case errors.Is(last, nats.ErrMaxSubscriptionsExceeded):
		err, remedy = last, "raise its max_subscriptions"
	default:
		return fmt.Errorf("%v cannot hold the search: %w", d.link, err)
	}
	return fmt.Errorf("%v cannot hold the search (%w); %s", d.link, err, remedy)
}

// mend makes again whatever the server has lost.
func (d *dispatcher) mend(ctx context.Context) error {
	if !d.lost {
		_, err := briefly(ctx, func(ctx context.Context) (*jetstream.StreamInfo, error) {
			if _, err := d.queue.Consumer(ctx, *d.consumer.Load()); err != nil {
				return nil, err
			}
			return d.results.Info(ctx)
		})
		if !errors.Is(err, jetstream.ErrStreamNotFound) && !errors.Is(err, jetstream.ErrConsumerNotFound) {
			return err
		}
		d.lost = true
		d.Log.Warnf("%v has lost the search's queue or results; the census is safe, and what is missing will be run again", d.link)
	}
	if err := d.setUp(ctx); err != nil {
		return err
	}
	d.lost = false
	d.Log.Noticef("set up the search on %v again", d.link)
	return nil
}

// noteTrouble warns, once, when the server has failed several checkpoints in a row. One that is starting or stopping fails a few.
func (d *dispatcher) noteTrouble(err error) {
	const lasting = 3
	if err == nil {
		d.troubles = 0
	} else if d.troubles++; d.troubles == lasting {
		d.Log.Warnf("%v; trying again until it can", d.explain(err))
	}
}
