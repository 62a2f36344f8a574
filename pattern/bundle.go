package pattern

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"github.com/gameoflife/gameoflife/internal/format"
	"github.com/gameoflife/gameoflife/internal/limit"
	"github.com/gameoflife/gameoflife/internal/rule"
	"github.com/gameoflife/gameoflife/internal/rule/rulefile"
	ruletable "github.com/gameoflife/gameoflife/internal/rule/table"
)

// bundle is a zip file of patterns and the rules that they need. Members are
// read as streams, so nothing is unpacked to disk, and a member's name is never a path.
type bundle struct {
	reader   Reader
	patterns []*zip.File
	rules    *rulefile.Folder
}

// openBundle returns the bundle that r holds. If it holds none, it returns a reader to use in r's place.
func (reader Reader) openBundle(r io.Reader) (*bundle, io.Reader, error) {
	file := sectionOf(r)
	peeker := bufio.NewReaderSize(&stickyReader{r: r}, 16)
	// A pattern as short as "o!" must not wait for more.
	if first, _ := peeker.Peek(1); string(first) != "P" || !format.IsZip(peeked(peeker, 4)) {
		if reader.Member != "" {
			return nil, nil, fmt.Errorf("it is not a zip bundle, so it has no member %s", quote(reader.Member))
		}
		return nil, peeker, nil
	}
	reader.InputLimit, reader.MemoryLimit = cmp.Or(reader.InputLimit, defaultInputLimit), cmp.Or(reader.MemoryLimit, limit.DefaultMemory())
	if file == nil { // the list of members comes last, so a pipe has to be held
		const copies = 4 // while it grows, and to leave room for the pattern
		data, err := io.ReadAll(io.LimitReader(peeker, min(reader.InputLimit, reader.MemoryLimit/copies)+1))
		if err != nil {
			return nil, nil, err
		}
		if int64(len(data)) > reader.MemoryLimit/copies {
			return nil, nil, limit.MemoryError("a zip bundle from a pipe", reader.MemoryLimit)
		}
		file = io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	}
	b := &bundle{reader: reader}
	return b, nil, b.list(file)
}

func peeked(r *bufio.Reader, n int) []byte {
	start, _ := r.Peek(n)
	return start
}

// sectionOf returns the rest of r if that can be read in any order, or else nil.
func sectionOf(r io.Reader) *io.SectionReader {
	file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil
	}
	start, err1 := file.Seek(0, io.SeekCurrent)
	end, err2 := file.Seek(0, io.SeekEnd)
	_, err3 := file.Seek(start, io.SeekStart)
	if cmp.Or(err1, err2, err3) != nil || end <= start {
		return nil
	}
	return io.NewSectionReader(file, start, end-start)
}

// meteredReader fails once it has given a number of bytes.
type meteredReader struct {
	io.ReaderAt

	left int64
	err  error
}

func (m *meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	if m.left -= int64(len(p)); m.left < 0 {
		return 0, m.err
	}
	return m.ReaderAt.ReadAt(p, offset)
}

// list sorts the members. The zip reader holds each to the size that it declares, so those can be trusted.
func (b *bundle) list(file *io.SectionReader) error {
	const growth = 8 // of the list of members, from the file to memory
	inputLimit, memoryLimit := b.reader.InputLimit, b.reader.MemoryLimit
	if file.Size() > inputLimit {
		return inputLimitError(inputLimit)
	}
	metered := &meteredReader{file, max(memoryLimit/growth, 2*bufferSize), limit.MemoryError("the zip bundle's list of members", memoryLimit)}
	archive, err := zip.NewReader(metered, file.Size())
	switch {
	case metered.left < 0:
		return metered.err
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return syntaxError(1, "the zip bundle is damaged or cut short: %v", err)
	}
	metered.left = math.MaxInt64
	var byRole [roles][]*zip.File
	for _, member := range archive.File {
		if member.Name = strings.ReplaceAll(member.Name, `\`, "/"); member.Name == "[Content_Types].xml" || member.Name == "mimetype" {
			return syntaxError(1, "this is a spreadsheet or a document, in a zip file: save it as CSV or plain text")
		}
		role := roleOf(member.Name)
		byRole[role] = append(byRole[role], member)
	}
	if err := b.choose(archive.File, byRole); err != nil {
		return err
	}
	room, rules := uint64(inputLimit), zipped{}
	for _, member := range slices.Concat(b.patterns, byRole[ruleFile]) {
		if member.UncompressedSize64 > room {
			return fmt.Errorf("%w: the zip bundle would unpack to more than %s", ErrInputLimit, limit.Size(inputLimit))
		}
		room -= member.UncompressedSize64
	}
	for _, member := range slices.Backward(byRole[ruleFile]) { // of two with one name, the first counts
		name := path.Base(member.Name)
		rules[rule.TableName(strings.TrimSuffix(name, path.Ext(name)))+".rule"] = member
	}
	b.rules = &rulefile.Folder{FS: rules}
	return nil
}

// role is what a member's name says that it is. Patterns are taken from the first role that has any.
type role int

const (
	patternFile role = iota
	otherFile
	textFile // though a grid is .txt too
	ruleFile
	ignored
	roles
)

func roleOf(name string) role {
	base := strings.ToLower(path.Base(name))
	extension := path.Ext(base)
	_, isPattern := FormatForFile(base)
	switch {
	case strings.HasSuffix(name, "/"), strings.HasPrefix(name, "__MACOSX"), base == ".ds_store", strings.HasPrefix(base, "._"):
		return ignored
	case extension == ".rule":
		return ruleFile
	case strings.Contains(base, "readme"),
		slices.Contains([]string{".lua", ".py", ".doc", ".htm", ".html", ".table", ".tree", ".colors", ".icons"}, extension):
		return ignored
	case extension == ".txt":
		return textFile
	case isPattern:
		return patternFile
	}
	return otherFile
}

// choose finds the members to read as patterns.
func (b *bundle) choose(all []*zip.File, byRole [roles][]*zip.File) error {
	for _, b.patterns = range byRole[:ruleFile] {
		if len(b.patterns) > 0 {
			break
		}
	}
	if wanted := b.reader.Member; wanted != "" {
		if at := slices.IndexFunc(all, func(f *zip.File) bool { return f.Name == wanted }); at >= 0 {
			b.patterns = all[at : at+1]
			return nil
		}
		named := slices.DeleteFunc(slices.Clone(b.patterns), func(f *zip.File) bool { return path.Base(f.Name) != wanted })
		if len(named) == 0 {
			return b.choiceError(fmt.Sprintf("the zip bundle has no member %s", quote(wanted)))
		}
		b.patterns = named
	}
	if len(b.patterns) == 0 {
		return errors.New("the zip bundle holds no pattern, and its scripts are never run")
	}
	return nil
}

func (b *bundle) choiceError(cause string) error {
	choice := &format.ChoiceError{Cause: cause}
	for _, member := range b.patterns {
		choice.Members = append(choice.Members, member.Name)
	}
	return choice
}

func (b *bundle) table(name string) (ruletable.Rule, bool, error) {
	return b.rules.Find(name, b.reader.MemoryLimit)
}

// read returns the bundle's one pattern.
func (b *bundle) read() (Pattern, error) {
	if len(b.patterns) > 1 {
		return Pattern{}, b.choiceError(fmt.Sprintf("the zip bundle holds %d patterns", len(b.patterns)))
	}
	member := b.patterns[0]
	content, err := openMember(member)
	if err != nil {
		return Pattern{}, inMember(member, err)
	}
	defer content.Close()
	p, err := b.reader.read(content, b.table)
	return p, inMember(member, err)
}

// all yields the patterns of every member. One that has no name gets its member's.
func (b *bundle) all(yield func(Pattern, error) bool) {
	for _, member := range b.patterns {
		content, err := openMember(member)
		more := err == nil || yield(Pattern{}, inMember(member, err))
		if err == nil {
			b.reader.all(content, false, b.table, func(p Pattern, err error) bool {
				if err == nil {
					p.Name = cmp.Or(p.Name, member.Name)
				}
				more = yield(p, inMember(member, err))
				return more
			})
			content.Close()
		}
		if !more {
			return
		}
	}
}

func openMember(member *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return nil, errors.New("it has a password; unpack it first")
	}
	content, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, errors.New("it is packed by a method other than deflate; unpack it first")
	}
	return content, err
}

func inMember(member *zip.File, err error) error {
	if err == nil {
		return nil
	}
	return &format.MemberError{Member: member.Name, Err: err}
}

// zipped is a folder of a bundle's members, by the names that they are asked for.
type zipped map[string]*zip.File

func (z zipped) Open(name string) (fs.File, error) {
	member, found := z[name]
	if !found {
		return nil, fs.ErrNotExist
	}
	content, err := openMember(member)
	return openZipped{content, member}, err
}

func (z zipped) Stat(name string) (fs.FileInfo, error) {
	if member, found := z[name]; found {
		return member.FileInfo(), nil
	}
	return nil, fs.ErrNotExist
}

type openZipped struct {
	io.ReadCloser

	member *zip.File
}

func (f openZipped) Stat() (fs.FileInfo, error) { return f.member.FileInfo(), nil }
