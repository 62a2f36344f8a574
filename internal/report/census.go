package report

import (
	"fmt"

	"github.com/gameoflife/gameoflife/object"
)

// Census says how a pattern ended, and what its list of objects leaves out.
func Census(ash object.Ash) string {
	var total int64
	for _, o := range ash.Objects {
		total += o.Count
	}
	objects, rest := Counted(total, "object"), Counted(ash.Unsettled, "unsettled cell")
	watched := Counted(ash.Ticks, "generation")
	switch ash.Kind {
	case object.Empty:
		return "Empty: there are no cells."
	case object.Dies:
		return "Dies after " + Counted(ash.Lifespan, "generation") + ", and leaves nothing."
	case object.Settles:
		return fmt.Sprintf("Settles after %s into %s.", Counted(ash.Lifespan, "generation"), objects)
	case object.Grows:
		return fmt.Sprintf("Grows (observed, not proved), so no count is final.\nAfter %s it has %s and %s.", watched, objects, rest)
	case object.Unknown:
		return fmt.Sprintf("Not settled within the limit, so no count is final.\nAfter %s it has %s and %s.", watched, objects, rest)
	default:
		return "Periodic from the start: " + objects + "."
	}
}
