// Package circuit turns a rule's table into a short program of bitwise
// operations, which the kernel runs on whole vectors of cells.
//
// The program is for a machine with one accumulator. It may use each cell's
// state bits, its eight neighbours, and the bits of its 3x3 total, which the
// kernel counts far faster than a program could. A table that only counts needs
// no instructions, as it is a Tally. Any other is synthesised as a decision
// tree, which a Refiner then shortens while it runs.
//
// A Life-like rule is one Program, from Compile. A rule that tells its
// neighbours' states apart is a Plan of several, which a Builder puts together.
package circuit

// Op is what an Instruction does to the accumulator.
type Op uint32

// The ops. Those that take no operand ignore it.
const (
	Load     Op = iota // acc = operand
	Store              // operand = acc
	And                // acc &= operand
	Or                 // acc |= operand
	Xor                // acc ^= operand
	Without            // acc &^= operand
	TakeFrom           // acc = operand &^ acc
	FromWest           // each cell takes the bit of its west neighbour
	FromEast           // each cell takes the bit of its east neighbour
	End                // for the interpreter's own use

	// Aside, added to And, Or, Xor or TakeFrom, makes a prefix for a gate. That
	// gate's operand becomes what the op would make of it, were the prefix's operand
	// in the accumulator. This saves a temporary, and a store takes as long as two loads.
	Aside Op = 16
)

// Kind is a family of bit planes.
type Kind uint8

// The kinds of Operand, and what Index means in each.
const (
	State     Kind = iota // a bit of the cell's state
	Live                  // whether the cell to the west (0), here (1) or to the east (2) is live
	Count                 // a bit of the number of live cells in the 3x3 square, modulo 8
	Shared                // a plane that one Program of a Plan leaves for the next
	Temporary             // scratch
)

// The number of planes of kind Live and of kind Count.
const (
	LiveColumns = 3
	CountBits   = 3
)

// Operand is a bit plane, seen from Down rows further down.
type Operand struct {
	Kind        Kind
	Index, Down int
}

// Instruction is one step of a Program.
type Instruction struct {
	Op      Op
	Operand Operand
}

// Program is one generation of a rule, or a part of one. Each stage ends for all rows before the next starts.
type Program struct {
	BeforeCount []Instruction // fills the planes that are read from other rows
	Counts      bool          // the Live and Count planes are needed,
	Counted     Operand       // and come from this plane
	Tally       *Tally        // or else, if it is not nil, that plane makes a generation of this rule
	AfterCount  []Instruction // replaces the State planes
	Temporaries int
	Refiner     *Refiner // may be nil; only a Program that is a whole generation has one
}

// Plan is a run of generations.
type Plan struct {
	Tick []*Program // make each generation
	// Enter and Leave come once before and after, so the ticks may keep the states in a handier form.
	// In that form too, clearing a cell's State planes after a tick must keep empty a cell that was so.
	Enter, Leave []*Program
	Shared       int // the number of planes of that kind

	// Simpler, if it is not nil, gives the same result sooner where no state is above Highest, which is not 0.
	Simpler *Plan
	Highest uint8
}
