package web

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard lets through only the page's own requests, and takes the token off their paths.
func (s *Server) guard(next http.Handler) http.Handler {
	next = http.StripPrefix("/"+s.token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")

		token, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		switch {
		case !s.answersTo(r.Host):
			http.Error(w, "This server does not answer to that host name. Use the address that life serve printed.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "This server answers only its own page.", http.StatusForbidden)
		case r.URL.Path == "/" && r.URL.Query().Has("code"):
			if s.invitation.redeem(r) {
				http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
			} else {
				http.Error(w, "This address works once, for two minutes, for whoever started life serve. Use the address that it printed.", http.StatusForbidden)
			}
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
			http.Error(w, "The token is missing or out of date. Use the whole address that life serve printed.", http.StatusForbidden)
		case !slash:
			http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo refuses the names that another site could point at this machine.
// Any port will do, so that the page works through a tunnel.
func (s *Server) answersTo(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	_, err := netip.ParseAddr(name)
	return err == nil || strings.EqualFold(name, "localhost") || name != "" && strings.EqualFold(name, s.config.HostName)
}
