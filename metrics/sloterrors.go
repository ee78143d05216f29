package metrics

import (
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// SlotErrors accumulates the slot error rate of generated text, after RNNLG: the values that are
// missing or surplus, over all values. Each example is a turn, whose text should say its actions.
// Whole words are compared, whatever their case. Requests and don't-care are not counted.
// The zero SlotErrors is ready to use; set its fields before the first Add.
type SlotErrors struct {
	// Known are values that count as surplus where a text has one and its actions do not.
	Known []string
	// Keywords are, by the name of a slot that is true or false, the words that speak of it. Without
	// any it is not counted. Whether the text affirms or denies it is not checked.
	Keywords map[string][]string

	known  *lexicon.Lexicon[struct{}]
	counts SlotErrorScores
}

// SlotErrorScores is the result of [SlotErrors].
type SlotErrorScores struct {
	Rate    float64 `json:"rate"`
	Missing int     `json:"missing"`
	Surplus int     `json:"surplus"`
	Values  int     `json:"values"`
	Texts   int     `json:"texts"`
}

var _ Accumulator[*SlotErrors, dialog.Turn, SlotErrorScores] = (*SlotErrors)(nil)

// Add implements [Accumulator].
func (e *SlotErrors) Add(t dialog.Turn) error {
	if err := t.Check(); err != nil {
		return err
	}
	var values [][]words.Token
	spoken := map[string]bool{} // by slot: a keyword is due, and not just allowed
	for _, a := range t.Actions {
		for _, arg := range a.Args() {
			item, _ := arg.Value.One()
			isFlag := strings.EqualFold(item, "true") || strings.EqualFold(item, "false")
			if spoken[arg.Key.Slot] = spoken[arg.Key.Slot] || isFlag; isFlag || arg.Role == dialog.RoleConstraint {
				continue
			}
			for _, item := range arg.Value.Items() {
				values = append(values, words.Split(nil, item))
			}
		}
	}
	slices.SortStableFunc(values, func(a, b []words.Token) int { return len(b) - len(a) })
	text := words.Split(nil, t.Text)
	for _, value := range values {
		if e.counts.Values++; !strike(text, value) {
			e.counts.Missing++
		}
	}
	for _, value := range values {
		for len(value) > 0 && strike(text, value) {
			e.counts.Surplus++
		}
	}
	e.countKeywords(text, spoken)
	e.countKnown(text)
	e.counts.Texts++
	return nil
}

// strike blanks the first place where the text has the value, and reports whether there is one.
func strike(text, value []words.Token) bool {
	for at := 0; at+len(value) <= len(text); at++ {
		if slices.EqualFunc(text[at:at+len(value)], value, func(a, b words.Token) bool { return a.Text == b.Text }) {
			for k := range value {
				text[at+k] = words.Token{Text: " ", Class: words.Mark}
			}
			return true
		}
	}
	return false
}

func (e *SlotErrors) countKeywords(text []words.Token, spoken map[string]bool) {
	for slot, keywords := range e.Keywords {
		said := slices.ContainsFunc(keywords, func(keyword string) bool { return strike(slices.Clone(text), words.Split(nil, keyword)) })
		due, allowed := spoken[slot]
		if due {
			e.counts.Values++
		}
		if due && !said {
			e.counts.Missing++
		} else if said && !allowed {
			e.counts.Surplus++
		}
	}
}

func (e *SlotErrors) countKnown(text []words.Token) {
	if e.known == nil {
		e.known = lexicon.New[struct{}](false)
		for _, value := range e.Known {
			e.known.Add(value, struct{}{})
		}
	}
	free := 0
	for _, m := range e.known.Find(nil, text) {
		if m.Start >= free {
			e.counts.Surplus++
		}
		free = max(free, m.End)
	}
}

// Merge implements [Accumulator].
func (e *SlotErrors) Merge(other *SlotErrors) error {
	if !slices.Equal(e.Known, other.Known) || !maps.EqualFunc(e.Keywords, other.Keywords, slices.Equal) {
		return ErrSettings
	}
	a, b := e.counts, other.counts
	e.counts = SlotErrorScores{0, a.Missing + b.Missing, a.Surplus + b.Surplus, a.Values + b.Values, a.Texts + b.Texts}
	return nil
}

// Result implements [Accumulator].
func (e *SlotErrors) Result() (SlotErrorScores, error) {
	if e.counts.Texts == 0 {
		return SlotErrorScores{}, ErrEmpty
	}
	scores := e.counts
	scores.Rate = ratio(scores.Missing+scores.Surplus, max(scores.Values, 1))
	return scores, nil
}

// Empty implements [Accumulator].
func (e *SlotErrors) Empty() *SlotErrors {
	return &SlotErrors{Known: e.Known, Keywords: e.Keywords, known: e.known}
}
