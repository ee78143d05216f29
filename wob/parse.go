package wob

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// An escape takes four bytes for one of the text.
const maxActionBytes = 4*textio.MaxUtteranceBytes + 1000

// ParseAction reads one action: in its text form, as in `fill 7 "Paris"`; as BrowserGym writes it, fill('7', 'Paris');
// or as WebArena does, type [7] [Paris] [0]. The name may be in any letter case.
//
// It also finds the action in a language model's reply: in <action> tags, in a code fence, in backticks,
// after "Action:", or alone on a line. A reply with several different actions is an error.
func ParseAction(text string) (Action, error) {
	if len(text) > maxActionBytes {
		return Action{}, fmt.Errorf("the action has %d bytes; expected a text of at most %d in it", len(text), textio.MaxUtteranceBytes)
	}
	const depth = 4 // of wrappings
	return parseWrapped(text, depth)
}

// wrappings find the parts of a reply that may be its action. The first that finds any counts.
var wrappings = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`(?is)^.*</(?:think|thinking|reasoning)>(.*)`),
		regexp.MustCompile(`(?is)<action>(.*?)(?:</action>|\z)`),
		regexp.MustCompile("(?is)```(?:(?:python|py|text|plaintext|action|bash|sh|javascript|js)\\s)?(.*?)(?:```|\\z)"),
		regexp.MustCompile(`(?im)(?:^[\s*#>-]*(?:next |final )?|[.!] +)action[ *]*:[\s*]*(.+)`),
		regexp.MustCompile("`([^`]+)`"),
		regexp.MustCompile(`(?m)^[ \t]*([^#\s].*)`),
	}
})

// A reply with more parts than this is refused, as each costs a parse.
const maxParts = 500

var errSeveral = errors.New("expected one action, and found several")

func parseWrapped(text string, depth int) (Action, error) {
	text = strings.TrimSpace(text)
	action, err := parseBare(text)
	if err == nil || depth == 0 || errors.Is(err, errSeveral) {
		return action, err
	}
	for _, wrapping := range wrappings() {
		parts := wrapping.FindAllStringSubmatch(text, maxParts+1)
		if len(parts) > maxParts {
			return Action{}, fmt.Errorf("the reply has over %d parts: put its action in <action> tags", maxParts)
		}
		if parts != nil && parts[0][1] != text {
			return onlyAction(parts, depth-1)
		}
	}
	return Action{}, err
}

// onlyAction passes over the parts that are prose, but not over a second action, even a malformed one.
func onlyAction(parts [][]string, depth int) (_ Action, err error) {
	var found []Action
	malformed := false
	for _, part := range parts {
		action, failure := parseWrapped(part[1], depth)
		switch {
		case failure == nil && !slices.Contains(found, action):
			found = append(found, action)
		case failure != nil && !malformed:
			err, malformed = failure, errors.Is(failure, errSeveral) || looksLikeCall(part[1])
		}
	}
	switch {
	case len(found) > 1:
		return Action{}, fmt.Errorf("%w: %.80s and %.80s", errSeveral, found[0], found[1])
	case len(found) == 1 && !malformed:
		return found[0], nil
	}
	return Action{}, err
}

var callStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*[a-z_]+(\(| \[)`) })

func looksLikeCall(text string) bool { return callStart().MatchString(text) }

func parseBare(text string) (Action, error) {
	if action, ok := parseWebArena(text); ok {
		return action, action.Check()
	}
	c, err := readCall(text)
	if err != nil {
		return Action{}, fmt.Errorf("action %.200q: %w", text, err)
	}
	var names, usages []string
	for _, f := range forms() {
		names = append(names, f.name)
		if f.name != c.name {
			continue
		}
		if action, ok := f.bind(c); ok {
			return action, action.Check()
		}
		usages = append(usages, f.usage)
	}
	if usages == nil {
		slices.Sort(names)
		return Action{}, suggest.Unknown("action", c.name, slices.Compact(names))
	}
	return Action{}, fmt.Errorf("action %.200q: expected %s", text, strings.Join(usages, " or "))
}

// WebArena puts each argument in brackets, with no quotes, so a text may hold anything but a line break.
var webArena = sync.OnceValue(func() *regexp.Regexp {
	const typing = `type ?\[(\d+)\] ?\[(.*?)\](?: ?\[(?:press_enter_after ?= ?)?([01])\])?`
	return regexp.MustCompile(`(?i)^(?:` + typing + `|(stop|goto|press|scroll) ?\[(.*)\])$`)
})

func parseWebArena(text string) (a Action, ok bool) {
	match := webArena().FindStringSubmatch(text)
	if match == nil {
		return a, false
	}
	ref, typed, enter, name, inner := match[1], match[2], match[3], strings.ToLower(match[4]), match[5]
	switch name {
	case "stop":
		return Answer(inner), true
	case "goto":
		return GoTo(inner), true
	case "press":
		return PressKey(keyOf(inner)), true
	case "scroll":
		ok = set(&a, "direction", strings.TrimPrefix(inner, "direction="))
		return a, ok
	}
	if a = Fill(0, typed); enter != "0" {
		a.Text += "\n"
	}
	ok = set(&a, "bid", ref)
	return a, ok
}
