package scan

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Recogniser is an application's own way to find a slot's values in a text.
type Recogniser func(text string, now time.Time) []Recognised

// Recognised is a value that stands in a text from the byte Start up to End.
type Recognised struct {
	Value      ontology.Value
	Start, End int
}

// parse adds the mentions that are recognised by their form.
func (sp *Index) parse(u *Utterance, now time.Time, domains []string) {
	searched := false
	for i := range sp.Slots {
		s := &sp.Slots[i]
		switch {
		case !s.InPlay(domains) || !s.Role.Informable() && !sp.allRoles:
		case s.recognise != nil:
			u.addRecognised(i, s, now)
		case s.parsed || s.Kind == ontology.KindPattern:
			if !searched {
				u.Values, searched = sp.language.Values().Find(nil, u.Text, u.Tokens, now), true
			}
			sp.addValues(u, i)
		}
		if s.InPlay(domains) && s.Role.Informable() && s.isCode() {
			u.addCodes(i, s)
		}
	}
}

func (s *Slot) isCode() bool {
	return s.recognise == nil && s.Values == nil && (s.Kind == ontology.KindPattern || s.Kind == ontology.KindCustom)
}

// addRecognised passes over what the slot refuses, or what is no stretch of the text.
func (u *Utterance) addRecognised(slot int, s *Slot, now time.Time) {
	for _, found := range s.recognise(u.Text, now) {
		if found.Start < 0 || found.End > len(u.Text) || found.Start >= found.End || !s.Accepts(found.Value) {
			continue
		}
		span := dialog.Span{Start: utf8.RuneCountInString(u.Text[:found.Start]), End: utf8.RuneCountInString(u.Text[:found.End])}
		if start, end, ok := u.Covering(span); ok {
			u.addParsed(slot, found.Value, start, end, false)
		}
	}
}

func (sp *Index) addValues(u *Utterance, slot int) {
	s := &sp.Slots[slot]
	for i := range u.Values {
		found := &u.Values[i]
		if !s.Takes(found.Kind) {
			continue
		}
		readings := sp.Readings(s, found)
		if len(readings) == 0 {
			continue
		}
		m := Mention{Slot: slot, Value: readings[0], Start: found.Start, End: found.End, Parsed: true, Source: found}
		if found.Vague || found.Doubtful {
			m.Quality = lexicon.Faint
		}
		u.Mentions = append(u.Mentions, m)
	}
}

// Takes reports whether values of a kind can fill the slot.
func (s *Slot) Takes(kind values.Kind) bool {
	switch s.Kind {
	case ontology.KindDate, ontology.KindPeriod:
		return kind == values.Date
	case ontology.KindTime:
		return kind == values.Time
	case ontology.KindPattern:
		return kind == values.Digits
	default:
		return s.parsed && kind == values.Number
	}
}

// Readings returns those readings of a value that a slot accepts, likeliest first, in the slot's own form.
func (sp *Index) Readings(s *Slot, found *values.Value) (accepted []ontology.Value) {
	readings := found.Readings
	if s.Tense == ontology.Past && found.Past != nil {
		readings = found.Past
	}
	if s.Kind == ontology.KindMoney && !sp.language.Values().Fits(*found, s.Currency) {
		return nil
	}
	for _, reading := range readings {
		if v := s.Stored(reading); !v.IsUnset() && s.Accepts(v) {
			accepted = append(accepted, v)
		}
	}
	return accepted
}

// Stored turns a number into money, and a day or a range of days into a period, where the slot holds such.
// It returns the zero Value for what has no such form.
func (s *Slot) Stored(v ontology.Value) ontology.Value {
	items := v.Items()
	switch s.Kind {
	case ontology.KindMoney:
		for i, item := range items {
			amount := strings.TrimLeft(item, "<>=")
			m, err := ontology.ParseMoney(amount + " " + s.Currency)
			if err != nil {
				return ontology.Value{}
			}
			items[i] = item[:len(item)-len(amount)] + m.String()
		}
		return ontology.Of(items...)
	case ontology.KindPeriod:
		return periodOf(items)
	default:
		return v
	}
}

func periodOf(items []string) ontology.Value {
	isBound := func(item string) bool { return strings.ContainsAny(item, "<>") }
	switch {
	case len(items) == 1 && !slices.ContainsFunc(items, isBound):
		return ontology.Of(items[0] + "/" + items[0])
	case len(items) == 2 && strings.HasPrefix(items[0], ">=") && strings.HasPrefix(items[1], "<="):
		return ontology.Of(items[0][2:] + "/" + items[1][2:])
	}
	return ontology.Value{}
}

func (u *Utterance) addParsed(slot int, v ontology.Value, start, end int, vague bool) {
	m := Mention{Slot: slot, Value: v, Start: start, End: end, Parsed: true}
	if vague {
		m.Quality = lexicon.Faint
	}
	u.Mentions = append(u.Mentions, m)
}
