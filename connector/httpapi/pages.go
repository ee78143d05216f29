package httpapi

import (
	"embed"
	"net/http"
)

//go:embed *.html
var pages embed.FS

func guardPage(w http.ResponseWriter) {
	// The address may hold a token.
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Content-Security-Policy",
		"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; connect-src 'self'; img-src data:")
}

func loadPage(w http.ResponseWriter, r *http.Request) error {
	guardPage(w)
	http.ServeFileFS(w, r, pages, "load.html")
	return nil
}

func (s *server) chatPage(w http.ResponseWriter, r *http.Request) error {
	c, err := s.identify(r, "")
	if err != nil {
		return err
	}
	if c.user == "" && s.User == nil {
		welcomeGuest(w, r)
	}
	guardPage(w)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = s.chatTemplate.Execute(w, struct{ Operator bool }{c.role == operator}) // the client may have gone
	return nil
}
