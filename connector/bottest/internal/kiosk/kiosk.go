// Package kiosk is a plain keyword bot for the restaurant domain in English. It is model-written,
// apart from package bot and with its own wording, to show that the tester suits other teams' bots.
package kiosk

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/ontology"
)

// A Bot recommends rows of a database. It is safe for concurrent use.
type Bot struct {
	db           ontology.Database
	wants, facts []ontology.Slot
	visits       sync.Map // by user, of *visit
}

type visit struct {
	sync.Mutex
	wishes map[string]ontology.Value
	asked  string // the slot that the last reply asked for
	pick   *ontology.Row
}

// New returns a bot that searches db by the constraints of d.
func New(d ontology.Domain, db ontology.Database) *Bot {
	b := &Bot{db: db}
	for _, s := range d.Slots() {
		if s.Info().Role.Informable() {
			b.wants = append(b.wants, s)
		} else {
			b.facts = append(b.facts, s)
		}
	}
	return b
}

// Reply answers one message of a user.
func (b *Bot) Reply(ctx context.Context, user, text string) (string, error) {
	stored, _ := b.visits.LoadOrStore(user, &visit{wishes: map[string]ontology.Value{}})
	v := stored.(*visit)
	v.Lock()
	defer v.Unlock()
	if has(text, "bye", "goodbye", "good day") {
		b.visits.Delete(user)
		return "Enjoy your meal!", nil
	}
	if has(text, "start over", "different", "look again", "another search", "new search") {
		v.wishes, v.pick = map[string]ontology.Value{}, nil
	}
	b.note(v, text)
	for _, s := range b.wants {
		if v.asked = s.Key().Slot; v.wishes[v.asked].IsUnset() {
			return fmt.Sprintf("Please type the %s you want.", v.asked), nil
		}
	}
	v.asked = ""
	if v.pick != nil {
		if answer := b.answer(v.pick, text); answer != "" {
			return answer, nil
		}
		if has(text, "thanks", "thank you", "perfect", "all i need") {
			return "Glad to be of use.", nil
		}
	}
	rows, err := b.db.Lookup(ctx, ontology.Query{Constraints: v.wishes, Limit: 1})
	if err != nil {
		return "", err
	}
	if len(rows) == 0 {
		return "Nothing in our listings matches that. Change one of your choices.", nil
	}
	v.pick = &rows[0]
	return strings.TrimSpace(fmt.Sprintf("Our pick for you is number %s. %s", v.pick.ID, b.answer(v.pick, text))), nil
}

// note takes wishes from the text, clause by clause, so that the last word on a slot stands.
func (b *Bot) note(v *visit, text string) {
	for _, clause := range clauseEnd.Split(text, -1) {
		easy := has(clause, "any", "anything", "anywhere", "whatever", "don't care", "don't mind", "doesn't matter")
		namesOne := slices.ContainsFunc(b.wants, func(s ontology.Slot) bool { return has(clause, names(s)...) })
		for _, s := range b.wants {
			name := s.Key().Slot
			wish := v.wishes[name]
			if easy && (has(clause, names(s)...) || !namesOne && name == v.asked) {
				wish = ontology.DontCare()
			}
			for _, value := range s.Values() {
				if refused := has(clause, "not "+value); !refused && has(clause, value) {
					wish = ontology.Of(value)
				} else if refused && wish == ontology.Of(value) {
					wish = ontology.Value{}
				}
			}
			if wish != v.wishes[name] {
				v.wishes[name], v.pick = wish, nil
			}
		}
	}
}

func (b *Bot) answer(row *ontology.Row, text string) string {
	hints := map[string][]string{
		"status":  {"hours", "right now"},
		"price":   {"prices", "cost", "expensive"},
		"parking": {"park", "car"},
	}
	var lines []string
	for _, s := range b.facts {
		if name := s.Key().Slot; has(text, slices.Concat(names(s), s.Values(), hints[name])...) {
			lines = append(lines, fmt.Sprintf("Our listing gives its %s as %s.", name, row.Values[name]))
		}
	}
	return strings.Join(lines, " ")
}

func names(s ontology.Slot) []string {
	return append([]string{s.Key().Slot}, s.Info().Wording["en"].Names...)
}

var (
	clauseEnd = regexp.MustCompile(`[.,;!?]| and | but `)
	nonWord   = regexp.MustCompile(`[^\pL\pN']+`)
)

// has reports whether text holds any of phrases as whole words.
func has(text string, phrases ...string) bool {
	plain := func(s string) string { return nonWord.ReplaceAllString(" "+strings.ToLower(s)+" ", " ") }
	text = plain(text)
	return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(text, plain(p)) })
}
