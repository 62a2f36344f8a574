package editor

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/table"
	"github.com/gameoflife/gameoflife/pattern"
)

// mostTables is how many rule tables an editor knows by name. A game keeps its own regardless.
const mostTables = 64

var ruleFileName = regexp.MustCompile(`(?i)\.(rule|table|tree)(\.txt)?$`)

// sniff reports whether a request holds a rule file, by its name or its first word. It returns the request with its body whole.
func sniff(r Request) (_ Request, isRule bool) {
	body := bufio.NewReader(r.Body)
	start, err := body.Peek(64)
	if r.Body = body; err != nil { // Peek has used it up
		r.Body = io.MultiReader(bytes.NewReader(start), failing{err})
	}
	before, _, found := bytes.Cut(start, []byte("@RULE"))
	fence := strings.ToLower(strings.Trim(string(before), "\ufeff` \t\r\n"))
	return r, ruleFileName.MatchString(r.Params["name"]) || found && (fence == "" || fence == "[code]")
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// openTable makes a rule file's rule known by name. A game that plays a table of that name changes to the new one.
func (e *Editor) openTable(ctx context.Context, r Request) (Reply, error) {
	// As in Golly the file's name counts, but not one such as "Codd (1).rule", which a browser made up.
	name := ruleFileName.ReplaceAllString(r.Params["name"], "")
	if name == r.Params["name"] || strings.ContainsAny(name, " (") {
		name = ""
	}
	t, err := table.Read(stoppable{ctx: ctx, r: r.Body}, name, e.session.MemoryLimit())
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return Reply{}, err
	}
	return e.answerWithNotices(nil, func() error {
		e.hold(t)
		playing := rule.Rule(e.session.State().Rules)
		if old, ok := rule.As[table.Rule](playing); !ok || old == t || old.String() != t.String() {
			e.tell(fmt.Sprintf("the rule %v is ready: open a pattern of it, or choose it among the rules", t))
			return nil
		}
		e.tell(fmt.Sprintf("the game now plays this version of %v", t))
		return e.playBy(gameoflife.Rules(rule.Of(t).On(playing.Grid())))
	})
}

// hold puts a table first among those known. It makes a new slice, as requests read the old one without the lock.
func (e *Editor) hold(t table.Rule) {
	others := slices.DeleteFunc(slices.Clone(e.held), func(other table.Rule) bool { return other.String() == t.String() })
	e.held = slices.Insert(others[:min(len(others), mostTables-1)], 0, t)
}

// holdIfNew keeps the table of a pattern or a game within reach by its name, unless that name means something already.
func (e *Editor) holdIfNew(rules gameoflife.Rules) {
	t, ok := rule.As[table.Rule](rule.Rule(rules))
	if !ok || slices.Contains(e.heldNames(), t.String()) {
		return
	}
	if _, err := rule.Parse(t.String()); err != nil {
		e.hold(t)
	}
}

func (e *Editor) heldNames() (names []string) {
	for _, t := range e.held {
		names = append(names, t.String())
	}
	return names
}

// rulesOf returns a pattern's rules, or says which file they need.
func rulesOf(p pattern.Pattern) (gameoflife.Rules, error) {
	rules, err := p.Rules()
	if name, _, _ := strings.Cut(p.Rule, ":"); errors.Is(err, rule.ErrUnknown) && !strings.ContainsAny(name, "/,") {
		err = missingTableError(rule.TableName(name))
	}
	return rules, err
}

type missingTableError string

func (name missingTableError) Error() string {
	return fmt.Sprintf("the rule %.80s is not built in; drop the file %.80[1]s.rule on the page, or open it", string(name))
}
