package har

import (
	"html"
	"iter"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/wob/internal/params"
)

var (
	secretHeader = regexp.MustCompile(`(?i)authorization|^(x-.*(auth|token|secret|csrf|xsrf).*|.*api-?key|.*-token)$`)
	passwordName = regexp.MustCompile(`(?i)pass(word|wd|phrase|code)|^(pwd|pass|client_secret|(access|refresh|id)_token|api_?key)$`)
	tokenName    = regexp.MustCompile(`(?i)(token|secret|jwt|bearer|csrf|xsrf|credential|(api|access|private|secret|session)[_-]?key|sess(ion)?[_-]?id)s?$`)
	// oauthName is that of a token, whatever its value looks like.
	oauthName = regexp.MustCompile(`(?i)^(access|refresh|id|auth|session)[_-]?token$`)
	// vagueName is as often that of a product's code or a setting.
	vagueName = regexp.MustCompile(`(?i)^(code|auth|authorization|session|sid|ticket|sig|(.*-)?signature)$`)
	// cursorName is that of a token that says which page of a list is wanted. Replay must tell those apart.
	cursorName = regexp.MustCompile(`(?i)page|paging|pagination|next|prev|continuation|cursor`)

	webToken = regexp.MustCompile(`eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*`)
	// These take the value that follows a name.
	linkValue     = regexp.MustCompile(`^=([\w%~+/=.-]+)`)
	argumentValue = regexp.MustCompile(`^["'],\s*["']([\w%~+/=.|:-]+)["']`)
	elementValue  = regexp.MustCompile(`^>([\w%~+/=.-]+)</`)
	quotedValue   = regexp.MustCompile(`^\\?["']?\s*[:=]\s*\\?["']((?:[\w%~+/=.|:-]|\\/)+)\\?["']`)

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
	isAddress := strings.Contains(value, "://") || strings.HasPrefix(value, "/") && value == strings.ToLower(value)
	if len(value) < 8 || isAddress || strings.ContainsFunc(value, isProse) {
		return false
	}
	name = params.Leaf(name)
	hasDigit := strings.ContainsFunc(value, unicode.IsDigit)
	switch {
	case oauthName.MatchString(name):
		return !oauthName.MatchString(value)
	case isTokenName(name):
		return hasDigit || len(value) >= 12 && !oauthName.MatchString(value)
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
	for start, end := range names(text) {
		value := valueOf(text[:start], text[start:end], text[end:])
		if !isShownSecret(text[start:end], value) {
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

// valueOf returns the value that a name has in a link, a call such as setItem, an XML element, or a script's or a
// tag's string. Outside a link it must have a digit, since to replace one of a script's own words would break it.
func valueOf(before, name, after string) string {
	const longest = 8 << 10
	after = after[:min(len(after), longest)]
	if match := linkValue.FindStringSubmatch(after); match != nil && startsParameter(before, name) {
		return match[1]
	}
	pattern := quotedValue
	if strings.HasSuffix(before, `("`) || strings.HasSuffix(before, `('`) {
		pattern = argumentValue
	} else if strings.HasPrefix(after, ">") && !vagueName.MatchString(name) { // not HTML's <code>
		pattern = elementValue
	}
	match := pattern.FindStringSubmatch(after)
	if match == nil || !strings.ContainsFunc(match[1], unicode.IsDigit) {
		return ""
	}
	return strings.ReplaceAll(match[1], `\/`, "/")
}

func startsParameter(before, name string) bool {
	if before == "" || strings.EqualFold(name, "jsessionid") {
		return true
	}
	endsWith := func(mark string) bool { return strings.HasSuffix(before, mark) }
	return !endsWith("&&") && slices.ContainsFunc([]string{"?", "#", "&", "&amp;", `\u0026`}, endsWith)
}

// names yields where each word starts and ends that a value may follow. A script of megabytes is too slow to search
// with one expression.
func names(text string) iter.Seq2[int, int] {
	const shortest = 3
	return func(yield func(start, end int) bool) {
		start := 0
		for end, r := range text {
			if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-') {
				continue
			}
			if strings.HasPrefix(text[start:end], "u0026") { // an & in JSON
				start += len("u0026")
			}
			if end-start >= shortest && strings.ContainsRune(`=:>"'\ `, r) && !yield(start, end) {
				return
			}
			_, size := utf8.DecodeRuneInString(text[end:])
			start = end + size
		}
	}
}
