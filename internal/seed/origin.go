package seed

import (
	"fmt"
	"image"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/pattern"
)

// Origin is what a run needs to end as if it had never stopped, and macrocell has no place for.
// A partial file carries it as its last comment.
type Origin struct {
	First, Last *big.Int
	Format      pattern.Format
	Frame       image.Rectangle
}

const originLayout = format.Unfinished + "%d to %d in format %s with frame %d %d %d %d"

func (o *Origin) String() string {
	return fmt.Sprintf(originLayout, o.First, o.Last, o.Format, o.Frame.Min.X, o.Frame.Min.Y, o.Frame.Max.X, o.Frame.Max.Y)
}

// parseOrigin returns nil unless the comment is just what String writes.
func parseOrigin(comment string) *Origin {
	o := &Origin{First: new(big.Int), Last: new(big.Int)}
	_, err := fmt.Sscanf(comment, originLayout, o.First, o.Last, &o.Format, &o.Frame.Min.X, &o.Frame.Min.Y, &o.Frame.Max.X, &o.Frame.Max.Y)
	if err != nil || o.String() != comment {
		return nil
	}
	if o.Format, err = pattern.ParseFormat(string(o.Format)); err != nil {
		return nil
	}
	return o
}

// takeOrigin moves a partial file's origin out of the seed's comments.
func (s *Seed) takeOrigin() {
	last := len(s.Comments) - 1
	if s.Format != pattern.Macrocell || last < 0 {
		return
	}
	if s.Origin = parseOrigin(s.Comments[last]); s.Origin != nil {
		s.Comments, s.Frame = slices.Clip(s.Comments[:last]), s.Origin.Frame
	}
}

// Began returns the generation of the seed that the run first started from.
func (s *Seed) Began() *big.Int {
	if s.Origin != nil {
		return s.Origin.First
	}
	return s.Generation
}
