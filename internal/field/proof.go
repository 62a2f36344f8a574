package field

import (
	"slices"
)

// How far ahead to look in a field that sleeps, in one that seems to repeat, and in one where only ships may be left.
var (
	sleepingLooks  = []int{blockSide}
	repeatingLooks = []int{3, 15, 60, 240}
	shipsOnlyLooks = []int{4}
)

// mostCells bounds the memory of a proof, which lists them. A maze fills its field while its middle sleeps.
const mostCells = 1 << 15

// prove tries for a proof, if there is a sign that the field has settled. A field that is too full for one has ended.
func (p *Pool) prove(f *field) (ended, settled bool) {
	const longestRepeat, longQuiet = 32, 32 // in passes
	repeats := f.signature == f.earlier
	if f.age%longestRepeat == 0 {
		f.earlier = f.signature
	}
	f.quietPasses++
	if f.age < f.nextProof || !f.sleeps() && !repeats && f.quietPasses%longQuiet != 0 {
		return false, false
	}
	if most := mostCells / len(p.symmetry.all); f.cells.count(f.reach, most) > most {
		return true, false
	}
	switch {
	case f.sleeps():
		settled = p.split(f) || p.resolve(f, sleepingLooks)
	case repeats:
		settled = p.split(f) || p.resolve(f, repeatingLooks)
	default:
		settled = p.resolve(f, shipsOnlyLooks)
	}
	f.nextProof = f.age + 4 + f.age/8
	settled = settled && !slices.ContainsFunc(p.parts, func(part Part) bool { return mayMeet(f.ships, part.Placed) })
	return settled, settled
}

// resolve has package ash split the whole pattern into p.parts, and reports whether those never meet.
func (p *Pool) resolve(f *field, looks []int) bool {
	p.shape = p.symmetry.complete(f.cells.appendCells(p.shape[:0], f.reach))
	for _, ticks := range looks {
		if a := p.resolver.Resolve(p.shape, ticks); a.Unsettled == 0 {
			p.parts = p.parts[:0]
			for _, c := range a.Clusters {
				p.parts = append(p.parts, Part{c, 1})
			}
			return a.Settled
		}
	}
	return false
}
