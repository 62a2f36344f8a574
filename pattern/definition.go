package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/rulefile"
	ruletable "github.com/gameoflife/gameoflife/internal/rule/table"
)

// A pattern's file may hold the rule file that defines its rule. In RLE that
// follows the !, as Golly has it. Golly takes any such line in macrocell for a
// node, so there each line is behind a mark that it skips.
const (
	ruleHeading     = "@RULE"
	definitionMark  = "#@"
	continuedMark   = "#+" // goes on with the line above
	longestLinePart = 4000 // as for a remark
)

// definition is the text of a rule file within a pattern's.
type definition struct {
	name string
	line int // of its heading; 0 if there is none
	text []byte
}

// definedName returns the name on a tidy line that starts a definition.
func definedName(text string) (name string, ok bool) {
	name, ok = strings.CutPrefix(text, ruleHeading+" ")
	return strings.TrimSpace(name), ok
}

// mayDefineStates reports whether a definition below an RLE body may give more states to a rule that seems to have two.
func (d *decoder) mayDefineStates() bool {
	ahead := d.src.unread()
	if d.src.split.ended {
		return d.src.split.stage != undefined
	}
	// The end is out of sight, so the cells must tell.
	return d.src.split.stage != undefined || !strings.Contains(orConway(d.pattern.Rule), "/") && !bytes.ContainsAny(ahead, "boO")
}

// addDefinition takes a line of the definition.
func (d *decoder) addDefinition(line string, number int) error {
	if d.definition.line == 0 {
		text, _ := tidy(line)
		name, _ := definedName(text)
		d.definition = definition{name: rule.TableName(name), line: number}
	}
	d.definition.text = append(append(d.definition.text, line...), '\n')
	d.textBytes += 2 * int64(len(line)+1) // in a slice that grows by copying
	return d.checkMemory()
}

// refuseLoneDefinition refuses a definition that has no RLE above it.
func (d *decoder) refuseLoneDefinition() error {
	return d.eachLine(func(_, text string, number int) error {
		name, ok := definedName(text)
		switch {
		case !ok:
			return nil
		case d.src.split.last == none:
			return syntaxError(number, "this is the rule file of %s, not a pattern: open a pattern of that rule", quote(name))
		}
		return syntaxError(number, "the definition of %s is not directly below its pattern, which was read without it", quote(name))
	})
}

// readMarkedDefinition takes a macrocell line that starts with either mark.
func (d *decoder) readMarkedDefinition(line, mark string, number int) error {
	_, line, _ = strings.Cut(line, mark)
	if mark == continuedMark {
		d.definition.text = d.definition.text[:len(d.definition.text)-1]
	}
	return d.addDefinition(strings.TrimPrefix(line, " "), number)
}

// useDefinition makes the table that the file defines the one that its name stands for.
func (d *decoder) useDefinition() error {
	def := d.definition
	if def.line == 0 {
		return nil
	}
	name := rule.TableName(d.ruleInForce())
	switch isInForce := strings.EqualFold(name, def.name); {
	case !isInForce && d.override != "":
		d.notice("the rule %s that the file defines is dropped, as %s stands in for it", quote(def.name), quote(d.override))
		d.defined = func(string) (ruletable.Rule, bool, error) { return ruletable.Rule{}, false, nil }
		return nil
	case !isInForce:
		return syntaxError(def.line, "the file defines the rule %s, but its pattern is of the rule %s: give both the same name",
			quote(def.name), quote(orConway(d.ruleInForce())))
	}
	t, err := ruletable.Read(bytes.NewReader(def.text), name, d.memoryLimit)
	if fault, ok := errors.AsType[*ruletable.Error](err); ok && !errors.Is(err, limit.ErrMemory) {
		return syntaxError(def.line+max(fault.Line-1, 0), "in the rule %s: %v", quote(name), fault.Cause)
	}
	d.defined = rule.Of(t).Parser().Own
	return err
}

func isTable(rules gameoflife.Rules) bool {
	_, is := rule.As[ruletable.Rule](rule.Rule(rules))
	return is
}

// definitionOf returns the rule file that must go with a pattern, or "" if its reader will not need one.
func (e *encoder) definitionOf(p Pattern) string {
	rules, _ := p.Rules()
	t, ok := rule.As[ruletable.Rule](rule.Rule(rules))
	if !ok {
		return ""
	}
	if found, err := rulefile.Parser(e.tables, nil, e.memoryLimit).Parse(t.String()); err == nil && found == rule.Of(t) {
		return ""
	}
	return t.Source()
}

func (e *encoder) writeMarkedDefinition(source string) {
	for line := range strings.Lines(source) {
		line = strings.TrimSuffix(line, "\n")
		for mark := definitionMark; mark == definitionMark || line != ""; mark = continuedMark {
			end := min(len(line), longestLinePart)
			for end < len(line) && !utf8.RuneStart(line[end]) {
				end--
			}
			if end == 0 {
				fmt.Fprintln(e.out, mark) // a bufio.Writer repeats its first error
			} else {
				fmt.Fprintln(e.out, mark, line[:end])
			}
			line = line[end:]
		}
	}
}
