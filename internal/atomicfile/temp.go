package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"time"
)

// tempNames matches temporary files. A writer locks its own, and says so in the name. The first release did neither.
var tempNames = regexp.MustCompile(`^\.life-(locked-)?[0-9a-f]{16}\.tmp$`)

func (t target) tempName() string {
	return fmt.Sprintf("%s.life-locked-%016x.tmp", t.folder(), rand.Uint64())
}

// tempFile stays locked when it is closed, so that it is safe until it has been renamed.
type tempFile struct {
	*os.File

	unlock func()
}

func (t target) createTemp() (tempFile, error) {
	mode := fs.FileMode(0o666)
	if t.old != nil {
		mode = t.old.Mode().Perm()
	}
	f, err := os.OpenFile(t.tempName(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		if _, err := os.Stat(t.folder() + "."); errors.Is(err, fs.ErrNotExist) {
			return tempFile{}, fmt.Errorf("there is no folder %s; create it first", t.folderName())
		}
		return tempFile{}, fmt.Errorf("the folder %s takes no new file (%w); choose another", t.folderName(), errors.Unwrap(err))
	}
	temp := tempFile{f, lock(f)}
	if t.old != nil {
		keepOwner(f, t.old)
		_ = f.Chmod(mode) // undoes the umask, on file systems that have modes
	}
	return temp, nil
}

// use says whether a process is writing a file.
type use int

const (
	unknown use = iota
	inUse
	unused
)

// staleAge is how long a file must have lain untouched if its use is unknown.
const staleAge = 7 * 24 * time.Hour

// removeLeftovers removes the temporary files of dead processes. It is a courtesy, so it cannot fail.
func (t target) removeLeftovers() {
	folder, err := os.Open(t.folder() + ".")
	if err != nil {
		return
	}
	defer folder.Close()
	var suspects []string
	for err == nil {
		var names []string
		names, err = folder.Readdirnames(1024)
		for _, name := range names {
			if t.isLeftover(name) {
				suspects = append(suspects, name)
			}
		}
	}
	if len(suspects) == 0 {
		return
	}
	time.Sleep(longestUnguarded)
	for _, name := range suspects {
		if t.isLeftover(name) {
			_ = os.Remove(t.folder() + name)
		}
	}
}

func (t target) isLeftover(name string) bool {
	match, path := tempNames.FindStringSubmatch(name), t.folder()+name
	if match == nil || path == t.path {
		return false
	}
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	use := useOf(path, match[1] != "")
	return use == unused || use == unknown && time.Since(info.ModTime()) > staleAge
}

// patience is how long a reader or a virus scanner may keep a file from being renamed.
const patience = 2 * time.Second

// Tests replace these, to meet the faults of other systems.
var (
	rename  = os.Rename
	mayPass = isHeldOpen
)

func renamePatiently(from, to string) error {
	return patiently(func() error { return rename(from, to) })
}

// patiently repeats an action for as long as its fault may pass.
func patiently(action func() error) error {
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; ; pause = min(2*pause, patience/20) {
		err := action()
		if err == nil || !mayPass(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pause)
	}
}
