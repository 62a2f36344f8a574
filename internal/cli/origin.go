package cli

import (
	"fmt"
	"image"
	"math/big"
	"slices"

	"github.com/gameoflife/gameoflife/pattern"
)

// origin is what a run needs to end as if it had never stopped, and macrocell has no place for.
// A partial file carries it as its last comment.
type origin struct {
	first, last *big.Int
	format      pattern.Format
	frame       image.Rectangle
}

const originLayout = "Unfinished run from generation %d to %d in format %s with frame %d %d %d %d"

func (o *origin) String() string {
	return fmt.Sprintf(originLayout, o.first, o.last, o.format, o.frame.Min.X, o.frame.Min.Y, o.frame.Max.X, o.frame.Max.Y)
}

// parseOrigin returns nil unless the comment is just what String writes.
func parseOrigin(comment string) *origin {
	o := &origin{first: new(big.Int), last: new(big.Int)}
	_, err := fmt.Sscanf(comment, originLayout, o.first, o.last, &o.format, &o.frame.Min.X, &o.frame.Min.Y, &o.frame.Max.X, &o.frame.Max.Y)
	if err != nil || o.String() != comment {
		return nil
	}
	if o.format, err = pattern.ParseFormat(string(o.format)); err != nil {
		return nil
	}
	return o
}

// takeOrigin moves a partial file's origin out of the seed's comments.
func (s *seed) takeOrigin() {
	last := len(s.Comments) - 1
	if s.Format != pattern.Macrocell || last < 0 {
		return
	}
	if s.origin = parseOrigin(s.Comments[last]); s.origin != nil {
		s.Comments, s.Frame = slices.Clip(s.Comments[:last]), s.origin.frame
	}
}

// began returns the generation of the seed that the run first started from.
func (s *seed) began() *big.Int {
	if s.origin != nil {
		return s.origin.first
	}
	return s.Generation
}
