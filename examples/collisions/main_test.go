package main

// The last outcome but one is what the Life Lexicon calls the two-glider mess.
func Example() {
	main()
	// Output:
	// 1 beehive
	// 1 blinker
	// 1 blinker, 1 loaf
	// 1 blinker, 1 tub, 1 block, 1 loaf
	// 1 block
	// 1 boat
	// 1 eater 1
	// 1 glider
	// 1 loaf
	// 1 pond
	// 2 beehive
	// 2 block
	// 3 block, 2 glider, 1 ship
	// 4 beehive
	// 4 blinker
	// 4 blinker, 1 glider
	// 4 block
	// 6 blinker
	// 6 block, 5 blinker, 2 pond
	// 8 blinker, 4 beehive
	// 8 blinker, 4 glider, 4 block, 1 ship, 1 beehive
	// nothing
}
