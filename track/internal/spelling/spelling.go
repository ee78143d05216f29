// Package spelling learns how a corpus writes the labels of an open slot, and puts other wordings in
// that spelling: "Friday" as friday, "5pm" as 17:00, "two" as 2.
package spelling

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
)

// A Form is a kind of value that labels always write in one way.
type Form string

// The forms.
const (
	Time   Form = "time"   // 05:30
	Number Form = "number" // 2
)

// A Habit is how one slot's labels are written. The zero Habit leaves a wording as it is.
type Habit struct {
	Lower bool `json:"lower,omitempty"`
	Form  Form `json:"form,omitempty"`
	// Labels has the usual spelling of known values, by the [words.Key] of their wordings.
	Labels map[string]string `json:"labels,omitempty"`
	// Usual lists the values, if a few of them make up nearly all labels.
	Usual []string `json:"usual,omitempty"`
}

// Spell returns the label for a wording.
func (h *Habit) Spell(l *scan.Language, wording string) string {
	if h.Form != "" && !h.Form.writes(wording) {
		for _, f := range Find(l, scan.Tokenize(wording)) {
			if f.Form == h.Form {
				return f.Label
			}
		}
	}
	if len(h.Labels) > 0 {
		if label, known := h.Labels[words.Key(wording)]; known {
			return label
		}
	}
	if h.Lower {
		return strings.ToLower(wording)
	}
	return wording
}

// Fits reports whether a label is in the slot's form, if it has one, or else is a known exception.
func (h *Habit) Fits(label string) bool {
	return h.Form == "" || h.Form.writes(label) || h.Labels[words.Key(label)] == label
}

// WithNames returns a habit that also knows some names. The labels' own spelling goes first.
func (h *Habit) WithNames(l *scan.Language, names []string) Habit {
	named := *h
	named.Labels = map[string]string{}
	for _, name := range names {
		label := h.Spell(l, name)
		for _, wording := range Wordings(l, name) {
			named.Labels[words.Key(wording)] = label
		}
	}
	maps.Copy(named.Labels, h.Labels)
	return named
}

// Wordings returns a name, and also the name without its article if it starts with one.
func Wordings(l *scan.Language, name string) []string {
	first, rest, _ := strings.Cut(name, " ")
	if l.Class(words.Fold(first))&scan.Article != 0 && rest != "" {
		return []string{name, rest}
	}
	return []string{name}
}

// writes reports whether a text is in the form already.
func (f Form) writes(text string) bool {
	if f == Time {
		return len(text) == len("00:00") && text[2] == ':' && canon.IsDigits(text[:2]) && canon.IsDigits(text[3:])
	}
	return canon.IsDigits(text)
}

// A Found is one reading of a time or a number, in the tokens from Start up to End.
type Found struct {
	Form       Form
	Label      string
	Start, End int
	Sign       string // < or >, if it is the bound of a range, as in "after 5pm"
	Second     bool   // the words have a likelier reading
	Vague      bool
}

// Find returns the times and numbers of an utterance. Of a time's readings, the one that its digits show comes first.
func Find(l *scan.Language, u *scan.Utterance) (all []Found) {
	found := u.Values
	if found == nil {
		found = l.Values().Find(nil, u.Text, u.Tokens, time.Time{})
	}
	for _, v := range found {
		form := Number
		if v.Kind == values.Time {
			form = Time
		}
		if v.Loose || v.Kind != values.Time && v.Kind != values.Number {
			continue
		}
		first := len(all)
		for _, reading := range v.Readings {
			for _, item := range reading.Items() {
				label := strings.TrimLeft(item, "<>=")
				if form.writes(label) {
					all = append(all, Found{form, label, v.Start, v.End, strings.TrimRight(item[:len(item)-len(label)], "="), true, v.Vague || v.Doubtful})
				}
			}
		}
		if own := all[first:]; len(own) > 0 {
			shown := max(slices.IndexFunc(own, func(f Found) bool { return f.isShownIn(u) }), 0)
			own[0], own[shown] = own[shown], own[0]
			own[0].Second = false
		}
	}
	return all
}

func (f Found) isShownIn(u *scan.Utterance) bool {
	return slices.ContainsFunc(u.Tokens[f.Start:f.End], func(t words.Token) bool { return t.Text == f.Label || "0"+t.Text == f.Label })
}
