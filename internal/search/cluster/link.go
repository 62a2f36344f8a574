package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/gameoflife/gameoflife/internal/interrupt"
)

// Link is the way to a NATS server.
type Link struct {
	URL   string // or several, with commas between them
	Token string
	CA    string // a file of certificates to trust; if it is set, TLS is required

	inProcess nats.InProcessConnProvider // used instead of URL, if set
}

// String names the servers, without any password.
func (l Link) String() string {
	var names []string
	for server := range strings.SplitSeq(l.URL, ",") {
		if u, err := url.Parse(server); err == nil {
			names = append(names, u.Scheme+"://"+u.Host)
		}
	}
	return strings.Join(names, ",")
}

// connect waits until the server is there. The connection then mends itself, unless it is refused.
func (l Link) connect(ctx context.Context, log Log) (*nats.Conn, error) {
	options := []nats.Option{
		nats.Name("life"), nats.Timeout(answerTimeout), nats.PingInterval(answerTimeout),
		nats.MaxReconnects(-1), nats.ReconnectWait(retryDelay), nats.ReconnectJitter(retryDelay, retryDelay),
		nats.ReconnectBufSize(-1), // callers try again themselves
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the default one prints
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { log.Noticef("lost %v; waiting for it", l) }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Noticef("reached %v again", l) }),
	}
	if !strings.Contains(l.URL, "@") { // else the URL has the server's own credentials
		options = append(options, nats.Token(l.Token))
	}
	if l.CA != "" {
		options = append(options, nats.RootCAs(l.CA))
	}
	if l.inProcess != nil {
		options = append(options, nats.InProcessServer(l.inProcess))
	}
	for told := false; ; told = true {
		var conn *nats.Conn
		err := interrupt.Do(ctx, func() (err error) {
			conn, err = nats.Connect(l.URL, options...)
			return err
		})
		switch {
		case err == nil:
			return conn, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case !unreachable(err):
			return nil, l.refusal(err)
		case !told:
			log.Noticef("cannot reach %v (%v); waiting for it", l, err)
		}
		sleep(ctx, retryDelay)
	}
}

// unreachable reports whether waiting may mend a failure to connect.
func unreachable(err error) bool {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Op != "remote error" // which is a refusal by TLS
	}
	return errors.Is(err, nats.ErrNoServers) || errors.Is(err, nats.ErrTimeout) || errors.Is(err, io.EOF)
}

// refusal explains why a connection failed for good.
func (l Link) refusal(err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case err == nil:
		return fmt.Errorf("%v closed the connection", l)
	case strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR):
		return fmt.Errorf("%v refused the token; set LIFE_TOKEN to the secret that the server was started with", l)
	case strings.Contains(strings.ToLower(err.Error()), "connections exceeded"):
		return fmt.Errorf("%v takes no more connections; raise its max_connections, or the account's", l)
	case untrusted:
		return fmt.Errorf("%v: %w; use a host name that the certificate has, and give its issuer with --tls-ca FILE", l, err)
	case errors.Is(err, nats.ErrSecureConnWanted):
		return fmt.Errorf("%v does not offer TLS; start the search with --tls-cert and --tls-key", l)
	}
	return fmt.Errorf("cannot connect to %v: %w", l, err)
}

// sleep waits for a while, or until ctx ends.
func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

// briefly gives one request to the server a time limit.
func briefly[T any](ctx context.Context, request func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	return request(ctx)
}
