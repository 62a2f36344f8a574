// Package cluster shares a search among machines, through NATS JetStream.
//
// The coordinator keeps a work queue of batches. A worker takes one, stores its
// census under a key that can only be created, and then acknowledges it. If the
// worker falls silent first, JetStream gives the batch to another.
//
// The coordinator watches those keys, and adds what they hold to its ledger. It
// deletes a key only once the saved total covers it, and ignores a batch that
// the ledger has, so a batch counts once however often it is run.
//
// The queue is no record of anything. It is made anew at each start, from the
// batches that are neither in the total nor under a key; and if the total ever
// stops growing, what the queue has lost is put back. If the server has lost a
// stream or the consumer, the coordinator sets up afresh, as at a start.
package cluster

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"time"

	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/search"
	"github.com/gameoflife/gameoflife/internal/search/soup"
)

// version must rise whenever a message changes, or the census of any soup does.
const version = 2

// The names on the server. statusSubject and the "version" key must stay, so that all releases can refuse each other.
const (
	statusSubject   = "life.status"   // a worker asks, and the coordinator answers
	completeSubject = "life.complete" // the coordinator's last status, unasked
	queueStream     = "life_batches"
	queuePrefix     = "life.batch."
	resultsBucket   = "life_results"
	resultsStream   = "KV_" + resultsBucket
	resultsPrefix   = "$KV." + resultsBucket + "."
)

const (
	heartbeat     = time.Second            // between a worker's signs of life
	ackWait       = 6 * heartbeat          // the silence after which its batch goes to another
	answerTimeout = 5 * time.Second        // for an answer from the server
	retryDelay    = 200 * time.Millisecond // before trying again
)

// Log is where a coordinator or a worker talks to its user.
type Log struct {
	Noticef, Warnf func(format string, args ...any)
}

// hello is a worker's request for the status.
type hello struct {
	Version int    `json:"version"`
	Joining bool   `json:"joining,omitempty"` // it has had no answer yet
	Name    string `json:"name"`
}

// status describes the search.
type status struct {
	Version int `json:"version"`
	search.Job
	// Consumer has a new name for each queue, so that a late acknowledgement cannot hit a batch of the new queue.
	Consumer string `json:"consumer"`
	Complete bool   `json:"complete"`
}

// order is a batch in the queue.
type order struct {
	Version int `json:"version"`
	search.Job
	search.Batch
}

// result is a batch's census.
type result struct {
	order
	Worker string     `json:"worker"`
	Tally  soup.Tally `json:"tally"`
}

// key names the order in the queue and its result in the bucket. A root may hold what a key cannot.
func (o order) key() string {
	job := fnv.New64a()
	fmt.Fprintf(job, "%q %q", o.Root, o.Rule)
	if o.Symmetry != random.C1 { // the keys of C1 are those under which version 1 left its results
		fmt.Fprintf(job, " %v", o.Symmetry)
	}
	return fmt.Sprintf("%016x_%d_%d", job.Sum64(), o.First, o.End)
}

// batchAt returns the batch that starts at the given soup, in a search of so many. The cuts are at fixed
// numbers. Early batches are small, to spread a short search; later ones large, to spare the coordinator.
func batchAt(first, soups int64) search.Batch {
	size := int64(20_000)
	switch {
	case first < 200_000:
		size = 500
	case first < 10_000_000:
		size = 5_000
	}
	return search.Batch{First: first, End: min(first-first%size+size, soups)}
}

// versionError is the version of a message that is not ours.
type versionError int

func (v versionError) Error() string {
	return fmt.Sprintf("it has protocol version %d, and this life has version %d; run the same release on every machine", int(v), version)
}

// encode writes a message. None holds anything that JSON cannot.
func encode(message any) []byte {
	data, _ := json.Marshal(message)
	return data
}

// decode reads a message of this version.
func decode[T any](data []byte) (T, error) { return decodeSince[T](version, data) }

// decodeSince reads a message of any version from the oldest to this one.
func decodeSince[T any](oldest int, data []byte) (message T, err error) {
	var head struct{ Version *int }
	if err := json.Unmarshal(data, &head); err != nil {
		return message, fmt.Errorf("it is malformed: %w", err)
	}
	if head.Version == nil {
		return message, errors.New("it is malformed: it has no version")
	}
	if *head.Version < oldest || *head.Version > version {
		return message, versionError(*head.Version)
	}
	if err := json.Unmarshal(data, &message); err != nil {
		return message, fmt.Errorf("it is malformed: %w", err)
	}
	return message, nil
}

func decodeOrder(data []byte) (order, error) {
	o, err := decode[order](data)
	if err != nil {
		return o, err
	}
	return o, o.Check()
}

// decodeResult reads a result, and brings one of an older version up to date.
func decodeResult(oldest int, key string, data []byte) (result, error) {
	r, err := decodeSince[result](oldest, data)
	if err != nil {
		return r, err
	}
	if err = r.Check(); err == nil {
		err = r.Tally.Check(r.First, r.End)
	}
	if err == nil && key != r.key() {
		err = errors.New("it is under the key of another batch")
	}
	if err != nil {
		return r, fmt.Errorf("it is malformed: %w (from worker %.60q)", err, r.Worker)
	}
	if r.Version == 1 {
		r.Tally.Upgrade(r.Rule)
	}
	return r, nil
}
