package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// variable is a list of states, each once. A number is a variable of one state.
type variable struct {
	name   string
	states []uint8 // in the order in which bindings try them
	set    *Set
}

// written is a row as the file has it: the cell, its neighbours, the next state.
type written struct {
	line    int
	entries []*variable
}

// parser reads a @TABLE section.
type parser struct {
	states    int
	around    *neighbourhood
	symmetry  string
	variables map[string]*variable
	numbers   []*variable
	sets      map[Set]*Set
	rows      []written
	budget
}

func (d *definition) readTable(s section, memoryLimit int64) error {
	p := parser{variables: map[string]*variable{}, sets: map[Set]*Set{}, budget: budget{limit: memoryLimit}}
	for number, line := range s.lines {
		if err := p.readLine(number, line); err != nil {
			return &Error{number, err}
		}
	}
	if err := p.checkSettings(); err != nil {
		return &Error{s.heading, err}
	}
	rows, err := p.expand()
	if err != nil {
		return err
	}
	d.states, d.neighbours, d.keeps = p.states, p.around.ring, p.around.kept(p.symmetry)
	d.setRows(rows, p.symmetry == "permute")
	return nil
}

func (p *parser) readLine(number int, line string) error {
	declares := len(line) > 3 && strings.EqualFold(line[:3], "var") && (line[3] == ' ' || line[3] == '\t')
	if key, value, found := setting(line); found && !declares {
		return p.set(key, value)
	}
	if err := p.checkSettings(); err != nil {
		return err
	}
	if declares {
		return p.declare(line[4:])
	}
	entries, err := p.readRow(line)
	if err != nil {
		return err
	}
	p.rows = append(p.rows, written{number, entries})
	return p.spend(writtenBytes)
}

func (p *parser) checkSettings() error {
	var missing string
	switch {
	case p.states == 0:
		missing = "n_states:2"
	case p.around == nil:
		missing = "neighborhood:Moore"
	case p.symmetry == "":
		missing = "symmetries:none"
	default:
		return nil
	}
	return fmt.Errorf("a line such as %s must come before the table's variables and rows", missing)
}

func (p *parser) set(key, value string) error {
	isValue := func(name string) bool { return strings.EqualFold(name, value) }
	switch key {
	case "n_states":
		n, _ := strconv.Atoi(value)
		if n < 2 || n > 256 {
			return fmt.Errorf("n_states must be 2 to 256, not %.40q", value)
		}
		if p.states != 0 && p.states != n {
			return fmt.Errorf("n_states is %d already; give it once", p.states)
		}
		for state := p.states; state < n; state++ {
			p.numbers = append(p.numbers, p.newVariable("", []uint8{uint8(state)}))
		}
		p.states = n
	case "neighborhood", "neighbourhood":
		i := slices.IndexFunc(neighbourhoods, func(n neighbourhood) bool { return isValue(n.name) })
		if i < 0 {
			return fmt.Errorf("the neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional, not %.40q", value)
		}
		if p.around != nil && p.around != &neighbourhoods[i] {
			return fmt.Errorf("the neighborhood is %s already; give it once", p.around.name)
		}
		p.around = &neighbourhoods[i]
	case "symmetries":
		if p.around == nil {
			return errors.New("the neighborhood must come before the symmetries")
		}
		i := slices.IndexFunc(p.around.symmetries, isValue)
		if i < 0 {
			return fmt.Errorf("%s has no symmetries %.40q; use one of %s", p.around.name, value, strings.Join(p.around.symmetries, ", "))
		}
		p.symmetry = p.around.symmetries[i]
	default:
		return fmt.Errorf("%.40q is no setting; a table has n_states, neighborhood and symmetries, and a variable is declared as var a={0,1}", key)
	}
	return nil
}

func isSeparator(c rune) bool { return c == ',' || c == ' ' || c == '\t' }

func isPunctuation(c rune) bool { return isSeparator(c) || c == '=' || c == '{' || c == '}' }

// declare reads "name={states}".
func (p *parser) declare(text string) error {
	text = strings.TrimLeftFunc(text, isSeparator)
	end := strings.IndexFunc(text, isPunctuation)
	if end <= 0 {
		return errors.New("a variable needs a name and states, as in var a={0,1}")
	}
	v, err := p.readSet(text[:end], text[end:])
	p.variables[text[:end]] = v
	return err
}

func (p *parser) readSet(name, text string) (*variable, error) {
	var states []uint8
	var seen Set
	for word := range strings.FieldsFuncSeq(text, isPunctuation) {
		v, err := p.lookUp(word)
		if err != nil {
			return nil, err
		}
		for _, state := range v.states {
			if !seen.Has(state) {
				seen.add(state)
				states = append(states, state)
			}
		}
	}
	if states == nil {
		return nil, errors.New("a set needs at least one state, as in {0,1}")
	}
	return p.newVariable(name, states), p.spend(variableBytes + 2*len(states))
}

func (p *parser) newVariable(name string, states []uint8) *variable {
	var set Set
	for _, state := range states {
		set.add(state)
	}
	if p.sets[set] == nil {
		p.sets[set] = &set
	}
	return &variable{name, states, p.sets[set]}
}

func (p *parser) lookUp(word string) (*variable, error) {
	if v := p.variables[word]; v != nil {
		return v, nil
	}
	state, err := strconv.Atoi(word)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return nil, fmt.Errorf("%.40q is neither a state nor a variable declared above", word)
	case state < 0 || state >= p.states:
		return nil, fmt.Errorf("there is no state %.40s, as n_states is %d", word, p.states)
	}
	return p.numbers[state], nil
}

// readRow reads as many entries as a row needs, and like Golly ignores any more.
func (p *parser) readRow(line string) ([]*variable, error) {
	want := len(p.around.ring) + 2
	entries := make([]*variable, 0, want)
	digits := p.states <= 10 && len(p.variables) == 0 && !strings.ContainsAny(line, ",{")
	for len(entries) < want {
		if line = strings.TrimLeftFunc(line, isSeparator); line == "" {
			return nil, fmt.Errorf("a %s row has %d entries (the cell, %d neighbours and the next state), but this has %d",
				p.around.name, want, want-2, len(entries))
		}
		v, rest, err := p.readEntry(line, digits)
		if err != nil {
			return nil, err
		}
		entries, line = append(entries, v), rest
	}
	if next := entries[want-1]; len(next.states) > 1 && !slices.Contains(entries[:want-1], next) {
		return nil, errors.New("the next state must be a number, or a variable that stands earlier in the row too")
	}
	return entries, nil
}

func (p *parser) readEntry(line string, digits bool) (v *variable, rest string, err error) {
	if line[0] == '{' {
		set, rest, closed := strings.Cut(line, "}")
		if !closed {
			return nil, "", errors.New("a { is not closed")
		}
		v, err = p.readSet("", set)
		return v, rest, err
	}
	end := strings.IndexFunc(line, isSeparator)
	if digits && '0' <= line[0] && line[0] <= '9' {
		end = 1
	} else if end < 0 {
		end = len(line)
	}
	v, err = p.lookUp(line[:end])
	return v, line[end:], err
}
