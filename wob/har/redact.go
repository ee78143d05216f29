package har

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/wob/internal/params"
)

// Redact returns a copy of entries with [Redacted] in the place of cookies' values (but for a page's settings), of
// authorisation headers, of the passwords given, and of what is named as a password or a token is: in a URL, a request, or
// an answer's JSON, form fields, links or scripts. A JSON Web Token needs no name. Where such a value turns up again,
// in a URL, a header or a text, it is replaced too, unless it is short or the site had shown it before it was a secret.
func Redact(entries []Entry, passwords ...string) []Entry {
	r := redactor{secrets: map[string]bool{}, settings: settingsOf(entries)}
	for _, password := range passwords {
		r.note(password)
	}
	for _, e := range entries {
		r.learn(e)
	}
	r.text = r.replacer(entries)
	redacted := make([]Entry, len(entries))
	for i, e := range entries {
		e.URL = r.address(e.URL)
		e.Request.Body, _ = params.EditBody(e.Request.Header.Get("Content-Type"), e.Request.Body, r.param)
		e.Response.Body, _ = params.EditBody("", e.Response.Body, r.field)
		e.Request, e.Response = r.message(e.Request), r.message(e.Response)
		redacted[i] = e
	}
	return redacted
}

type redactor struct {
	secrets, settings map[string]bool
	text              *strings.Replacer
}

func (r redactor) note(secret string) {
	if secret != "" && secret != Redacted {
		r.secrets[secret] = true
	}
}

// noteCredential passes over a short value, such as the "true" of remember_password.
func (r redactor) noteCredential(value string) {
	if len(value) >= 8 {
		r.note(value)
	}
}

// noteCookie passes over a cookie that looks like a setting, such as dark-mode, Europe/Amsterdam or 2027-03-01.
// Replacing that in the site's pages would change them.
func (r redactor) noteCookie(value string) {
	mixed := strings.ContainsFunc(value, unicode.IsLetter) && strings.ContainsFunc(value, unicode.IsDigit)
	if !r.settings[value] && (len(value) >= 20 || len(value) >= 8 && mixed) {
		r.note(value)
	}
}

func (r redactor) learn(e Entry) {
	noteSent := func(name, value string) string {
		if isSentSecret(name, value) {
			r.noteCredential(value)
		}
		return value
	}
	editAddress(e.URL, noteSent)
	params.EditBody(e.Request.Header.Get("Content-Type"), e.Request.Body, noteSent)
	findTokens(e.URL, r.note)
	findTokens(string(e.Request.Body), r.note)
	if isText(e.Response.Body) {
		params.EditBody(e.Response.Header.Get("Content-Type"), e.Response.Body, func(name, value string) string {
			if isShownSecret(name, value) {
				r.note(value)
			}
			findTokens(value, r.note)
			return value
		})
		findTokens(string(e.Response.Body), r.note)
	}
	for _, header := range []http.Header{e.Request.Header, e.Response.Header} {
		for name, values := range header {
			for _, value := range values {
				if !strings.HasSuffix(name, "Cookie") {
					findTokens(value, r.note)
				}
				editHeader(name, value, func(secret string) string {
					if strings.HasSuffix(name, "Cookie") {
						r.noteCookie(secret)
					} else {
						r.noteCredential(secret)
					}
					return secret
				})
			}
		}
	}
}

// editHeader edits the secret parts of a header's value.
func editHeader(name, value string, edit func(string) string) string {
	switch {
	case name == "Cookie" || name == "Set-Cookie":
		parts := strings.Split(value, ";")
		for i, part := range parts {
			// A cookie that is set to nothing is being deleted.
			if key, secret, ok := strings.Cut(part, "="); ok && secret != "" && (i == 0 || name == "Cookie") {
				parts[i] = key + "=" + edit(secret)
			}
		}
		return strings.Join(parts, ";")
	case secretHeader.MatchString(name):
		if scheme, secret, ok := strings.Cut(value, " "); ok && strings.HasSuffix(name, "Authorization") {
			return scheme + " " + edit(secret)
		}
		return edit(value)
	}
	return value
}

// replacer finds secrets in any text, as they are and as URLs, HTML and JSON spell them.
func (r redactor) replacer(entries []Entry) *strings.Replacer {
	var pairs []string
	for _, secret := range slices.SortedFunc(maps.Keys(r.secrets), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }) {
		quoted, _ := json.Marshal(secret) // a string always encodes
		forms := []string{secret, url.QueryEscape(secret), url.PathEscape(secret), html.EscapeString(secret), string(quoted[1 : len(quoted)-1])}
		forms = append(forms, strings.ReplaceAll(secret, "/", `\/`)) // as PHP writes JSON
		if len(secret) >= 6 && !isPlainWord(secret, entries) {
			for _, form := range forms {
				pairs = append(pairs, form, Redacted)
			}
		}
	}
	return strings.NewReplacer(pairs...)
}

// isPlainWord reports whether a password such as "password" is a word of the site's own. Replacing it would break the page.
func isPlainWord(secret string, entries []Entry) bool {
	if len(secret) >= 16 || strings.ContainsAny(secret, "0123456789") {
		return false
	}
	for _, e := range entries {
		if sent := e.URL + string(e.Request.Body); strings.Contains(sent, secret) || strings.Contains(sent, url.QueryEscape(secret)) {
			return false
		}
		if bytes.Contains(e.Response.Body, []byte(secret)) {
			return true
		}
	}
	return false
}

func (r redactor) param(name, value string) string {
	if value != "" && (r.secrets[value] || isSentSecret(name, value)) {
		return Redacted
	}
	return value
}

// field redacts what replacing text cannot in an answer's JSON: a number, which needs quotes, and a plain word.
func (r redactor) field(name, value string) string {
	isNumber := strings.Trim(value, "0123456789") == ""
	if isShownSecret(name, value) && (isNumber || r.text.Replace(value) == value) {
		return Redacted
	}
	return value
}

func (r redactor) address(address string) string {
	if u, err := url.Parse(address); err == nil && u.User != nil {
		u.User = nil
		address = u.String()
	}
	return r.text.Replace(editAddress(address, r.param))
}

// editAddress edits the parameters of a query, and those of a fragment, in which OAuth may return a token.
func editAddress(address string, edit params.Edit) string {
	address, fragment, hasFragment := strings.Cut(address, "#")
	if base, query, ok := strings.Cut(address, "?"); ok {
		address = base + "?" + params.EditQuery(query, edit)
	}
	switch {
	case strings.Contains(fragment, "?"):
		return address + "#" + editAddress(fragment, edit)
	case hasFragment:
		return address + "#" + params.EditQuery(fragment, edit)
	}
	return address
}

func (r redactor) message(m Message) Message {
	m.Header = m.Header.Clone()
	for name, values := range m.Header {
		for i, value := range values {
			if name == "Set-Cookie" && isSetting(value) {
				values[i] = r.text.Replace(value)
				continue
			}
			if name == "Referer" || name == "Location" {
				value = r.address(value)
			}
			values[i] = r.text.Replace(editHeader(name, value, func(string) string { return Redacted }))
		}
	}
	if len(m.Body) > 0 {
		m.Body = []byte(r.text.Replace(string(m.Body)))
	}
	return m
}
