package rule

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gameoflife/gameoflife/internal/rule/lifelike"
	"github.com/gameoflife/gameoflife/internal/rule/marks"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// ErrUnknown matches the error for a rule that no family spells, and no table is found for.
var ErrUnknown = errors.New("unknown rule")

// unknownError says why a text is no rule.
type unknownError string

func (e unknownError) Error() string { return string(e) + "; " + families }

func (unknownError) Is(target error) bool { return target == ErrUnknown }

// Lookup returns the table that has a name, if there is one.
type Lookup = func(name string) (table.Rule, bool, error)

var nameSigns = strings.NewReplacer("/", "_", `\`, "_", " ", "_")

// TableName returns the name of the table that s would stand for. As in Golly, a slash becomes _.
func TableName(s string) string {
	name, _, _ := strings.Cut(strings.Map(plain, s), ":")
	return nameSigns.Replace(strings.TrimSpace(name))
}

// IsCommonName reports whether a name is one of ours, such as Seeds, which Golly would take for a table's.
func IsCommonName(name string) bool {
	base, _, marked := marks.Cut(name)
	if marked {
		name = base
	}
	named := lookUpBase(name, marked)
	return named != "" && named != lifelike.Rule{}.String()
}

// Parser returns a parser that reads r's String back as r, with any grid.
func (r Rule) Parser() Parser {
	_, marked := As[marks.Rule](r)
	p := Parser{Marks: marked}
	if t, ok := As[table.Rule](r); ok {
		p.Own = func(name string) (table.Rule, bool, error) { return t, name == TableName(t.String()), nil }
	}
	return p
}

// parseNamed reads s without its grid: as a table of the pattern's own, as a family spells it, or as any other table.
func (p Parser) parseNamed(s, body string) (Rule, error) {
	if p.Own != nil {
		if t, found, err := p.Own(TableName(s)); found || err != nil {
			return Of(t), err
		}
	}
	r, _, fault := p.parseBody(body)
	if fault == nil || body == "" {
		return r, fault
	}
	name := TableName(s)
	switch strings.ToLower(name) {
	case "jvn29", "nobili32", "hutton32":
		return Rule{}, errors.New("von Neumann's constructors (JvN29, Nobili32 and Hutton32) are not supported, as no rule table defines them")
	}
	if p.Tables != nil {
		if t, found, err := p.Tables(name); found || err != nil {
			return Of(t), err
		}
	}
	if t, found := table.Builtin(name); found {
		return Of(t), nil
	}
	if cause, ok := errors.AsType[unknownError](fault); ok && p.Searched != nil && !strings.ContainsAny(body, "/,") {
		fault = unknownError(fmt.Sprintf("%s, and there is no %.60q %s", string(cause), name+".rule", p.Searched()))
	}
	return Rule{}, fault
}
