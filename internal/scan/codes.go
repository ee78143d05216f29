package scan

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A code, such as a phone number, may be written in this many groups.
const maxGroups = 6

// A group is a run of tokens with no space between them.
type group struct {
	start, end int
	digits     bool
}

func (u *Utterance) groups() []group {
	var groups []group
	for at, t := range u.Tokens {
		if t.Class == words.Character {
			continue
		}
		digits := strings.ContainsFunc(t.Text, unicode.IsDigit)
		if last := len(groups) - 1; last >= 0 && groups[last].end == at && !strings.ContainsFunc(u.Wording(at-1, at+1), unicode.IsSpace) {
			groups[last].end, groups[last].digits = at+1, groups[last].digits || digits
		} else {
			groups = append(groups, group{at, at + 1, digits})
		}
	}
	return groups
}

// addCodes finds the longest stretches that a pattern or a custom slot accepts.
func (u *Utterance) addCodes(slot int, s *Slot) {
	groups := u.groups()
	for first := 0; first < len(groups); first++ {
		last := first
		for last+1 < min(len(groups), first+maxGroups) && groups[last+1].start == groups[last].end && (groups[last].digits || groups[last+1].digits) {
			last++
		}
		for ; last >= first; last-- {
			if u.addCode(slot, s, groups[first].start, groups[last].end) {
				first = last
				break
			}
		}
	}
}

// addCode tries a stretch without the punctuation around it, and as people vary a code.
func (u *Utterance) addCode(slot int, s *Slot, start, end int) bool {
	for end > start && u.Tokens[end-1].Class == words.Mark && strings.ContainsAny(u.Tokens[end-1].Text, ".,;:!?。、") {
		end--
	}
	start, end = u.withoutWrapping(start, end)
	for ; start < end; start++ {
		typed := u.Wording(start, end)
		bare := strings.Map(func(r rune) rune {
			if r == '-' || r == '(' || r == ')' || unicode.IsSpace(r) {
				return -1
			}
			return r
		}, words.Fold(typed))
		items := []string{typed, strings.ToUpper(typed), bare, strings.ToUpper(bare)}
		if strings.Count(bare, ".") > 1 {
			items = append(items, strings.ReplaceAll(bare, ".", ""))
		}
		for _, item := range items {
			if (s.pattern == nil || s.pattern.MatchString(item)) && s.Accepts(ontology.Of(item)) {
				u.addParsed(slot, ontology.Of(item), start, end, !looksLikeCode(typed))
				return true
			}
		}
		if u.Tokens[start].Class != words.Mark {
			break
		}
	}
	return false
}

// withoutWrapping leaves out what a loose pattern would take in: brackets or quotes around a code, and the
// "mailto:" or other label before a mail address.
func (u *Utterance) withoutWrapping(start, end int) (int, int) {
	if end-start > 2 && slices.Contains([]string{"<>", "()", "[]", `""`}, u.Tokens[start].Text+u.Tokens[end-1].Text) {
		start, end = start+1, end-1
	}
	colon := slices.IndexFunc(u.Tokens[start:end], func(t words.Token) bool { return t.Text == ":" })
	if rest := start + colon + 1; colon >= 0 && rest < end && strings.Contains(u.Wording(rest, end), "@") && u.Tokens[rest].Class != words.Mark {
		start = rest
	}
	return start, end
}

// looksLikeCode is false for a plain word, which a loose pattern would accept anywhere.
func looksLikeCode(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsDigit(r) || r == '@' || r == '#' }) ||
		len(text) > 2 && !strings.ContainsFunc(text, unicode.IsLower)
}
