package pattern

import (
	"strings"

	"github.com/gameoflife/gameoflife/internal/format/apgcode"
)

// cutApgcode splits a tidy line such as xq4_153, or xq4_153/b3s23 as Catagolue's addresses have it.
func cutApgcode(text string) (code, rule string, ok bool) {
	code, rule, _ = strings.Cut(text, "/")
	code = strings.ToLower(code)
	return code, rule, !strings.Contains(text, " ") && apgcode.Looks(code)
}

func readApgcode(d *decoder) error {
	var code string
	var codeLine int
	err := d.eachLine(func(line, text string, number int) error {
		found, rule, ok := cutApgcode(text)
		switch {
		case text[0] == '#':
			return d.readHashLine(line, text)
		case code != "":
			return syntaxError(number, "%s follows the apgcode, and is neither a pattern nor a # comment", quote(text))
		case !ok:
			return d.addTitle(line, text, number)
		case rule != "":
			d.pattern.Rule = rule
		}
		code, codeLine = found, number
		return d.checkFits(int64(len(code)) * leafBytes)
	})
	if err != nil {
		return err
	}
	if code == "" {
		return d.requireStart(false)
	}
	tree, err := apgcode.Decode(code)
	if err != nil {
		return syntaxError(codeLine, "%v", err)
	}
	bounds, _ := tree.Bounds()
	d.takeFramed(tree, bounds.Max.X, bounds.Max.Y)
	return nil
}
