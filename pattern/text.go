package pattern

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const longestRune = utf8.UTFMax

// firstRune decodes UTF-8, and takes a byte that is not UTF-8 for Windows-1252.
func firstRune(s string) (r rune, size int) {
	r, size = utf8.DecodeRuneInString(s)
	if r == utf8.RuneError && size == 1 {
		r = charmap.Windows1252.DecodeByte(s[0])
	}
	return r, size
}

// plainRune returns what was typed for the first character of s, before a word
// processor or a web page dressed it up, and the size of that character.
func plainRune(s string) (text string, size int) {
	r, size := firstRune(s)
	switch {
	case r == '\n':
		return "\n", size
	case unicode.IsSpace(r):
		return " ", size
	case unicode.Is(unicode.Pd, r), r == '−':
		return "-", size
	case r == '…':
		return "...", size
	case r == '×':
		return "x", size
	case '！' <= r && r <= '～': // full-width ASCII
		return string(r - '！' + '!'), size
	case unicode.Is(unicode.Cf, r), r == '\x1a': // invisible, or the end-of-file mark of DOS
		return "", size
	}
	return string(r), size
}

// plain applies plainRune to a whole line.
func plain(line string) string {
	if !strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
		return line
	}
	var out strings.Builder
	for line != "" {
		text, size := plainRune(line)
		out.WriteString(text)
		line = line[size:]
	}
	return out.String()
}

// tidy returns a line in plain characters, without the blanks, code tags or
// fences round it, and where in the plain line that starts.
func tidy(line string) (text string, indent int) {
	text = strings.TrimRight(plain(line), " ")
	for _, closing := range [...]string{"[/code]", "```"} {
		if end := len(text) - len(closing); end >= 0 && strings.EqualFold(text[end:], closing) {
			text = strings.TrimRight(text[:end], " ")
		}
	}
	end := len(text)
	text = strings.TrimLeft(text, " ")
	if rest, ok := cutPrefixFold(text, "[code]"); ok {
		text = rest
	} else if strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~") {
		text = strings.TrimLeft(text, "`~")
		if !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) && !isRow(text) {
			text = "" // the name of a language
		}
	}
	text = strings.TrimLeft(text, " ")
	return text, end - len(text)
}

// remark returns a line of prose as it was written, but in UTF-8, and without
// the first n characters that show (its comment mark) or the blank after them.
func remark(line string, n int) string {
	var out strings.Builder
	for line != "" {
		r, size := firstRune(line)
		if n == 0 {
			out.WriteRune(r)
		} else if text, _ := plainRune(line); text != "" && text != " " {
			n--
		}
		line = line[size:]
	}
	return strings.TrimRightFunc(strings.TrimPrefix(out.String(), " "), unicode.IsSpace)
}

// afterMark is remark for a line whose tidy text starts with the given comment mark.
func afterMark(line, mark string) string {
	_, indent := tidy(line)
	tags := strings.ReplaceAll(plain(line)[:indent], " ", "")
	return remark(line, len(tags)+len(mark))
}

func cutPrefixFold(s, prefix string) (rest string, ok bool) {
	if len(s) < len(prefix) || !strings.EqualFold(s[:len(prefix)], prefix) {
		return s, false
	}
	return s[len(prefix):], true
}

// consistsOf reports whether every character of s is in the set.
func consistsOf(s, set string) bool { return strings.Trim(s, set) == "" }

// share returns the part of the characters in s, blanks aside, that are in the set.
func share(s, set string) float64 {
	in, all := 0, 0
	for _, r := range s {
		if r != ' ' {
			all++
			if strings.ContainsRune(set, r) {
				in++
			}
		}
	}
	return float64(in) / float64(max(all, 1))
}

// isTitle reports whether a tidy line above a drawing is surely no part of it.
// A row with a slip in it is not a title: to skip it would lose cells.
func isTitle(text string) bool {
	if text[0] == '#' {
		return !consistsOf(text, rowMarks+"#") // some draw live cells with #
	}
	letters := 0
	for _, r := range text {
		if letters++; !unicode.IsLetter(r) {
			letters = 0
		}
		if letters == 2 { // a word
			return share(strings.Trim(text, "-*= "), rowMarks) < 0.5 || isCapitalised(text)
		}
	}
	return len(text) > 2 && consistsOf(text, "=")
}

func isUnderline(text string) bool { return len(text) > 2 && consistsOf(text, "-=") }

// isCapitalised spots titles such as "Box", whose letters are mostly marks.
func isCapitalised(word string) bool {
	return len(word) > 2 && !isRow(word[:1]) && unicode.IsUpper(rune(word[0])) &&
		!strings.ContainsFunc(word[1:], func(r rune) bool { return !unicode.IsLower(r) })
}

// quote puts the start of a user's text into a message, with nothing that a terminal would obey.
func quote(text string) string {
	const longest = 40
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return strconv.Quote(text)
}
