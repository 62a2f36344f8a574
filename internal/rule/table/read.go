package table

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"

	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/yield"
)

const (
	maxText = 64 << 20
	maxName = 200
	// textCopies is how many times its size a file may take in memory while it is read.
	textCopies = 8
)

// Read reads a rule file, or the bare body of a @TABLE or @TREE section. The
// rule has the given name, or if that is empty the one on its @RULE line. A
// memoryLimit of 0 is none. Faults in the file are of type [*Error].
func Read(r io.Reader, name string, memoryLimit int64) (Rule, error) {
	if memoryLimit <= 0 {
		memoryLimit = math.MaxInt64
	}
	data, err := io.ReadAll(io.LimitReader(r, min(maxText, memoryLimit/textCopies)+1))
	switch {
	case err != nil:
		return Rule{}, err
	case len(data) > maxText:
		return Rule{}, faultAt(0, "a rule file may be at most %s long", limit.Size(maxText))
	case int64(len(data)) > memoryLimit/textCopies:
		return Rule{}, &Error{Cause: limit.MemoryError("the rule file", memoryLimit)}
	}
	f := split(decode(data))
	def := &definition{name: cmp.Or(name, f.name), keeps: 1}
	if err := checkName(def.name); err != nil {
		return Rule{}, &Error{Cause: err}
	}
	switch f.kind {
	case "@TABLE":
		err = def.readTable(f.body, memoryLimit)
	case "@TREE":
		err = def.readTree(f.body)
	default:
		err = faultAt(0, "it has no @TABLE or @TREE section, so it defines no rule")
	}
	if err != nil {
		return Rule{}, err
	}
	if born := (Rule{def}).Next(new([9]uint8)); born != 0 {
		return Rule{}, faultAt(0, "under %s empty space turns to state %d, which would fill the board at once; "+
			"a cell in state 0 with only 0s around it must stay 0", def.name, born)
	}
	def.colours, def.names = readColours(f.colours, def.states), readNames(f.names, def.states)
	def.source = "@RULE " + def.name + "\n" + f.rest
	return intern(def), nil
}

func faultAt(line int, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
}

func checkName(name string) error {
	switch {
	case name == "":
		return errors.New("the rule has no name; start the file with a line such as @RULE MyRule")
	case len(name) > maxName:
		return fmt.Errorf("a rule's name may be at most %d bytes long", maxName)
	case strings.ContainsRune(name, ':') || len(strings.Fields(name)) != 1 || name != decode([]byte(name)) || name != strings.TrimSpace(name):
		return fmt.Errorf("%q cannot name a rule; use letters, digits and signs, without blanks or colons", name)
	}
	return nil
}

// decode returns a file as UTF-8 with LF line ends, plain blanks and nothing invisible.
func decode(data []byte) string {
	if len(data) >= 2 {
		little := bytes.HasPrefix(data, []byte("\xff\xfe")) || data[0] != 0 && data[1] == 0
		big := bytes.HasPrefix(data, []byte("\xfe\xff")) || data[0] == 0 && data[1] != 0
		if little || big {
			// Decoders replace what they cannot read, and never fail.
			data, _ = utf16.UTF16(utf16.Endianness(little), utf16.IgnoreBOM).NewDecoder().Bytes(data)
		}
	}
	if !utf8.Valid(data) {
		data, _ = charmap.Windows1252.NewDecoder().Bytes(bytes.TrimPrefix(data, []byte("\ufeff")))
	}
	return strings.Map(func(c rune) rune {
		switch {
		case ' ' <= c && c <= '~', c == '\n', c == '\t':
			return c
		case unicode.IsSpace(c):
			return ' '
		case '！' <= c && c <= '～':
			return c - '！' + '!'
		case unicode.IsControl(c), unicode.Is(unicode.Cf, c):
			return -1
		}
		return c
	}, lineEnds.Replace(string(data)))
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// section is the lines under a heading.
type section struct {
	text    string
	heading int // its line number
}

// lines yields each line that holds more than a comment, without the comment, after its number.
func (s section) lines(yieldLine func(int, string) bool) {
	number := s.heading
	for line := range strings.Lines(s.text) {
		yield.Count()
		number++
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); line != "" && !yieldLine(number, line) {
			return
		}
	}
}

type file struct {
	name           string
	rest           string // all but the @RULE line
	kind           string // the heading of body
	body           section
	colours, names section
}

// split finds the sections of a file.
func split(text string) (f file) {
	text = tidy(text)
	var rest strings.Builder
	open, start, at, number := &section{}, 0, 0, 0
	for line := range strings.Lines(text) {
		yield.Count()
		number++
		at += len(line)
		heading, after := headingOf(line)
		if heading != "" {
			open, start = &section{}, at
		}
		switch {
		case heading == "@RULE":
			if words := strings.Fields(after); f.name == "" && len(words) > 0 {
				f.name = words[0]
			}
			continue
		case f.kind == "" && (heading == "@TABLE" || heading == "@TREE"):
			f.kind, open = heading, &f.body
		case heading == "@COLORS":
			open = &f.colours
		case heading == "@NAMES":
			open = &f.names
		}
		if heading != "" {
			open.heading = number
		}
		open.text = text[start:at]
		rest.WriteString(line)
	}
	f.rest = strings.Trim(rest.String(), "\n") + "\n"
	if f.kind == "" {
		return f.bare(text)
	}
	return f
}

// bare takes a text for the body of a section, if it starts like one.
func (f file) bare(text string) file {
	for _, line := range (section{text: text}).lines {
		switch key, _, _ := setting(line); key {
		case "n_states", "neighborhood":
			f.kind = "@TABLE"
		case "num_states", "num_neighbors", "num_nodes":
			f.kind = "@TREE"
		}
		break
	}
	f.body.text, _, _ = strings.Cut(text, "\n@")
	f.rest = f.kind + "\n" + f.rest
	return f
}

func headingOf(line string) (heading, after string) {
	if line = strings.TrimLeft(line, " \t"); !strings.HasPrefix(line, "@") {
		return "", ""
	}
	end := strings.IndexAny(line, " \t\n#") // every line has its end
	return strings.ToUpper(line[:end]), line[end:]
}

// tidy trims the end of each line, and blanks the code fences of a forum's
// post. After a fence that closes a definition, the rest is talk.
func tidy(text string) string {
	var out strings.Builder
	out.Grow(len(text) + 1)
	defined := false
	for line := range strings.Lines(text) {
		yield.Count()
		line = strings.TrimRight(line, " \t\n")
		trimmed := strings.TrimLeft(line, " \t")
		if len(trimmed) >= 6 && strings.EqualFold(trimmed[:6], "[code]") {
			line = trimmed[6:]
		}
		fence := strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")
		if fence {
			line = ""
		} else if at := len(line) - 7; at >= 0 && strings.EqualFold(line[at:], "[/code]") {
			line, fence = strings.TrimRight(line[:at], " \t"), true
		}
		out.WriteString(line)
		out.WriteByte('\n')
		defined = defined || strings.HasPrefix(trimmed, "n_states") || strings.HasPrefix(trimmed, "num_states")
		if fence && defined {
			break
		}
	}
	return out.String()
}

// setting cuts a line such as "n_states:3" or "num_nodes=9". The key is in lower case.
func setting(line string) (key, value string, found bool) {
	at := strings.IndexAny(line, ":=")
	if at < 0 {
		return "", "", false
	}
	return strings.ToLower(strings.TrimSpace(line[:at])), strings.TrimSpace(line[at+1:]), true
}
