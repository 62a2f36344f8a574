package format

import (
	"bytes"
	"fmt"
)

// IsZip reports whether a file that starts so is a zip file.
func IsZip(start []byte) bool {
	return bytes.HasPrefix(start, []byte("PK\x03\x04")) || bytes.HasPrefix(start, []byte("PK\x05\x06"))
}

// ChoiceError says that one of a bundle's patterns must be chosen.
type ChoiceError struct {
	Cause   string
	Members []string
}

func (e *ChoiceError) Error() string {
	const mostListed = 20
	text := e.Cause
	for i, member := range e.Members {
		switch i {
		case 0:
			text += fmt.Sprintf("; choose from %.200q", member)
		case mostListed:
			return fmt.Sprintf("%s and %d more", text, len(e.Members)-i)
		default:
			text += fmt.Sprintf(", %.200q", member)
		}
	}
	return text
}

// MemberError is a fault in one member of a bundle.
type MemberError struct {
	Member string
	Err    error
}

func (e *MemberError) Error() string { return fmt.Sprintf("member %.200q: %v", e.Member, e.Err) }

func (e *MemberError) Unwrap() error { return e.Err }
