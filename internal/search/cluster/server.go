package cluster

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/nats-io/nats-server/v2/server"
)

// Host describes the embedded server.
type Host struct {
	Address   string // HOST:PORT; port 0 is any that is free
	Token     string
	Cert, Key string // files; if they are set, TLS is required
	Store     string // a folder
}

func (h Host) options() (*server.Options, error) {
	host, portText, err := net.SplitHostPort(h.Address)
	if err != nil {
		return nil, err
	}
	port, err := strconv.Atoi(portText)
	if err != nil {
		return nil, err
	}
	if port == 0 {
		port = server.RANDOM_PORT
	}
	opts := &server.Options{
		ServerName: "life", Host: host, Port: port, NoSigs: true,
		Authorization: h.Token, AuthTimeout: 2 * answerTimeout.Seconds(),
		JetStream: true, StoreDir: h.Store,
		SyncAlways: true, // a result is on disk before its worker hears so
		MaxPayload: 8 << 20,
	}
	if h.Cert != "" {
		pair, err := tls.LoadX509KeyPair(h.Cert, h.Key)
		if err != nil {
			return nil, fmt.Errorf("cannot use the certificate %s with the key %s: %w", h.Cert, h.Key, err)
		}
		opts.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
		opts.TLSTimeout = answerTimeout.Seconds()
	}
	return opts, nil
}

// start returns a server that takes connections. The caller stops it.
func (h Host) start(ctx context.Context) (*server.Server, error) {
	opts, err := h.options()
	if err != nil {
		return nil, err
	}
	s, err := server.NewServer(opts)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", h.Address, err)
	}
	failures := make(fatalLog, 1)
	s.SetLogger(failures, false, false)
	s.Start()
	for err == nil && !s.ReadyForConnections(retryDelay) {
		select {
		case failure := <-failures:
			err = fmt.Errorf("cannot listen on %s: %s", h.Address, failure)
		default:
			err = ctx.Err()
		}
	}
	if err != nil {
		stop(s)
		return nil, err
	}
	return s, nil
}

func stop(s *server.Server) {
	s.Shutdown()
	s.WaitForShutdown()
}

// url returns the address for workers to join.
func (h Host) url(s *server.Server) string {
	scheme := "nats://"
	if h.Cert != "" {
		scheme = "tls://"
	}
	host, _, _ := net.SplitHostPort(h.Address)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = hostname()
	}
	_, port, _ := net.SplitHostPort(s.Addr().String())
	return scheme + net.JoinHostPort(host, port)
}

func hostname() string {
	if name, err := os.Hostname(); err == nil {
		return name
	}
	return "localhost"
}

// fatalLog keeps the server's first fatal error, which it reports in no other way.
type fatalLog chan string

func (l fatalLog) Fatalf(format string, args ...any) {
	select {
	case l <- fmt.Sprintf(format, args...):
	default:
	}
}

func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}
