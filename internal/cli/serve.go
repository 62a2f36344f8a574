package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/library"
	"github.com/gameoflife/gameoflife/internal/play/kept"
	"github.com/gameoflife/gameoflife/internal/play/web"
	"github.com/gameoflife/gameoflife/internal/seed"
)

const loopback = "127.0.0.1"

type serveCommand struct {
	console *console
	seed    seedFlags
	engine  engineFlags
	addr    string
	noOpen  bool
}

func newServe(c *console) *cobra.Command {
	s := &serveCommand{console: c, seed: seedFlags{marks: true}}
	cmd := &cobra.Command{
		Use:   "serve [SEED]",
		Short: "Play and edit a pattern in the browser",
		Long: `Play and edit a pattern in the browser. It prints the page's address, opens it,
and serves it until Ctrl-C. Press ? in the page for its keys. Games that you
change are kept, and K in the page lists them.

` + seedHelp,
		Example: `  life serve                        start with a glider gun
  life serve random:512x512         watch a soup
  life serve --addr 8080 --no-open  serve on a fixed port, for an SSH tunnel`,
		RunE: func(cmd *cobra.Command, args []string) error { return s.run(cmd.Context(), args) },
	}
	takesSeed(cmd)
	addFlag(cmd, flag{name: "addr", usage: "listen on this `HOST:PORT` (default: a free port of " + loopback + ")"}, &s.addr, parseAddress)
	cmd.Flags().BoolVar(&s.noOpen, "no-open", false, "do not open the browser")
	s.seed.add(cmd)
	cmd.Flag("input-limit").Usage = "read at most `SIZE` (default: 1GiB, or " + amount.FormatSize(web.DefaultUploadLimit) + " from the page)"
	s.engine.add(cmd)
	addQuietFlag(cmd, c)
	return cmd
}

// parseAddress reads HOST:PORT, :PORT or PORT. Without a host it stays on loopback.
func parseAddress(s string) (string, error) {
	host, port, err := net.SplitHostPort(s)
	if err != nil {
		host, port = "", s
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", errors.New("write a port from 0 to 65535, or a host and a port, as in 127.0.0.1:8080")
	}
	return net.JoinHostPort(cmp.Or(host, loopback), port), nil
}

func (s *serveCommand) run(ctx context.Context, args []string) error {
	first, err := s.load(ctx, args)
	if err != nil {
		return err
	}
	if err := first.prepare(s.console); err != nil {
		return err
	}
	addr := cmp.Or(s.addr, loopback+":0")
	host, _, _ := net.SplitHostPort(addr)
	server, err := web.New(s.config(first, host))
	if err != nil {
		return fmt.Errorf("%s: %w", first.Source, err)
	}
	listener, err := net.Listen("tcp", addr)
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return fmt.Errorf("cannot listen on %s: %w; --addr chooses another address", addr, failed.Err)
	} else if err != nil {
		return err
	}
	defer listener.Close()
	at := listener.Addr().(*net.TCPAddr)
	if !at.IP.IsLoopback() {
		s.console.warnf("%s can be reached from other machines, without encryption; an SSH tunnel is safer", addr)
	}
	if err := s.console.printText(ctx, server.URL(at)+"\n"); err != nil {
		return err
	}
	s.console.noticef("serving until Ctrl-C")
	if !s.noOpen {
		go s.open(server.Invite(at))
	}
	return server.Serve(ctx, listener)
}

// load reads the seed if one is named or piped in, and else gives a pattern to start with.
func (s *serveCommand) load(ctx context.Context, args []string) (*input, error) {
	stdin, err := os.Stdin.Stat()
	if len(args) > 0 || err == nil && (stdin.Mode().IsRegular() || stdin.Mode()&fs.ModeNamedPipe != 0) {
		return s.seed.load(ctx, s.console, args)
	}
	loader, b, err := s.seed.loader(s.console)
	if err != nil {
		return nil, err
	}
	welcome, err := library.ByName(seed.Welcome)
	return &input{loader.Made(welcome, seed.Welcome), b}, err
}

func (s *serveCommand) config(first *input, host string) web.Config {
	if first.Name == "" && first.File != nil && first.File.Mode().IsRegular() {
		first.Name = filepath.Base(first.Source)
	}
	return web.Config{
		Seed: first.Pattern,
		Options: gameoflife.Options{
			Rules: first.Rules, Generation: first.Generation, Engine: s.engine.engine, Threads: s.engine.threads,
			MemoryLimit: first.budget.limit, Progress: first.budget.follow,
		},
		UploadLimit: s.seed.inputLimit,
		HostName:    host,
		Tables:      first.Tables,
		Store:       kept.UserFolder(),
		Warn:        func(text string) { s.console.warnf("%s", text) },
	}
}

func (s *serveCommand) open(url string) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	if err := browser.OpenURL(url); err != nil {
		s.console.noticef("could not open a browser (%v); open the address yourself", err)
	}
}
