package seed

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/rulefile"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// UseRule makes a rule stand in for every seed's own. It may be the path of a rule file, with any grid after it.
func (l *Loader) UseRule(text string) error {
	path, grid, isPath := CutRulePath(text)
	if !isPath {
		l.Reader.Rule = text
		return nil
	}
	file := filepath.Base(path)
	name := strings.Map(func(c rune) rune {
		if strings.ContainsRune("$!#=:;,", c) { // which a header cannot hold
			return '_'
		}
		return c
	}, strings.TrimSuffix(file, filepath.Ext(file)))
	var err error
	l.chosen, err = folder(filepath.Dir(path)).Read(file, rule.TableName(name), l.Reader.MemoryLimit)
	if err == nil {
		l.Reader.Rule = l.chosen.String() + grid
	}
	return err
}

// CutRulePath parts the path of a rule file from the grid after it, which keeps its colon.
func CutRulePath(text string) (path, grid string, isPath bool) {
	isRuleFile := func(path string) bool {
		return slices.Contains(rulefile.Extensions[:], strings.ToLower(filepath.Ext(path)))
	}
	if colon := strings.LastIndexByte(text, ':'); colon >= 0 && !isRuleFile(text) {
		return text[:colon], text[colon:], isRuleFile(text[:colon])
	}
	return text, "", isRuleFile(text)
}

// CheckRule refuses a rule that stands in for the seed's, unless it can run or the seed's file may yet define it.
func (l Loader) CheckRule(word string) error {
	if l.Reader.Rule == "" {
		return nil
	}
	_, err := l.in(word).parse(l.Reader.Rule)
	if file, _ := cutMember(word); isFile(file) && errors.Is(err, rule.ErrUnknown) && !strings.Contains(l.Reader.Rule, "/") {
		return nil
	}
	return err
}

func (l Loader) parse(name string) (gameoflife.Rules, error) {
	parser := rulefile.Parser(l.Reader.RuleParser.Tables, nil, l.Reader.MemoryLimit)
	parser.Marks = l.Reader.RuleParser.Marks
	r, err := parser.Parse(name)
	return gameoflife.Rules(r), err
}

// HasTable reports whether the seed's rule is a table.
func (s *Seed) HasTable() bool {
	_, has := rule.As[table.Rule](rule.Rule(s.Rules))
	return has
}

// Beside returns a loader of further patterns, to be used with a seed: they can have its table, and keep marks if it does.
func (l Loader) Beside(s *Seed) Loader {
	l.Reader.Format, l.Reader.RuleParser.Marks = "", rule.Rule(s.Rules).Parser().Marks
	if t, ok := rule.As[table.Rule](rule.Rule(s.Rules)); ok {
		l.chosen = t
	}
	return l
}

// in returns a loader that looks for tables beside the word's file or, if it has none, in the current folder.
func (l Loader) in(word string) Loader {
	beside := "."
	if file, _ := cutMember(word); isFile(file) {
		beside = filepath.Dir(file)
	}
	search := &rulefile.Search{Chosen: l.chosen, Installed: gollyFolders, Advice: l.MissingTable}
	for _, path := range slices.Concat([]string{beside}, l.RuleDirs) {
		search.Own = append(search.Own, folder(path))
	}
	l.Reader.RuleParser.Tables = search
	return l
}

func folder(path string) *rulefile.Folder { return &rulefile.Folder{FS: os.DirFS(path), Path: path} }

// InstalledTables returns the tables that any command on this machine finds unasked.
func InstalledTables() fs.FS { return &rulefile.Search{Installed: gollyFolders} }

// IsTableHere reports whether a rule names a table that a seed with no file would find.
func IsTableHere(name string) bool {
	rules, err := Loader{}.in("").parse(name)
	return err == nil && (&Seed{Rules: rules}).HasTable()
}

// applyRule gives a pattern that has no file the rule that stands in for its own.
func (l Loader) applyRule(s *Seed) {
	name := l.Reader.Rule
	if s.Rule, s.HasRule = name, true; rule.HasMarks(name) && !l.Reader.RuleParser.Marks {
		s.Notices = append(slices.Clip(s.Notices), fmt.Sprintf("the marks of the rule %.40q%s", name, format.MarksDropped))
	}
	if s.Rules, s.RuleErr = l.parse(name); s.RuleErr == nil {
		s.SetRules(s.Rules)
	}
}
