package report

import "github.com/gameoflife/gameoflife/object"

// Census says in a sentence what the objects of an ash are, and what they leave out.
func Census(ash object.Ash) string {
	var total int64
	for _, o := range ash.Objects {
		total += o.Count
	}
	objects := counted(total, "object")
	apart := " after " + counted(ash.Ticks, "tick") + ": " + objects + " apart, and " + counted(ash.Unsettled, "other cell") + "."
	switch {
	case ash.Kind == object.Grows:
		return "Still growing" + apart
	case ash.Kind == object.Unknown:
		return "Not settled" + apart
	case total == 0:
		return "Nothing is left."
	case ash.Kind == object.Settles:
		return "It leaves " + objects + "."
	}
	return "It is " + objects + "."
}
