package playback

// A record is a timeline and a moment of it, as text. The file docs/serve.md gives its format.

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format/macrocell"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/quad"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

const (
	recordMark = "life game 1"
	endMark    = "end"
	tableMark  = "table "
	tableSign  = "@" // before a name that a table of the record has, whatever else has it too
)

// Export writes the current timeline and moment. If it fails, what it wrote is no record.
func (s *Session) Export(w io.Writer) error {
	s.mu.Lock()
	t, now, about := s.timeline, s.state.Moment, s.state.About
	s.mu.Unlock()
	description, err := json.Marshal(about)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it repeats its first error
	fmt.Fprintf(out, "%s\n%s\n", recordMark, description)
	defined := map[string]table.Rule{}
	write := func(kind string, generation *big.Int, rules gameoflife.Rules, trees ...quad.Tree) error {
		spelling := rules.String()
		if t, ok := rule.As[table.Rule](rule.Rule(rules)); ok {
			if spelling = tableSign + spelling; defined[t.String()] != t {
				defined[t.String()] = t
				source, _ := json.Marshal(t.Source()) // a string cannot fail
				fmt.Fprintf(out, "%s%s\n", tableMark, source)
			}
		}
		fmt.Fprintln(out, kind, generation, spelling)
		for _, tree := range trees {
			nodes, err := macrocell.Encode(tree, false, s.SavingLimit())
			if err != nil {
				return err
			}
			fmt.Fprintln(out, macrocell.Mark)
			if err := nodes.Write(out); err != nil {
				return err
			}
			fmt.Fprintln(out, endMark)
		}
		return nil
	}
	for _, e := range t {
		kind, trees := "board", []quad.Tree{e.cells}
		if !e.whole {
			kind, trees = "patch", []quad.Tree{e.changed, e.cells}
		}
		if err := write(kind, e.generation, e.rules, trees...); err != nil {
			return err
		}
	}
	trees := []quad.Tree{quad.Tree(now.Board)}
	if t.wholeAt(now.Generation) != nil {
		trees = nil
	}
	if err := write("now", now.Generation, now.Rules, trees...); err != nil {
		return err
	}
	return out.Flush()
}

// Record is a game that has been read, and is ready for Import.
type Record struct {
	about About
	last  *edit
	now   Moment
}

// ReadRecord reads what Export wrote. It changes nothing.
func (s *Session) ReadRecord(r io.Reader) (Record, error) {
	in := recordReader{session: s, lines: bufio.NewScanner(r), room: s.SavingLimit(), tables: map[string]table.Rule{}}
	in.lines.Buffer(nil, int(min(in.room, 1<<30)))
	about, last, now, err := in.read()
	if err != nil {
		return Record{}, fmt.Errorf("line %d of the kept game: %w", in.number, err)
	}
	return Record{about, last, now}, nil
}

// Import loads a record. If it fails, nothing has changed.
func (s *Session) Import(r Record) error { return s.load(r.last, r.now, r.about) }

type recordReader struct {
	session *Session
	lines   *bufio.Scanner
	number  int                   // of the last line read
	room    int64                 // the memory left
	tables  map[string]table.Rule // the latest of each name
}

func (r *recordReader) line() (string, error) {
	r.number++
	for r.lines.Scan() {
		if line := strings.Trim(r.lines.Text(), " \t\ufeff"); line != "" {
			return line, nil
		}
		r.number++
	}
	if err := r.lines.Err(); err != nil {
		return "", err
	}
	return "", errors.New("it is cut short")
}

func (r *recordReader) expect(mark string) error {
	line, err := r.line()
	if err == nil && line != mark {
		err = fmt.Errorf("found %.40q where this version of life expects %q", line, mark)
	}
	return err
}

func (r *recordReader) read() (about About, last *edit, now Moment, err error) {
	if err := r.expect(recordMark); err != nil {
		return about, nil, now, err
	}
	line, err := r.line()
	if err == nil {
		err = json.Unmarshal([]byte(line), &about)
	}
	for err == nil {
		var kind string
		if kind, now, err = r.heading(); err == nil && kind == "now" && last != nil {
			now, err = r.present(timelineOf(last), now)
			break
		} else if err == nil {
			last, err = r.edit(last, kind, now)
		}
	}
	return about, last, now, err
}

// heading reads the kind of a section, and its moment without the board.
func (r *recordReader) heading() (kind string, m Moment, err error) {
	line, err := r.line()
	for err == nil && strings.HasPrefix(line, tableMark) {
		if err = r.define(line[len(tableMark):]); err == nil {
			line, err = r.line()
		}
	}
	if err != nil {
		return "", m, err
	}
	fields, ok := strings.Fields(line), false
	if len(fields) == 3 && len(fields[1]) <= limit.MaxLevel {
		m.Generation, ok = new(big.Int).SetString(fields[1], 10)
	}
	if !ok || m.Generation.Sign() < 0 || m.Generation.BitLen() > limit.MaxLevel {
		return "", m, fmt.Errorf("expected a kind, a generation and a rule, but found %.40q", line)
	}
	m.Rules, err = r.rules(fields[2])
	return fields[0], m, err
}

// define reads a rule file from a JSON string.
func (r *recordReader) define(quoted string) error {
	var source string
	if err := json.Unmarshal([]byte(quoted), &source); err != nil {
		return err
	}
	t, err := table.Read(strings.NewReader(source), "", max(r.room, 1))
	if err != nil {
		return fmt.Errorf("its rule table: %w", err)
	}
	r.tables[t.String()] = t
	r.room -= int64(len(source))
	return nil
}

func (r *recordReader) rules(spelling string) (gameoflife.Rules, error) {
	name, isTable := strings.CutPrefix(spelling, tableSign)
	if !isTable {
		return gameoflife.RuleParser{Marks: true}.Parse(spelling)
	}
	name, _, _ = strings.Cut(name, ":")
	t, ok := r.tables[name]
	if !ok {
		return gameoflife.Rules{}, fmt.Errorf("no table above is named %.40q", name)
	}
	return gameoflife.Rules(rule.Of(t).On(rule.GridOf(spelling))), nil
}

func (r *recordReader) edit(previous *edit, kind string, m Moment) (e *edit, err error) {
	e = &edit{previous: previous, generation: m.Generation, rules: m.Rules, whole: kind == "board"}
	switch {
	case previous != nil && previous.generation.Cmp(m.Generation) >= 0:
		return nil, errors.New("its edits are out of order")
	case kind == "patch" && previous != nil:
		e.changed, err = r.tree()
	case !e.whole:
		return nil, fmt.Errorf("%.40q cannot stand here", kind)
	}
	if err == nil {
		e.cells, err = r.tree()
	}
	if err != nil {
		return nil, err
	}
	return e, r.session.check(e.apply(gameoflife.Board{}))
}

// present gives the current moment its board.
func (r *recordReader) present(t timeline, now Moment) (Moment, error) {
	if now.Generation.Cmp(t[0].generation) < 0 || now.Rules != t.until(now.Generation).last().rules {
		return now, errors.New("its current generation does not follow from its edits")
	}
	if e := t.wholeAt(now.Generation); e != nil {
		return e.apply(now.Board), nil
	}
	cells, err := r.tree()
	now.Board = gameoflife.Board(cells)
	return now, err
}

func (r *recordReader) tree() (quad.Tree, error) {
	if r.room <= 0 {
		return quad.Tree{}, limit.MemoryError("it", r.session.SavingLimit())
	}
	decoder := macrocell.NewDecoder(r.room)
	err := r.expect(macrocell.Mark)
	for err == nil {
		var line string
		if line, err = r.line(); line == endMark {
			tree := decoder.Tree()
			r.room -= tree.Bytes() + editBytes
			return tree, nil
		} else if err == nil {
			err = decoder.Line(line, false)
		}
	}
	return quad.Tree{}, err
}
