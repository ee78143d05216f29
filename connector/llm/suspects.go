package llm

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/meaning"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/parse"
)

// A message is one text of the user's as the rules read it. It is searched for what may be the value of a hidden
// slot although the rules have not taken it for one, such as a name that nobody asked for.
type message struct {
	hiding
	parse.Reading
	domains ontology.Domains
	reader  *parse.Reader
	turn    dialog.Turn
}

// mustBeWithheld is true of a message that is about a secret, and of one that is about a sensitive slot whose value
// the rules have not found.
func (m message) mustBeWithheld() bool {
	return slices.ContainsFunc(m.slots, func(s ontology.Slot) bool {
		isFound := mentions(m.Actions, s.Key(), dialog.ActInform, dialog.ActDisconfirm)
		if s.Info().Secret {
			return isFound || m.isAbout(s)
		}
		return !isFound && m.isAbout(s)
	})
}

func (m message) isAbout(s ontology.Slot) bool {
	names := []string{words.Spaced(s.Key().Slot)}
	for _, wording := range s.Info().Wording {
		names = append(names, wording.Names...)
	}
	text := spelling(m.turn.Text)
	isNamed := slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, spelling(name)) })
	return isNamed || m.wasAsked(s) || mentions(m.Actions, s.Key(), dialog.ActRefuse, dialog.ActAmbiguous)
}

func (m message) wasAsked(s ontology.Slot) bool {
	return mentions(promptOf(m.turn).Actions, s.Key(), dialog.ActRequest, dialog.ActExplicitConfirm)
}

func mentions(actions dialog.Actions, key ontology.Key, acts ...dialog.Act) bool {
	return slices.ContainsFunc(slices.Collect(actions.Args(acts...)), func(arg dialog.Arg) bool { return arg.Key == key })
}

// spelling returns a text's tokens with a space on either side of each, so that only whole words match in it.
func spelling(text string) string {
	var out strings.Builder
	for _, token := range words.Split(nil, text) {
		out.WriteString(" " + token.Text)
	}
	return out.String() + " "
}

var (
	longNumber  = regexp.MustCompile(`\p{Nd}(?:[ ()-]{0,2}\p{Nd}){2,}`)
	code        = regexp.MustCompile(`[A-Za-z0-9]*(?:[A-Za-z][0-9]|[0-9][A-Za-z])[A-Za-z0-9]*`)
	mailAddress = regexp.MustCompile(`[^\s@]+@[^\s@]*[\pL\pN]`)
)

// suspects returns the stretches of the message that may be such values.
func (m message) suspects(ctx context.Context) ([]string, error) {
	found := slices.Concat(m.secretsLike(m.turn.Text), mailAddress.FindAllString(m.turn.Text, -1))
	isOpen := func(s ontology.Slot) bool { return s.Values() == nil }
	if slices.ContainsFunc(m.slots, isOpen) {
		rest := m.withoutSureValues()
		found = slices.Concat(found, longNumber.FindAllString(rest, -1), code.FindAllString(rest, -1))
	}
	text := []rune(m.turn.Text)
	for _, run := range m.Unread {
		before := string(text[max(run.Span.Start-mostLeadIn, 0):run.Span.Start])
		for _, s := range m.slots {
			own, err := m.suspectsIn(ctx, s, before, run)
			if err != nil {
				return nil, err
			}
			found = append(found, own...)
		}
	}
	return found, nil
}

// So many characters before a run of unread words are looked at.
const mostLeadIn = 40

// secretsLike returns the numbers in a text that a secret slot would take, whatever the rules have taken them for.
func (h hiding) secretsLike(text string) []string {
	return slices.DeleteFunc(longNumber.FindAllString(text, -1), func(number string) bool {
		digits := ontology.Of(strings.Join(strings.FieldsFunc(number, func(r rune) bool { return !unicode.IsDigit(r) }), ""))
		return !slices.ContainsFunc(h.slots, func(s ontology.Slot) bool {
			return s.Info().Secret && s.Info().Kind != ontology.KindText && s.Check(digits) == nil
		})
	})
}

func (m message) withoutSureValues() string {
	text := []rune(m.turn.Text)
	for _, a := range slices.DeleteFunc(slices.Clone(m.Actions), isDoubtful) {
		for _, arg := range a.Args() {
			for at := arg.Span.Start; at < arg.Span.End; at++ {
				text[at] = '.'
			}
		}
	}
	return string(text)
}

// suspectsIn returns what may be a value of s in a run of unread words.
func (m message) suspectsIn(ctx context.Context, s ontology.Slot, before string, run dialog.Arg) ([]string, error) {
	d, err := m.domains.Domain(s.Key().Domain)
	if err != nil {
		return nil, err
	}
	info := meaning.Of(d, s)
	isText := info.Kind == ontology.KindText && s.Values() == nil
	isName := isText && !slices.Contains([]ontology.Meaning{"", ontology.MeansMessage, ontology.MeansNothing}, info.Means)
	switch {
	case m.wasAsked(s), info.Secret && run.Key.Slot == dialog.SlotValue, isName && m.introduces(before):
		return []string{run.Text}, nil
	case isText && !isName: // it would take any words at all
		return capitalised(before, run.Text), nil
	}
	// What would the rules make of these words, had the bot just asked for the slot?
	answer := dialog.Turn{Speaker: dialog.User, Text: run.Text, Lang: m.turn.Lang, Time: m.turn.Time}
	reading, err := m.reader.Read(ctx, answer.After(dialog.SystemTurn("", dialog.Request(s))))
	if !isText {
		return m.valuesIn(reading.Actions), err
	}
	return slices.Concat(m.valuesIn(slices.DeleteFunc(reading.Actions, isDoubtful)), capitalised(before, run.Text)), err
}

// introduces reports whether a text ends in words such as "I'm" or "it is for".
func (m message) introduces(text string) bool {
	const mostPhrases = 100
	same := func(text string) string { return text }
	text = spelling(text)
	for _, source := range lang.Builtin(cmp.Or(m.turn.Lang, m.domains[0].Info().Lang, "en")).List("introduction") {
		phrases, _ := template.Parse(source) // the built-in packs are tested
		if slices.ContainsFunc(phrases.Expand(mostPhrases, same, same), func(p string) bool { return strings.HasSuffix(text, spelling(p)) }) {
			return true
		}
	}
	return false
}

// capitalised returns the words of a run that have a capital, unless that is only the one that starts a sentence.
func capitalised(before, run string) (found []string) {
	all := strings.Fields(run)
	for _, word := range all {
		if unicode.IsUpper([]rune(word)[0]) {
			found = append(found, word)
		}
	}
	before = strings.TrimSpace(before)
	startsSentence := before == "" || strings.TrimRight(before, ".!?") != before
	if startsSentence && len(found) == 1 && found[0] == all[0] {
		return nil
	}
	return found
}
