package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
)

// invitationLife is long enough for a browser's first start on a slow machine.
const invitationLife = 2 * time.Minute

// invitation is a code that can be exchanged once for the token.
//
// A browser is given its address on a command line, which other users can read.
// A private file that redirects would hide it, but a sandboxed browser cannot
// read one, and the desktop may open it in an editor.
type invitation struct {
	mu      sync.Mutex
	code    string // empty once it is used
	expires time.Time
}

// Invite returns an address to give to a browser. It holds no token, and leads to the page once, if used soon.
func (s *Server) Invite(addr *net.TCPAddr) string {
	i := &s.invitation
	i.mu.Lock()
	defer i.mu.Unlock()
	i.code, i.expires = strings.ToLower(rand.Text()), time.Now().Add(invitationLife)
	return rootURL(addr) + "?code=" + i.code
}

// redeem uses up the invitation, if the request has its code and may be the user's.
func (i *invitation) redeem(r *http.Request) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.code == "" || time.Now().After(i.expires) ||
		subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("code")), []byte(i.code)) != 1 || fromStranger(r) {
		return false
	}
	i.code = ""
	return true
}

// fromStranger reports whether a request comes from another machine or, where Linux tells, from another user.
func fromStranger(r *http.Request) bool {
	ours, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	theirs, err := net.ResolveTCPAddr("tcp", r.RemoteAddr)
	if !ok || err != nil || !theirs.IP.IsLoopback() && !theirs.IP.Equal(ours.IP) {
		return true
	}
	for _, name := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		table, _ := os.ReadFile(name) // other systems have none
		if ownedByAnother(string(table), theirs.Port, ours.Port, os.Geteuid()) {
			return true
		}
	}
	return false
}

// ownedByAnother looks in Linux's table of sockets for one between two ports that is neither the user's nor root's.
// Root can read the token anyway, and relays the browser's connections under WSL.
func ownedByAnother(table string, from, to, user int) bool {
	const localColumn, remoteColumn, userColumn = 1, 2, 7
	hasPort := func(address string, port int) bool {
		_, digits, _ := strings.Cut(address, ":")
		n, err := strconv.ParseUint(digits, 16, 16)
		return err == nil && int(n) == port
	}
	for line := range strings.Lines(table) {
		f := strings.Fields(line)
		if len(f) > userColumn && hasPort(f[localColumn], from) && hasPort(f[remoteColumn], to) &&
			f[userColumn] != "0" && f[userColumn] != strconv.Itoa(user) {
			return true
		}
	}
	return false
}
