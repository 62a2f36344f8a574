package web

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAnInvitationWorksOnceAndSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, err := New(Config{})
		must(t, err)
		at := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1}
		admits := func(url, from string) bool {
			r := httptest.NewRequestWithContext(context.WithValue(t.Context(), http.LocalAddrContextKey, at), http.MethodGet, url, nil)
			r.RemoteAddr = from
			w := httptest.NewRecorder()
			s.guard(s.routes()).ServeHTTP(w, r)
			return strings.Contains(w.Header().Get("Location")+w.Body.String(), s.token)
		}
		const here, elsewhere = "127.0.0.1:2", "192.0.2.1:2"
		if admits(rootURL(at)+"?code=", here) {
			t.Error("no code was needed")
		}
		url := s.Invite(at)
		if strings.Contains(url, s.token) || admits(url+"x", here) || admits(url, elsewhere) {
			t.Errorf("%s gives the token away", url)
		}
		if first, second := admits(url, here), admits(url, here); !first || second {
			t.Errorf("the first use: %v; the second: %v", first, second)
		}
		url = s.Invite(at)
		if time.Sleep(invitationLife + time.Second); admits(url, here) {
			t.Error("an old code worked")
		}
	})
}

func TestASocketsOwnerIsFound(t *testing.T) {
	const table = `  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
   0: 0100007F:1F90 0100007F:C001 01 00000000:00000000 00:00000000 00000000  1000        0 11
   1: 0100007F:C001 0100007F:1F90 01 00000000:00000000 00:00000000 00000000  1001        0 12
   2: 0100007F:C002 0100007F:1F90 01 00000000:00000000 00:00000000 00000000  1000        0 13
   3: 0100007F:C003 0100007F:1F90 01 00000000:00000000 00:00000000 00000000     0        0 14
`
	for port, want := range map[int]bool{0xC001: true, 0xC002: false, 0xC003: false, 0xC004: false} {
		if got := ownedByAnother(table, port, 8080, 1000); got != want {
			t.Errorf("port %X: got %v", port, got)
		}
	}
}
