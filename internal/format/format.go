// Package format holds what the reader of files shares with those who report on it.
// The folders below hold the parts of formats that more than one package needs.
package format

// MorePatterns is the notice for input that holds a pattern after the one that was read.
const MorePatterns = "there is more than one pattern, and only the first is read"

// MaybeMorePatterns is the notice for input that was read as one pattern, but could be taken for several.
const MaybeMorePatterns = "this may be more than one pattern, but is read as one"

// MarksDropped ends the notice for marks that a reader could have been asked to keep.
const MarksDropped = " are dropped: odd states are live, and even states dead"

// Unfinished starts the last comment of a partial file.
const Unfinished = "Unfinished run from generation "
