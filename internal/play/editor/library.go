package editor

import "github.com/gameoflife/gameoflife/internal/library"

// Patterns lists the patterns that have names, with their cells for thumbnails. It needs no editor.
func Patterns() (Reply, error) {
	type entry struct {
		Name        string   `json:"name"`
		Kind        string   `json:"kind"`
		Description string   `json:"description"`
		Cells       [][2]int `json:"cells"`
		Builtin     bool     `json:"builtin"`
		Aliases     []string `json:"aliases,omitempty"`
		Discoverer  string   `json:"discoverer,omitempty"`
		Year        int      `json:"year,omitempty"`
		Apgcode     string   `json:"apgcode,omitempty"`
		Period      int      `json:"period,omitempty"`
	}
	all, err := library.All()
	if err != nil {
		return Reply{}, err
	}
	list := make([]entry, len(all))
	for i, e := range all {
		var cells [][2]int
		bounds, _ := e.Board.Bounds()
		for at := range e.Board.Cells(bounds) {
			cells = append(cells, [2]int{at.X - bounds.Min.X, at.Y - bounds.Min.Y})
		}
		list[i] = entry{e.Name, e.Kind, e.Description, cells, e.Builtin, e.Aliases, e.Discoverer, e.Year, e.Apgcode, e.Period}
	}
	return jsonReply(list), nil
}
