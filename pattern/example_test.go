package pattern_test

import (
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"strings"

	"github.com/gameoflife/gameoflife"
	"github.com/gameoflife/gameoflife/pattern"
)

func ExampleRead() {
	p, err := pattern.Read(strings.NewReader("#N Glider\nx = 3, y = 3\nbo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Name, "in", p.Format)
	fmt.Print(p.Board)
	// Output:
	// Glider in rle
	// - X -
	// - - X
	// X X X
}

func ExampleWrite() {
	blinker := gameoflife.NewBoard(image.Pt(-1, 0), image.Pt(0, 0), image.Pt(1, 0))
	if err := pattern.Write(os.Stdout, pattern.Pattern{Board: blinker, Name: "Blinker"}, pattern.RLE); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #CXRLE Pos=-1,0
	// #N Blinker
	// x = 3, y = 1, rule = B3/S23
	// 3o!
}

func ExampleReader() {
	_, err := pattern.Reader{MemoryLimit: 1 << 20}.Read(strings.NewReader("1000000000o!"))
	fmt.Println(errors.Is(err, gameoflife.ErrMemoryLimit))
	// Output: true
}

func ExampleSyntaxError() {
	_, err := pattern.Read(strings.NewReader("X X -\nX -\n"))
	if fault, ok := errors.AsType[*pattern.SyntaxError](err); ok {
		fmt.Println(fault.Line, fault.Cause)
	}
	// Output: 2 the grid is not a filled rectangle: row 2 has width 2, but row 1 has width 3
}

func ExamplePattern_Rules() {
	p, err := pattern.Read(strings.NewReader("x = 3, y = 1, rule = HighLife\n3o!"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Rules())
	fmt.Println(pattern.Pattern{}.Rules())
	// Output:
	// B36/S23 <nil>
	// B3/S23 <nil>
}

func ExampleRandom() {
	soup, err := pattern.Random(6, 3, 0.5, 7)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(soup)
	// Output:
	// X X X - -
	// X - - - X
	// X X - X -
}

func ExampleSoup() {
	soup, err := pattern.Soup("k_test0", "D8_1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(soup.Bounds())
	fmt.Println(soup.Rotate(1).Normalize().Equal(soup))
	// Output:
	// (0,0)-(31,31) true
	// true
}

func ExampleReader_All() {
	const stream = "#N Blinker\n3o!\n#N Broken\nx = 2, y = 1\no?!\n#N Block\nxs4_33\n"
	for p, err := range (pattern.Reader{}).All(strings.NewReader(stream)) {
		if fault, ok := errors.AsType[*pattern.SyntaxError](err); ok {
			fmt.Println("a fault on line", fault.Line)
			continue
		}
		fmt.Println(p.Name, "has", p.Board.Population(), "cells")
	}
	// Output:
	// Blinker has 3 cells
	// a fault on line 5
	// Block has 4 cells
}

func ExamplePattern_Rules_defined() {
	p, err := pattern.Read(strings.NewReader(`x = 2, y = 1, rule = Fade
AB!
@RULE Fade
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:reflect
1,0,2,2
`))
	if err != nil {
		log.Fatal(err)
	}
	rules, err := p.Rules()
	fmt.Println(rules, rules.States(), err)
	// Output: Fade 3 <nil>
}

func ExampleReader_marks() {
	reader := pattern.Reader{RuleParser: gameoflife.RuleParser{Marks: true}}
	p, err := reader.Read(strings.NewReader("x = 3, y = 1, rule = LifeHistory\nABC!"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Rule, p.Board.Population())
	// Output: LifeHistory 3
}

func ExamplePattern_SetRules() {
	rules, _ := gameoflife.RuleParser{Marks: true}.Parse("LifeHistory")
	board, _ := gameoflife.FromGrid([][]gameoflife.Cell{{1, 2, 3}})
	p := pattern.Pattern{Board: board}
	p.SetRules(rules)
	if err := pattern.Write(os.Stdout, p, pattern.RLE); err != nil {
		log.Fatal(err)
	}
	// Output:
	// x = 3, y = 1, rule = LifeHistory
	// ABC!
}
