// Package rulefile finds the file of a rule table by the rule's name.
package rulefile

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/table"
)

// Search lists where tables are looked for, in order. It is an fs.FS so that it
// can pass through the public API, and [Parser] knows it again.
type Search struct {
	Chosen    table.Rule       // beats even one of the same name in the pattern's file; may be zero
	Held      []table.Rule     // given with the pattern
	Own       []*Folder        // the user's
	Installed func() []*Folder // Golly's, whose StarWars.rule must not change what that name has always meant
	Advice    string           // what to do about a missing table
}

// searchOf returns the search that tables stand for.
func searchOf(tables fs.FS) Search {
	if s, ok := tables.(*Search); ok {
		return *s
	}
	if tables == nil {
		return Search{}
	}
	return Search{Own: []*Folder{{FS: tables}}}
}

// With returns tables, which may be nil, with some more that are found first.
func With(tables fs.FS, held ...table.Rule) fs.FS {
	s := searchOf(tables)
	s.Held = slices.Concat(held, s.Held)
	return &s
}

func (s *Search) folders() []*Folder {
	if s.Installed == nil {
		return s.Own
	}
	return slices.Concat(s.Own, s.Installed())
}

// Open opens the file in the first folder that has it.
func (s *Search) Open(name string) (fs.File, error) {
	for _, folder := range s.folders() {
		if file, err := folder.open(name); err == nil {
			return file, nil
		}
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// Parser returns a parser that looks in tables. Defined, unless it is nil, gives
// the tables of the pattern's own file.
func Parser(tables fs.FS, defined rule.Lookup, memoryLimit int64) rule.Parser {
	if tables == nil {
		return rule.Parser{Own: defined}
	}
	s := searchOf(tables)
	return rule.Parser{
		Own: func(name string) (table.Rule, bool, error) {
			if s.Chosen != (table.Rule{}) && s.Chosen.String() == name {
				return s.Chosen, true, nil
			}
			if defined != nil {
				if t, found, err := defined(name); found || err != nil {
					return t, found, err
				}
			}
			for _, t := range s.Held {
				if rule.TableName(t.String()) == name {
					return t, true, nil
				}
			}
			if len(s.Own) > 0 && rule.IsCommonName(name) {
				return find(s.Own, name, memoryLimit)
			}
			return table.Rule{}, false, nil
		},
		Tables: func(name string) (table.Rule, bool, error) {
			return find(s.folders(), name, memoryLimit)
		},
		Searched: s.searched,
	}
}

func find(folders []*Folder, name string, memoryLimit int64) (table.Rule, bool, error) {
	for _, folder := range folders {
		if t, found, err := folder.Find(name, memoryLimit); found || err != nil {
			return t, found, err
		}
	}
	return table.Rule{}, false, nil
}

func (s *Search) searched() string {
	var paths []string
	for _, folder := range s.folders() {
		path := folder.Path
		if path == "." {
			path = "the current folder"
		}
		if path != "" && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	where := "among the rule tables"
	if len(paths) > 0 {
		where = "in " + strings.Join(paths, " or ")
	}
	if s.Advice != "" {
		where += "; " + s.Advice
	}
	return where
}
