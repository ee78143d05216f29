package har

import (
	"html"
	"iter"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/wob/internal/params"
)

var (
	secretHeader = regexp.MustCompile(`(?i)authorization|^(x-.*(auth|token|secret|csrf|xsrf).*|.*api-?key|.*-token)$`)
	passwordName = regexp.MustCompile(`(?i)pass(word|wd|phrase|code)|^(pwd|pass|client_secret|(access|refresh|id)_token|api_?key)$`)
	tokenName    = regexp.MustCompile(`(?i)(token|secret|jwt|bearer|csrf|xsrf|credential|(api|access|private|secret|session)[_-]?key|sess(ion)?[_-]?id)s?$`)
	// vagueName is as often that of a product's code or a setting.
	vagueName = regexp.MustCompile(`(?i)^(code|auth|authorization|session|sid|ticket|sig|(.*-)?signature)$`)
	// cursorName is that of a token that says which page of a list is wanted. Replay must tell those apart.
	cursorName = regexp.MustCompile(`(?i)page|paging|pagination|next|prev|continuation|cursor`)

	webToken = regexp.MustCompile(`eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*`)
	// valueAfterName takes a value in a link, in a script's or a tag's string, or in an XML element.
	valueAfterName = regexp.MustCompile(`^(?:=([\w%~+/=.-]+)|\\?["']?\s*[:=,]\s*\\?["']((?:[\w%~+/=.|:-]|\\/)+)\\?["']|>([\w%~+/=.-]+)</)`)

	fieldTag   = regexp.MustCompile(`(?i)<(?:input|meta)\s[^>]*>`)
	fieldName  = regexp.MustCompile(`(?i)\sname\s*=\s*["']?([^"'\s>]+)`)
	fieldValue = regexp.MustCompile(`(?i)\s(?:value|content)\s*=\s*["']?([^"'\s>]+)`)
)

func isTokenName(name string) bool {
	return tokenName.MatchString(name) && !cursorName.MatchString(name)
}

// isSentSecret judges a parameter of a request.
func isSentSecret(name, value string) bool {
	name = params.Leaf(name)
	return passwordName.MatchString(name) || isTokenName(name) && len(value) >= 6 || isShownSecret(name, value)
}

// isShownSecret judges a named value of an answer, which may as well be a label or a setting, as in "password": "Password".
func isShownSecret(name, value string) bool {
	if len(value) < 8 || strings.ContainsFunc(value, isProse) || strings.HasPrefix(value, "/") && len(value) < 20 || strings.Contains(value, "://") {
		return false
	}
	name = params.Leaf(name)
	hasDigit := strings.ContainsFunc(value, unicode.IsDigit)
	switch {
	case isTokenName(name):
		return hasDigit || len(value) >= 16 && !isTokenName(value)
	case passwordName.MatchString(name):
		return hasDigit && !passwordName.MatchString(value)
	}
	return vagueName.MatchString(name) && len(value) >= 20 && hasDigit
}

func isProse(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf }

// isText tells pages, scripts and data from images and fonts.
func isText(body []byte) bool { return !strings.Contains(string(body[:min(len(body), 512)]), "\x00") }

// findTokens looks through any text for secrets.
func findTokens(text string, found func(string)) {
	for _, token := range webToken.FindAllString(text, -1) {
		found(token)
	}
	for name, rest := range names(text) {
		forms := valueAfterName.FindStringSubmatch(rest)
		if forms == nil {
			continue
		}
		value := strings.ReplaceAll(strings.Join(forms[1:], ""), `\/`, "/")
		isCode := forms[1] != "" && strings.Contains(value, ".") && !strings.ContainsFunc(value, unicode.IsDigit) // token=this.session.token
		if isCode || !isShownSecret(name, value) {
			continue
		}
		found(value)
		if plain, err := url.PathUnescape(value); err == nil {
			found(plain)
		}
	}
	for _, tag := range fieldTag.FindAllString(text, -1) {
		name, value := fieldName.FindStringSubmatch(tag), fieldValue.FindStringSubmatch(tag)
		if name != nil && value != nil && isShownSecret(name[1], value[1]) {
			found(value[1])
			found(html.UnescapeString(value[1]))
		}
	}
}

// names yields each word that a value may follow, with the text after it. A script of megabytes is too slow to
// search with one expression.
func names(text string) iter.Seq2[string, string] {
	const shortest, longestValue = 3, 8 << 10
	return func(yield func(name, rest string) bool) {
		start := 0
		for at, r := range text {
			if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-') {
				continue
			}
			name := strings.TrimPrefix(text[min(start, at):at], "u0026") // an & in JSON
			start = at + 1
			if len(name) >= shortest && strings.ContainsRune(`=:,>"'\ `, r) && !yield(name, text[at:min(len(text), at+longestValue)]) {
				return
			}
		}
	}
}
