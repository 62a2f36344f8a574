package names

// Facts are those of a pattern.Classic, field for field.
type Facts struct {
	Name, Kind, Description, Discoverer string
	Year                                int
}

// Classic is a built-in pattern.
type Classic struct {
	Facts

	Aliases string // in lower case without punctuation, with spaces between them
	Cells   string // the body of an RLE
}

// Classics are the built-in patterns, with those of one kind together.
// The cells, discoverers and years are facts from the Life Lexicon, release 29,
// compiled by Stephen Silver. Where it names no discoverer or year, none is given.
// Simkin's gun is the double-barrelled form: the Lexicon's diagram without its snake.
var Classics = [...]Classic{
	{Facts{"block", "still life", "A 2x2 square, the commonest still life", "", 0}, "", "2o$2o"},
	{Facts{"beehive", "still life", "A hexagon of six cells", "", 0}, "hive", "b2o$o2bo$b2o"},
	{Facts{"loaf", "still life", "Seven cells round a hollow of three", "", 0}, "", "b2o$o2bo$bobo$2bo"},
	{Facts{"boat", "still life", "A tub with one corner filled", "", 0}, "", "2o$obo$bo"},
	{Facts{"tub", "still life", "Four cells round an empty one", "", 0}, "", "bo$obo$bo"},
	{Facts{"ship", "still life", "A tub with opposite corners filled", "", 0}, "", "2o$obo$b2o"},
	{Facts{"pond", "still life", "A ring of eight cells", "", 0}, "", "b2o$o2bo$o2bo$b2o"},
	{Facts{"barge", "still life", "A tub stretched along its diagonal", "", 0}, "", "bo$obo$bobo$2bo"},
	{Facts{"long-boat", "still life", "A boat stretched along its diagonal", "", 0}, "", "bo$obo$bobo$2b2o"},
	{Facts{"mango", "still life", "A slanted ring of eight cells", "", 0}, "", "b2o$o2bo$bo2bo$2b2o"},
	{Facts{"eater-1", "still life", "Swallows a glider and mends itself", "", 0}, "eater fishhook", "2o$o$b3o$3bo"},
	{Facts{"snake", "still life", "Two hooks of three cells, end to end", "", 0}, "", "2obo$ob2o"},
	{Facts{"aircraft-carrier", "still life", "Two hooks that hold each other still", "", 0}, "carrier", "2o$o2bo$2b2o"},

	{Facts{"blinker", "oscillator", "Period 2: three cells in a turning line", "John Conway", 1970}, "", "3o"},
	{Facts{"toad", "oscillator", "Period 2: two offset rows of three", "Simon Norton", 1970}, "", "b3o$3o"},
	{Facts{"beacon", "oscillator", "Period 2: two blocks whose corners flash", "John Conway", 1970}, "", "2o$o$3bo$2b2o"},
	{Facts{"clock", "oscillator", "Period 2: six cells that seem to spin", "Simon Norton", 1970}, "", "2bo$obo$bobo$bo"},
	{
		Facts{"pulsar", "oscillator", "Period 3: large, symmetric and common", "John Conway", 0}, "",
		"2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o",
	},
	{
		Facts{"mold", "oscillator", "Period 4: a loaf with a flickering edge", "Achim Flammenkamp", 1988}, "mould",
		"3b2o$2bo2bo$o2bobo$4bo$ob2o$bo",
	},
	{
		Facts{"octagon-2", "oscillator", "Period 5: a ring that pulses", "Sol Goodman and Arthur Taber", 1971}, "octagon octagonii",
		"3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o",
	},
	{
		Facts{"unix", "oscillator", "Period 6: held in place by two blocks", "Dave Buckingham", 1976}, "",
		"b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o",
	},
	{
		Facts{"figure-8", "oscillator", "Period 8: two squares, corner to corner", "Simon Norton", 1970}, "figureeight",
		"3o$3o$3o$3b3o$3b3o$3b3o",
	},
	{
		Facts{"koks-galaxy", "oscillator", "Period 8: four whirling arms", "Jan Kok", 1971}, "galaxy",
		"6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o",
	},
	{
		Facts{"tumbler", "oscillator", "Period 14: turns upside down and back", "George Collins", 1970}, "",
		"bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o",
	},
	{Facts{"pentadecathlon", "oscillator", "Period 15: what a row of ten becomes", "John Conway", 1970}, "pd", "2bo4bo$2ob4ob2o$2bo4bo"},
	{
		Facts{"queen-bee-shuttle", "oscillator", "Period 30: the engine of Gosper's gun", "Bill Gosper", 1970}, "",
		"9bo$7bobo$6bobo$2o3bo2bo$2o4bobo$7bobo8b2o$9bo8bobo$20bo$20b2o",
	},
	{
		Facts{"twin-bees-shuttle", "oscillator", "Period 46: the engine of the new gun", "Bill Gosper", 1971}, "",
		"b2o$b2o2$15bo$2o13b2o8b2o$2o14b2o7b2o$11b2o2b2o4$11b2o2b2o$2o14b2o$2o13b2o$15bo2$b2o$b2o",
	},

	{Facts{"glider", "spaceship", "c/4 diagonal: five cells that walk", "Richard Guy", 1970}, "", "3o$o$bo"},
	{Facts{"lwss", "spaceship", "c/2: the lightweight spaceship", "John Conway", 1970}, "lightweightspaceship", "bo2bo$o$o3bo$4o"},
	{Facts{"mwss", "spaceship", "c/2: the middleweight spaceship", "John Conway", 1970}, "middleweightspaceship", "3bo$bo3bo$o$o4bo$5o"},
	{Facts{"hwss", "spaceship", "c/2: the heavyweight spaceship", "John Conway", 1970}, "heavyweightspaceship", "3b2o$bo4bo$o$o5bo$6o"},
	{
		Facts{"schick-engine", "spaceship", "c/2: two ships that tow a large spark", "Paul Schick", 1972}, "",
		"4o$o3bo9bo$o11b2o$bo2bo2b2o5b3o$6b3o6b3o$bo2bo2b2o5b3o$o11b2o$o3bo9bo$4o",
	},
	{
		Facts{"dart", "spaceship", "c/3: shaped like an arrowhead", "David Bell", 1992}, "",
		"7bo$6bobo$5bo3bo$6b3o2$4b2o3b2o$2bo3bobo3bo$b2o3bobo3b2o$o5bobo5bo$bob2obobob2obo",
	},
	{
		Facts{"canada-goose", "spaceship", "c/4 diagonal: a glider with a load", "Jason Summers", 1999}, "",
		"3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o",
	},
	{
		Facts{"spider", "spaceship", "c/5: wide and flat", "David Bell", 1997}, "",
		"6bo3b3o5b3o3bo$3b2ob5ob2o3b2ob5ob2o$bob2obo5bobobobo5bob2obo$o3bobo3b5ob5o3bobo3bo$4b3o5b2o3b2o5b3o$bo2bob3o13" +
			"b3obo2bo$3bo23bo",
	},
	{Facts{"loafer", "spaceship", "c/7: pushes a loaf along", "Josh Ball", 2013}, "", "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o"},
	{
		Facts{"weekender", "spaceship", "2c/7: two cells in seven generations", "David Eppstein", 2000}, "",
		"bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o",
	},
	{Facts{"copperhead", "spaceship", "c/10: small and slow", "zdr", 2016}, "", "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o"},
	{
		Facts{"sir-robin", "spaceship", "(2,1)c/6: moves like a chess knight", "Adam P. Goucher", 2018}, "",
		"4b2o$4bo2bo$4bo3bo$6b3o$2b2o6b4o$2bob2o4b4o$bo4bo6b3o$2b4o4b2o3bo$o9b2o$bo3bo$6b3o2b2o2bo$2b2o7bo4bo$13bob2o$1" +
			"0b2o6bo$11b2ob3obo$10b2o3bo2bo$10bobo2b2o$10bo2bobobo$10b3o6bo$11bobobo3bo$14b2obobo$11bo6b3o2$11bo9bo$11bo3bo" +
			"6bo$12bo5b5o$12b3o$16b2o$13b3o2bo$11bob3obo$10bo3bo2bo$11bo4b2ob3o$13b4obo4b2o$13bob4o4b2o$19bo$20bo2b2o$20b2o" +
			"$21b5o$25b2o$19b3o6bo$20bobo3bobo$19bo3bo3bo$19bo3b2o$18bo6bob3o$19b2o3bo3b2o$20b4o2bo2bo$22b2o3bo$21bo$21b2ob" +
			"o$20bo$19b5o$19bo4bo$18b3ob3o$18bob5o$18bo$20bo$16bo4b4o$20b4ob2o$17b3o4bo$24bobo$28bo$24bo2b2o$25b3o$22b2o$21" +
			"b3o5bo$24b2o2bobo$21bo2b3obobo$22b2obo2bo$24bobo2b2o$26b2o$22b3o4bo$22b3o4bo$23b2o3b3o$24b2ob2o$25b2o$25bo2$24" +
			"b2o$26bo",
	},

	{
		Facts{"gosper-glider-gun", "gun", "A glider every 30 generations", "Bill Gosper", 1970}, "gosper gospergun glidergun gospersglidergun",
		"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o",
	},
	{
		Facts{"new-gun", "gun", "A glider every 46 generations", "Bill Gosper", 1971}, "newgun1",
		"25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$13b2o2b2o4$13b2o2" +
			"b2o$2o16b2o7b2o$2o15b2o8b2o$17bo",
	},
	{
		Facts{"b-52-bomber", "gun", "Two gliders every 104 generations", "Noam Elkies", 1996}, "b52",
		"b2o$b2o17bo$19bobo12bobo$20bo12bo$2o7b2o23bo2bo$2obo5b2o23bobobo$3bo23bo7bo2bo$3bo23b2o7b2o$o2bo17b2o5bo$b2o18" +
			"bo$21b3o$36b2o$36b2o$b2o$o2bo$obobo16bobo4b2o5b2o$bo2bo17b2o4b2o5b2obo$5bo12bo3bo15bo$2bobo12bobo18bo$18bo16bo" +
			"2bo$36b2o",
	},
	{
		Facts{"simkin-glider-gun", "gun", "Two gliders every 120 generations", "Michael Simkin", 2015}, "simkin simkingun",
		"2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo",
	},

	{
		Facts{"puffer-1", "puffer", "c/2: the first puffer found", "Bill Gosper", 1971}, "",
		"b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$3bo2b2o11b2o2bo$2bo3b2o11b2o3bo",
	},
	{
		Facts{"puffer-train", "puffer", "c/2: leaves a wide trail of debris", "Bill Gosper", 0}, "puffer2",
		"b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo",
	},
	{
		Facts{"blinker-puffer", "puffer", "c/2: lays a row of blinkers", "Robert Wainwright", 1984}, "blinkerpuffer1",
		"3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o",
	},
	{
		Facts{"pufferfish", "puffer", "c/2: lays pairs of blocks", "Richard Schank", 2014}, "",
		"3bo7bo$2b3o5b3o$b2o2bo3bo2b2o$3b3o3b3o2$4bo5bo$2bo2bo3bo2bo$o5bobo5bo$2o4bobo4b2o$6bobo$3bobo3bobo$4bo5bo",
	},
	{
		Facts{"block-laying-switch-engine", "puffer", "c/12 diagonal: lays a zigzag of blocks", "Charles Corderman", 0}, "blse",
		"2bo$bobo2$bo2bo$3b2o$4bo$18b2o$18b2o3$b2o$3bo$2b2o$b3o15bo$b2o16b2o5b2o$3obo14b2o5b2o$bo3bo10b2o$3bo2bo10bo$3b" +
			"3o12bo$4b2o8b2o$14b2o2$34b2o$34b2o3$6b2o$6b2o16b2o$24b2o2$42b2o$20b2o20b2o$20b2o2$14b2o$14b2o$39b2o$39b2o3$35b" +
			"2o$35b2o5$58b2o$58b2o3$30b2o$30b2o16b2o$48b2o3$44b2o$44b2o2$38b2o$38b2o",
	},
	{
		Facts{"noahs-ark", "puffer", "c/12 diagonal: a pair of switch engines", "Charles Corderman", 1971}, "",
		"10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo",
	},

	{Facts{"herschel", "methuselah", "7 cells that settle at generation 128", "", 0}, "", "o$obo$3o$2bo"},
	{Facts{"diehard", "methuselah", "7 cells that vanish at generation 130", "", 0}, "", "6bo$2o$bo3b3o"},
	{Facts{"b-heptomino", "methuselah", "7 cells that settle at generation 148", "", 0}, "", "ob2o$3o$bo"},
	{Facts{"pi-heptomino", "methuselah", "7 cells that settle at generation 173", "", 0}, "pi", "3o$obo$obo"},
	{Facts{"thunderbird", "methuselah", "6 cells that settle at generation 243", "", 0}, "", "3o2$bo$bo$bo"},
	{Facts{"r-pentomino", "methuselah", "5 cells that settle at generation 1103", "", 0}, "fpentomino rpent", "b2o$2o$bo"},
	{Facts{"acorn", "methuselah", "7 cells that settle at generation 5206", "Charles Corderman", 0}, "", "bo$3bo$2o2b3o"},
	{Facts{"rabbits", "methuselah", "9 cells that settle at generation 17331", "Andrew Trevorrow", 1986}, "", "o3b3o$3o2bo$bo"},
	{
		Facts{"lidka", "methuselah", "15 cells that settle at generation 29053", "Andrzej Okrasinski", 2005}, "",
		"10b3o$10bo$10bo3bo$11bo2bo$12b3o2$bo$obo$bo",
	},
}
