package har

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A cookie is one of HAR's list of those that a message carries.
type cookie struct {
	Name     anyText `json:"name"`
	Value    anyText `json:"value"`
	Path     anyText `json:"path"`
	Domain   anyText `json:"domain"`
	Expires  anyText `json:"expires"`
	SameSite anyText `json:"sameSite"`
	HTTPOnly anyText `json:"httpOnly"`
	Secure   anyText `json:"secure"`
}

// restoreCookies takes the list for the headers where it has more: Safari joins all Set-Cookie headers into one.
func restoreCookies(header http.Header, listed []cookie) {
	if len(listed) <= len(header["Set-Cookie"]) {
		return
	}
	header.Del("Set-Cookie")
	for _, c := range listed {
		header.Add("Set-Cookie", c.header())
	}
}

// header does not use [http.Cookie], which drops characters that browsers keep in a value.
func (c cookie) header() string {
	parts := []string{string(c.Name + "=" + c.Value)}
	for _, attribute := range []pair{{"Path", c.Path}, {"Domain", c.Domain}, {"SameSite", c.SameSite}} {
		if attribute.Value != "" {
			parts = append(parts, attribute.Name+"="+string(attribute.Value))
		}
	}
	if expires, err := parseTime(string(c.Expires)); err == nil && !expires.IsZero() {
		parts = append(parts, "Expires="+expires.Format(http.TimeFormat))
	}
	if c.HTTPOnly == "true" {
		parts = append(parts, "HttpOnly")
	}
	if c.Secure == "true" {
		parts = append(parts, "Secure")
	}
	return strings.Join(parts, "; ")
}

// keepCookiesFresh drops the expiry of a cookie that was alive when it was recorded: the browser judges it by the true date.
func keepCookiesFresh(header http.Header, e Entry) {
	for i, line := range header["Set-Cookie"] {
		if cookie, err := http.ParseSetCookie(line); err == nil && cookie.Expires.After(e.Started) {
			header["Set-Cookie"][i] = strings.Join(slices.DeleteFunc(strings.Split(line, ";"), func(part string) bool {
				return strings.HasPrefix(strings.ToLower(strings.TrimSpace(part)), "expires=")
			}), ";")
		}
	}
}

var (
	credentialName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)sess|auth|token|jwt|[cx]srf|key|secret|pass|pwd|log_?(in|ged)|remember|user|mail|account|sig|otp|ticket|(^|[^a-z])pin|id$|^__(host|secure)-`)
	})
	tokenPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z0-9]{8,}|[\w+/-]{20,}|@`) })
)

// isSetting reports whether a Set-Cookie header is for the page's own use, as a language or a basket is:
// scripts can read it, and neither its name nor its value looks like that of a credential.
func isSetting(header string) bool {
	pair, attributes, _ := strings.Cut(header, ";")
	name, value, _ := strings.Cut(pair, "=")
	if strings.Contains(strings.ToLower(attributes), "httponly") || credentialName().MatchString(strings.TrimSpace(name)) {
		return false
	}
	if plain, err := url.PathUnescape(value); err == nil {
		value = plain
	}
	keys := strings.FieldsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })
	holdsPairs := strings.ContainsAny(value, ":=")
	if holdsPairs && slices.ContainsFunc(keys, func(key string) bool { return key != "id" && credentialName().MatchString(key) }) {
		return false
	}
	return !slices.ContainsFunc(tokenPart().FindAllString(value, -1), func(part string) bool { return !isWord(part) })
}

func isWord(text string) bool {
	return len(text) < 16 && text != "@" && !strings.ContainsFunc(text[1:], func(r rune) bool { return !unicode.IsLower(r) })
}

// settingsOf returns the values of the cookies that are settings wherever they are set.
func settingsOf(entries []Entry) map[string]bool {
	settings := map[string]bool{}
	for _, e := range entries {
		for _, header := range e.Response.Header["Set-Cookie"] {
			pair, _, _ := strings.Cut(header, ";")
			_, value, _ := strings.Cut(pair, "=")
			soFar, known := settings[value]
			settings[value] = isSetting(header) && (soFar || !known)
		}
	}
	return settings
}
