package cluster

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/gameoflife/gameoflife/internal/random"
	"github.com/gameoflife/gameoflife/internal/search"
	"github.com/gameoflife/gameoflife/internal/search/soup"
)

var testJob = search.Job{Root: "k_test", Rule: "B3/S23"}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// rig is a server on loopback, which a test can use as a worker would.
type rig struct {
	testing.TB
	link Link
	conn *nats.Conn
	js   jetstream.JetStream
	dir  string
	said sync.Map
}

func newRig(t testing.TB) *rig {
	host := Host{Address: "127.0.0.1:0", Token: "secret", Store: t.TempDir()}
	s, err := host.start(t.Context())
	must(t, err)
	t.Cleanup(func() { stop(s) })
	return connectRig(t, Link{URL: host.url(s), Token: host.Token})
}

func connectRig(t testing.TB, link Link) *rig {
	r := &rig{TB: t, link: link, dir: t.TempDir()}
	var err error
	r.conn, err = r.link.connect(t.Context(), r.log())
	must(t, err)
	t.Cleanup(r.conn.Close)
	r.js, err = jetstream.New(r.conn, jetstream.WithDefaultTimeout(time.Minute))
	must(t, err)
	return r
}

func (r *rig) log() Log {
	say := func(format string, args ...any) { r.said.Store(fmt.Sprintf(format, args...), true) }
	return Log{say, say}
}

func (r *rig) hear(words string) {
	r.Helper()
	eventually(r, words, func() (heard bool) {
		for line := range r.said.Range {
			heard = heard || strings.Contains(line.(string), words)
		}
		return heard
	})
}

// run is a coordinator at work.
type run struct {
	*workQueue
	ledger *search.Ledger
	stop   func()
	wait   func() error
}

func (r *rig) coordinate(soups int64) run {
	ledger, err := search.Open(r.dir, testJob)
	must(r, err)
	ctx, cancel := context.WithCancel(r.Context())
	ended := make(chan error, 1)
	go func() { ended <- Coordinator{Ledger: ledger, Soups: soups, Log: r.log()}.Use(ctx, r.link) }()
	wait := sync.OnceValue(func() error {
		defer ledger.Close()
		return <-ended
	})
	stop := func() {
		cancel()
		if err := wait(); err != nil && !errors.Is(err, context.Canceled) {
			r.Error(err)
		}
	}
	r.Cleanup(stop)
	return run{r.findQueue(), ledger, stop, wait}
}

func (r *rig) findQueue() *workQueue {
	w := Worker{js: r.js, Log: r.log()}
	eventually(r, "the coordinator", func() bool {
		if answer, err := r.conn.Request(statusSubject, encode(hello{Version: version}), answerTimeout); err == nil {
			s, err := decode[status](answer.Data)
			must(r, err)
			w.attach(r.Context(), s)
		}
		return w.queue.Load() != nil
	})
	return w.queue.Load()
}

// take takes the next batch from the queue.
func (r *rig) take(c run) (m jetstream.Msg, o order) {
	m, err := c.consumer.Next(jetstream.FetchMaxWait(time.Minute))
	must(r, err)
	o, err = decodeOrder(m.Data())
	must(r, err)
	return m, o
}

func (r *rig) store(c run, key string, data []byte) {
	_, err := c.bucket.Create(r.Context(), key, data)
	must(r, err)
}

// oneBlock is a made-up result, by which a total shows how many batches it has.
func oneBlock(o order) result {
	return result{o, "test", soup.Tally{Soups: o.Soups(), Objects: map[string]*soup.Finds{"xs4_33": {Count: 1, Soups: []int64{o.First}}}}}
}

func (r *rig) finishNext(c run) order {
	m, o := r.take(c)
	r.store(c, o.key(), encode(oneBlock(o)))
	ctx, cancel := context.WithTimeout(r.Context(), heartbeat)
	defer cancel()
	_ = m.DoubleAck(ctx) // after the last result, the queue may be gone before it answers
	return o
}

func (r *rig) wantBlocks(c run, want int64) {
	r.Helper()
	must(r, c.wait())
	if got := c.ledger.Total().Objects["xs4_33"].Count; got != want {
		r.Errorf("%d batches were counted, want %d", got, want)
	}
}

func TestWorkersGiveTheLocalCensus(t *testing.T) {
	t.Parallel()
	const soups = 530
	job := testJob
	must(t, job.Symmetry.UnmarshalText([]byte("D2_x")))
	r := newRig(t)
	ended := make(chan error, 1)
	go func() {
		ended <- (&Worker{Machine: search.Machine{Threads: 2}, Log: r.log()}).Join(t.Context(), r.link)
	}()
	r.hear("no search at present")
	ledger, err := search.Open(r.dir, job)
	must(t, err)
	defer ledger.Close()
	must(t, Coordinator{Ledger: ledger, Soups: soups, Log: r.log()}.Use(t.Context(), r.link))
	must(t, <-ended)
	want, err := new(search.Runner).Census(t.Context(), job, search.Batch{End: soups})
	must(t, err)
	if !reflect.DeepEqual(ledger.Total(), want) {
		t.Error("the censuses differ")
	}
	r.hear("joined the search of root k_test in B3/S23 with symmetry D2_x")
}

func TestOnlyASilentWorkerLosesItsBatch(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	c := r.coordinate(1000)
	slow, _ := r.take(c)
	defer keepAlive(slow)()
	time.Sleep(heartbeat / 2) // without its signs of life, the slow batch would come back first
	_, abandoned := r.take(c)
	if _, again := r.take(c); again != abandoned {
		t.Errorf("%v came back, want %v", again.Batch, abandoned.Batch)
	}
}

func TestResultsAreDeletedAndLateOnesIgnored(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	c := r.coordinate(1000)
	results, err := r.js.Stream(t.Context(), resultsStream)
	must(t, err)
	empty := func() bool {
		info, err := results.Info(t.Context())
		return err == nil && info.State.Msgs == 0
	}
	first := r.finishNext(c)
	eventually(t, "the result to go", empty)
	r.store(c, first.key(), encode(oneBlock(first)))
	eventually(t, "the duplicate to go", empty)
	r.finishNext(c)
	r.wantBlocks(c, 2)
}

func TestStoredResultsOutliveTheCoordinator(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	c := r.coordinate(1200)
	late, _ := r.take(c)
	r.finishNext(c)
	r.finishNext(c) // soups 1000 to 1199, which is no batch of the longer search
	c.stop()

	c = r.coordinate(1500)
	must(t, late.Ack())
	for _, want := range []search.Batch{{First: 0, End: 500}, {First: 1000, End: 1500}} {
		if got := r.finishNext(c).Batch; got != want {
			t.Fatalf("ran %v, want %v", got, want)
		}
	}
	r.wantBlocks(c, 3)
}

func TestASearchOutlivesItsServer(t *testing.T) {
	t.Parallel()
	host := Host{Address: "127.0.0.1:0", Token: "secret", Store: t.TempDir()}
	first, err := host.start(t.Context())
	must(t, err)
	defer stop(first)
	r := connectRig(t, Link{URL: host.url(first), Token: host.Token})
	c := r.coordinate(1500)
	r.finishNext(c)

	host.Address = first.Addr().String()
	stop(first)
	second, err := host.start(t.Context())
	must(t, err)
	defer stop(second)
	eventually(t, "the way back", func() bool { return r.conn.Stats().Reconnects > 0 && r.conn.IsConnected() })
	r.finishNext(c)
	r.finishNext(c)
	r.wantBlocks(c, 3)
}

func TestBadResultsAreRefusedAndRunAgain(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(result) []byte{
		"malformed: unexpected end":   func(r result) []byte { return encode(r)[:40] },
		"malformed: it counts 1 soup": func(r result) []byte { r.Tally.Soups = 1; return encode(r) },
		"key of another batch":        func(r result) []byte { r.Root = "other"; return encode(r) },
		"under the key of another":    func(r result) []byte { r.Symmetry = random.C1 + 1; return encode(r) },
		"protocol version 1,":         func(r result) []byte { r.Version = 1; return encode(r) },
		"protocol version 99":         func(r result) []byte { r.Version = 99; return encode(r) },
	} {
		r := newRig(t)
		c := r.coordinate(500)
		m, o := r.take(c)
		r.store(c, o.key(), spoil(oneBlock(o)))
		must(t, m.Ack())
		r.hear(want)
		defer func() { // the rigs mend side by side
			r.finishNext(c)
			r.wantBlocks(c, 1)
		}()
	}
}

func TestOtherVersionsAreRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	others := []int{1, 99}
	for _, v := range others {
		other, err := r.conn.Subscribe(statusSubject, func(m *nats.Msg) { _ = m.Respond(fmt.Appendf(nil, `{"version":%d,"root":[]}`, v)) })
		must(t, err)
		err = (&Worker{Log: r.log()}).Join(t.Context(), r.link)
		if !errors.Is(err, versionError(v)) {
			t.Errorf("version %d: got %v", v, err)
		}
		must(t, other.Unsubscribe())
		must(t, r.conn.Flush())
	}
	r.coordinate(500)
	for _, v := range others {
		_, err := r.conn.Request(statusSubject, encode(hello{Version: v}), time.Minute)
		must(t, err)
		r.hear(fmt.Sprintf("refused a worker: it has protocol version %d,", v))
	}
}

func TestAServerTakesOneSearchAtATime(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.coordinate(500)
	err := Coordinator{Ledger: search.NewLedger(testJob), Soups: 500, Log: r.log()}.Use(t.Context(), r.link)
	if err == nil || !strings.Contains(err.Error(), "has a search already") {
		t.Errorf("got %v", err)
	}
}

func TestTheWindowSlidesWithoutGaps(t *testing.T) {
	for _, done := range []int64{0, 37, 199_999, 9_999_999, 1e12 - 1e8} {
		b := dispatcher{Coordinator: Coordinator{Ledger: search.NewLedger(testJob), Soups: 1e12 + 1}, window: search.Window, next: done}
		if done > 0 {
			b.Ledger.Add(0, soup.Tally{Soups: done})
		}
		for b.slide(); len(b.out) > 0 && b.Ledger.Done() < done+2e8; b.slide() {
			first := b.out[0]
			if len(b.out) > search.Window || first.First != b.Ledger.Done() || first.Check() != nil || first.End > b.Soups {
				t.Fatalf("after %d soups, %d batches are out, from %v", b.Ledger.Done(), len(b.out), first)
			}
			b.Ledger.Add(first.First, soup.Tally{Soups: first.Soups()})
		}
		if b.Ledger.Done() < min(done+2e8, b.Soups) {
			t.Errorf("stopped after %d soups", b.Ledger.Done())
		}
	}
}

func FuzzMessages(f *testing.F) {
	o := order{version, testJob, search.Batch{First: 500, End: 1000}}
	f.Add(encode(o))
	f.Add(encode(oneBlock(o)))
	f.Add(encode(status{Version: version, Job: testJob}))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = decode[hello](data)
		_, _ = decode[status](data)
		o, err := decodeOrder(data)
		if err != nil {
			return
		}
		r, err := decodeResult(version, o.key(), data)
		if err != nil {
			return
		}
		// What is accepted must leave a total that can be saved and read again.
		l := search.NewLedger(r.Job)
		l.Found = func(search.Find) {}
		if r.First > 0 {
			l.Add(0, soup.Tally{Soups: r.First})
		}
		l.Add(r.First, r.Tally)
		must(t, l.Total().Check(0, r.End))
	})
}
