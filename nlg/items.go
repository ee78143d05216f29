package nlg

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A stance is what is said of a slot whose value does not stand in the text.
type stance uint8

const (
	verbatim stance = iota
	affirmed
	denied
	indifferent
	unknown // the value has no items
	asked   // there is no value
	stances
)

// An item is an argument that a sentence must express.
type item struct {
	act         dialog.Act
	key         ontology.Key
	stance      stance
	text        string // of a verbatim one
	action, arg int    // where it came from
	// Where a slot comes twice, as in a comparison, all that is said of the first goes before the second.
	rank    int
	repeats bool
}

func (it item) id() linear.Feature {
	return linear.Hash(string(it.act)).With(linear.Hash(it.key.String())).With(linear.Feature(it.stance))
}

// placeholder is the token that stands for the slot's value.
func (it item) placeholder() string { return "\x00" + it.key.String() }

func stanceOf(v ontology.Value) stance {
	switch item, _ := v.One(); {
	case v.IsUnset():
		return asked
	case v.IsDontCare():
		return indifferent
	case strings.TrimSpace(strings.Join(v.Items(), "")) == "":
		return unknown
	case strings.EqualFold(item, "true"):
		return affirmed
	case strings.EqualFold(item, "false"):
		return denied
	}
	return verbatim
}

// A meaning is what a turn is to say.
type meaning struct {
	acts  []dialog.Act
	items []item
}

// meaningOf leaves out queries, and of an answer all but its goals.
func meaningOf(actions dialog.Actions) (m meaning) {
	for i, a := range actions {
		if a.Act() == dialog.ActQuery || a.Act() == dialog.ActKBReturn {
			continue
		}
		if !slices.Contains(m.acts, a.Act()) {
			m.acts = append(m.acts, a.Act())
		}
		isAnswer := slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool { return arg.Role == dialog.RoleGoal })
		for k, arg := range a.Args() {
			if isFlag(arg) || isAnswer && arg.Role != dialog.RoleGoal || arg.Role == dialog.RoleConstraint {
				continue
			}
			it := item{act: a.Act(), key: arg.Key, stance: stanceOf(arg.Value), action: i, arg: k}
			if it.text = arg.Text; it.stance == verbatim && strings.TrimSpace(it.text) == "" {
				it.text = strings.Join(arg.Value.Items(), ", ")
			}
			m.items = append(m.items, it)
		}
	}
	m.rankItems()
	return m
}

func (m meaning) rankItems() {
	counts := map[ontology.Key]int{}
	for i, it := range m.items {
		m.items[i].rank = counts[it.key]
		counts[it.key]++
	}
	for i, it := range m.items {
		m.items[i].repeats = counts[it.key] > 1
	}
}

func (m meaning) has(key ontology.Key) bool {
	return slices.ContainsFunc(m.items, func(it item) bool { return it.key == key })
}

// split cuts text into runs of letters or digits and single other characters. A token keeps the
// space before it, so that joining tokens gives the text again.
func split(text string) (tokens []string) {
	for i, field := range strings.Fields(text) {
		space := ""
		if i > 0 {
			space = " "
		}
		for ; field != ""; space = "" {
			first, end := utf8.DecodeRuneInString(field)
			if inWord(first) {
				if end = strings.IndexFunc(field, func(r rune) bool { return !inWord(r) }); end < 0 {
					end = len(field)
				}
			}
			tokens, field = append(tokens, space+field[:end]), field[end:]
		}
	}
	return tokens
}

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func isPlaceholder(token string) bool {
	return strings.HasPrefix(strings.TrimPrefix(token, " "), "\x00")
}

// bare returns a token without its space and case.
func bare(token string) string {
	if token = strings.TrimPrefix(token, " "); isPlaceholder(token) {
		return token
	}
	return words.Fold(token)
}

func bareAll(tokens []string) []string {
	all := make([]string, len(tokens))
	for i, token := range tokens {
		all[i] = bare(token)
	}
	return all
}

// delexicalise puts placeholders in the place of the values, the longest first. It fails if one is
// missing, or if those of a repeated slot are out of order or two slots have the same.
func (m meaning) delexicalise(text string) (tokens []string, ok bool) {
	tokens = split(strings.ReplaceAll(text, "\x00", " "))
	plain, owners := bareAll(tokens), make([]int, len(tokens))
	order := make([]int, 0, len(m.items))
	for i, it := range m.items {
		if it.stance == verbatim {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(m.items[b].text) - len(m.items[a].text) })
	for _, i := range order {
		it := m.items[i]
		value := bareAll(split(it.text))
		at := 0
		for at+len(value) <= len(plain) && !slices.Equal(plain[at:at+len(value)], value) {
			at++
		}
		if at+len(value) > len(plain) || slices.ContainsFunc(m.items, func(other item) bool { return other.key != it.key && other.text == it.text }) {
			return nil, false
		}
		space := tokens[at][:len(tokens[at])-len(strings.TrimPrefix(tokens[at], " "))]
		end := at + len(value)
		tokens, plain, owners = slices.Replace(tokens, at, end, space+it.placeholder()), slices.Replace(plain, at, end, it.placeholder()), slices.Replace(owners, at, end, i+1)
	}
	last := map[string]int{}
	for at, owner := range owners {
		if owner > 0 && owner < last[plain[at]] {
			return nil, false
		}
		last[plain[at]] = owner
	}
	return tokens, true
}
