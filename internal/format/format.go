// Package format holds what the reader of files shares with those who report on it.
// The folders below hold the parts of formats that more than one package needs.
package format

import "strings"

// Omission words the notice for the things that a format leaves out, of which there is at least one.
func Omission(name string, things []string) string {
	list, them := things[0], "it"
	if last := len(things) - 1; last > 0 {
		list, them = strings.Join(things[:last], ", ")+" or "+things[last], "them"
	}
	return "the " + name + " format does not hold " + list + "; rle and macrocell keep " + them
}

// MorePatterns is the notice for input that holds a pattern after the one that was read.
const MorePatterns = "there is more than one pattern, and only the first is read"

// MaybeMorePatterns is the notice for input that was read as one pattern, but could be taken for several.
const MaybeMorePatterns = "this may be more than one pattern, but is read as one"

// MarksDropped ends the notice for marks that a reader could have been asked to keep.
const MarksDropped = " are dropped: odd states are live, and even states dead"

// Unfinished starts the last comment of a partial file.
const Unfinished = "Unfinished run from generation "
