package dstc5

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/ontology"
)

const none = "NONE"

// A run is a stretch of tagged text, within one tag or none.
type run struct {
	parts      []string // an entity, which vanishes, stands between two
	tag        string
	attributes map[string]string
}

func (r run) text() string { return strings.Join(r.parts, "") }

var errMarkup = errors.New("the tags do not parse")

// The organisers read the markup with Python's lenient HTML parser.
var markup = sync.OnceValue(func() (m struct{ token, attribute *regexp.Regexp }) {
	m.token = regexp.MustCompile(`(?s)<([a-zA-Z][^\s/>]*)((?:"[^"]*"|'[^']*'|[^>])*)>|</\s*([a-zA-Z][^\s/>]*)[^>]*>|<!--.*?-->|<[!?/][^>]*>|&#(?:[0-9]+|[xX][0-9a-fA-F]+);?|&[a-zA-Z][-.a-zA-Z0-9]*;?|[<&]`)
	m.attribute = regexp.MustCompile(`([^\s/>=]+)(?:\s*=+\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?`)
	return m
})

func parseTagged(text string) ([]run, error) {
	runs, at := []run{{}}, 0
	for _, m := range markup().token.FindAllStringSubmatchIndex(text, -1) {
		open := &runs[len(runs)-1]
		open.parts, at = append(open.parts, text[at:m[0]]), m[1]
		switch {
		case m[1]-m[0] == 1:
			open.parts = append(open.parts, text[m[0]:m[1]])
		case m[2] >= 0 && open.tag != "":
			return nil, fmt.Errorf("%w: <%s> opens within <%s>", errMarkup, text[m[2]:m[3]], open.tag)
		case m[2] >= 0 && !strings.HasSuffix(text[m[4]:m[5]], "/"):
			runs = append(runs, run{tag: strings.ToLower(text[m[2]:m[3]]), attributes: parseAttributes(text[m[4]:m[5]])})
		case m[6] >= 0 && open.tag != strings.ToLower(text[m[6]:m[7]]):
			return nil, fmt.Errorf("%w: </%s> closes no open tag", errMarkup, text[m[6]:m[7]])
		case m[6] >= 0:
			runs = append(runs, run{})
		}
	}
	last := &runs[len(runs)-1]
	if last.parts = append(last.parts, text[at:]); last.tag != "" {
		return nil, fmt.Errorf("%w: <%s> is never closed", errMarkup, last.tag)
	}
	return runs, nil
}

func parseAttributes(text string) map[string]string {
	attributes := map[string]string{}
	for _, m := range markup().attribute.FindAllStringSubmatch(text, -1) {
		attributes[strings.ToLower(m[1])] = html.UnescapeString(m[2] + m[3] + m[4])
	}
	return attributes
}

// A character is one token of the scorer, in English too.
type character struct {
	r     rune
	span  *run // nil outside any
	opens bool
}

// charactersOf drops the first character's label, as the organisers do, unless whole is set.
func charactersOf(runs []run, whole bool) (all []character) {
	for i := range runs {
		from := len(all)
		for _, part := range runs[i].parts {
			for _, r := range strings.ReplaceAll(strings.TrimFunc(part, pytext.IsSpace), " ", "") {
				c := character{r: r, opens: len(all) == from}
				if runs[i].tag != "" && (whole || len(all) > 0) {
					c.span = &runs[i]
				}
				all = append(all, c)
			}
		}
	}
	return all
}

func sameCharacters(a, b []character) bool {
	return slices.EqualFunc(a, b, func(x, y character) bool { return x.r == y.r })
}

// markupOf spells attributes in order, without those that are NONE.
func markupOf(attributes map[string]string) (text string) {
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		if attributes[name] != none {
			text += " " + name + `="` + html.EscapeString(attributes[name]) + `"`
		}
	}
	return text
}

const actTag dialog.Act = "tag"

func argOf(tag string, attributes map[string]string, text string) dialog.Arg {
	others := maps.Clone(attributes)
	delete(others, "cat")
	return dialog.Arg{Key: ontology.Key{Domain: tag, Slot: cmp.Or(attributes["cat"], none)}, Role: dialog.Role(markupOf(others)), Value: ontology.Of(text)}
}

// openingOf returns what stands within the brackets of an argument's tag.
func openingOf(arg dialog.Arg) string {
	return arg.Key.Domain + markupOf(map[string]string{"cat": arg.Key.Slot}) + string(arg.Role)
}

func spansOf(runs []run) (text string, tags dialog.Actions) {
	for _, r := range runs {
		start := utf8.RuneCountInString(text)
		if text += r.text(); r.tag != "" && strings.TrimSpace(r.text()) != "" {
			arg := argOf(r.tag, r.attributes, r.text())
			arg.Text, arg.Span = r.text(), dialog.Span{Start: start, End: utf8.RuneCountInString(text)}
			tags = append(tags, dialog.NewAction(actTag, arg))
		}
	}
	return text, tags
}

// withMarkup takes the opening of each character's tag, or "", and merges equal neighbours.
func withMarkup(text string, openings []string) string {
	var out strings.Builder
	open := ""
	change := func(next string) {
		if name, _, _ := strings.Cut(open, " "); next != open && open != "" {
			out.WriteString("</" + name + ">")
		}
		if next != open && next != "" {
			out.WriteString("<" + next + ">")
		}
		open = next
	}
	for i, r := range []rune(text) {
		change(openings[i])
		out.WriteRune(r)
	}
	change("")
	return out.String()
}
