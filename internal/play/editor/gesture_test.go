package editor

import (
	"image"
	"testing"
)

func TestADragThatReturnsIsNoEdit(t *testing.T) {
	u := newUser(t, "Life", 0)
	defer u.Close()
	for i := range 3 {
		u.paste("2o$2o!", 10*i, 0)
	}
	u.press("undo", "undo")
	home := u.selected().Min
	away := home.Add(image.Pt(0, 5))
	u.sweep("drag", home, away, home, away, home)
	u.press("redo")
	u.sees(0, 8, "B3/S23")
	u.press("redo")
	u.sees(0, 12, "B3/S23")
	u.press("undo", "undo")

	t.Log("one that only passes its start is one edit")
	before := u.now().Board
	u.sweep("drag", home, away, home, away)
	if u.now().Board.Equal(before) {
		t.Fatal("nothing moved")
	}
	if u.press("undo"); !u.now().Board.Equal(before) {
		t.Errorf("Undo gave\n%v", u.now().Board)
	}
}
