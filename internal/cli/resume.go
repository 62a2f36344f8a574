package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/amount"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/pattern"
)

// rescue saves a run that cannot finish. It returns the cause, with advice on how to go on.
func (r *runCommand) rescue(ctx context.Context, g *game, kept *partial, cause error) error {
	stopped := errors.As(cause, new(*stoppedError))
	switch {
	case ctx.Err() != nil && !stopped: // Ctrl-C may have ended the reader of a pipe first
		cause = &stoppedError{g.source, g.generation(), ctx.Err()}
	case r.seed.each, kept == nil && !stopped:
		return cause
	}
	if kept == nil {
		return advise(cause, "Nothing was saved. With -o FILE, a run that stops keeps its last generation.")
	}
	if kept.taken && kept.holds == nil && !kept.wouldGain(g, g.generation()) {
		return advise(cause, fmt.Sprintf("The run had not left its seed, so %s stays as it was.", kept.file))
	}
	var advice []string
	g.release()
	switch err := kept.save(ctx, g); {
	case errors.Is(err, context.Canceled):
		cause = &stoppedError{g.source, g.generation(), err}
		advice = append(advice, fmt.Sprintf("Generation %v was not saved, as that was interrupted too.", g.generation()))
	case err != nil:
		advice = append(advice, fmt.Sprintf("Generation %v was not saved: %v.", g.generation(), err))
	}
	if kept.holds == nil {
		return advise(cause, advice...)
	}
	saved := fmt.Sprintf("Generation %v is saved in %s.", kept.holds, kept.file)
	if errors.Is(cause, limit.ErrDepth) {
		return advise(cause, append(advice, saved)...)
	}
	how, command := r.resumption(g, kept, cause)
	return advise(cause, append(advice, saved+" "+how+":", "  "+command)...)
}

// resumption returns the command that goes on from the partial file, changed so that it does not fail in the same way.
func (r *runCommand) resumption(g *game, kept *partial, cause error) (how, command string) {
	how, out, memory := "To resume", r.output, r.seed.memory
	switch {
	case errors.Is(cause, gameoflife.ErrMemoryLimit):
		how, memory = "To resume with twice the memory", 2*g.budget.limit
	case errors.As(cause, new(formatError)):
		how, out = "To finish in macrocell, which holds any size", r.output.asMacrocell()
	}
	from := kept.file
	if strings.HasPrefix(from, "-") {
		from = "./" + from
	}
	words := []string{os.Args[0], "run", from, "--to", g.last.String(), "-o", out.file}
	add := func(wanted bool, flag ...string) {
		if wanted {
			words = append(words, flag...)
		}
	}
	byName, _ := pattern.FormatForFile(out.file)
	add(out.format != byName, "--format", string(out.format))
	add(r.seed.rule != "" && !kept.hasTable, "--rule", kept.about.Rule)
	add(r.every != nil, "--every", r.every.String())
	add(r.checkpoint > 0, "--checkpoint", r.checkpoint.String())
	add(r.engine.engine != gameoflife.Auto, "--engine", string(r.engine.engine))
	add(r.engine.threads > 0, "--threads", strconv.Itoa(r.engine.threads))
	add(memory > 0, "--memory", amount.FormatSize(memory))
	if kept.own != nil {
		add(kept.own.Size() > defaultInputLimit, "--input-limit", amount.FormatSize(kept.own.Size()))
	}
	add(r.json, "--json")
	add(r.console.quiet, "--quiet")
	for i, word := range words {
		words[i] = quote(word, runtime.GOOS == "windows")
	}
	return how, strings.Join(words, " ")
}

// asMacrocell returns a like output in macrocell, whose name no file has yet.
func (o *output) asMacrocell() output {
	name, _, compression := o.nameParts()
	file := name + ".mc" + compression
	for n := 2; ; n++ {
		if _, err := os.Lstat(file); err != nil {
			return output{file: file, format: pattern.Macrocell}
		}
		file = fmt.Sprintf("%s-%d.mc%s", name, n, compression)
	}
}

// quote writes a word so that a shell reads it back unchanged.
func quote(word string, windows bool) string {
	plain := "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:"
	if windows {
		plain += `\`
	}
	switch {
	case word != "" && strings.Trim(word, plain) == "":
		return word
	case windows:
		return `"` + word + `"` // no file's name holds a double quote
	case printable(word) == word && !strings.Contains(word, "\t"):
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	// What a terminal would obey can only be shown as an escape.
	escaped := []byte("$'")
	for _, b := range []byte(word) {
		if strings.IndexByte(plain, b) >= 0 {
			escaped = append(escaped, b)
		} else {
			escaped = fmt.Appendf(escaped, `\%03o`, b)
		}
	}
	return string(escaped) + "'"
}
