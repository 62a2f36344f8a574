package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/gameoflife/gameoflife/internal/search"
	"github.com/gameoflife/gameoflife/internal/search/soup"
)

// BenchmarkBatch measures what a full-sized batch costs the coordinator and its server: to queue it, hand it out,
// store its result on disk, check and fold that, and delete it. The workers, on loopback, hand in one
// real census again and again, moved to their batch's soups. Their share of the messaging is included.
func BenchmarkBatch(b *testing.B) {
	const first, workers = 10_000_000, 16
	size := batchAt(first, search.Endless).Soups()
	census, err := new(search.Runner).Census(b.Context(), testJob, search.Batch{End: size})
	must(b, err)
	moved := func(o order) []byte {
		tally := soup.Tally{Soups: size, Objects: map[string]*soup.Finds{}}
		for code, f := range census.Objects {
			tally.Objects[code] = &soup.Finds{Count: f.Count}
			for _, number := range f.Soups {
				tally.Objects[code].Soups = append(tally.Objects[code].Soups, o.First+number)
			}
		}
		return encode(result{o, "benchmark", tally})
	}

	ledger, err := search.Open(b.TempDir(), testJob)
	must(b, err)
	defer ledger.Close()
	ledger.Add(0, soup.Tally{Soups: first})
	host := Host{Address: "127.0.0.1:0", Token: "secret", Store: b.TempDir()}
	s, err := host.start(b.Context())
	must(b, err)
	defer stop(s)
	r := connectRig(b, Link{URL: host.url(s), Token: host.Token})

	ctx, cancel := context.WithCancel(b.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	running.Go(func() {
		c := Coordinator{Ledger: ledger, Soups: search.Endless, Log: r.log()}
		if err := c.Use(ctx, Link{Token: host.Token, inProcess: s}); !errors.Is(err, context.Canceled) {
			b.Error(err)
		}
	})
	p := r.findQueue()
	b.ResetTimer()
	for range workers {
		running.Go(func() {
			for ctx.Err() == nil {
				if m, err := p.consumer.Next(jetstream.FetchContext(ctx)); err == nil {
					o, _ := decodeOrder(m.Data())
					if _, err := p.bucket.Create(ctx, o.key(), moved(o)); err == nil {
						_ = m.Ack()
					}
				}
			}
		})
	}
	eventually(b, fmt.Sprint(b.N, " batches"), func() bool { return ledger.Done() >= first+int64(b.N)*size })
	b.StopTimer()
	b.ReportMetric(float64(len(moved(order{version, testJob, batchAt(first, search.Endless)}))), "bytes/result")
}
