package main

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/multiwoz"
	"github.com/dialogkit/dialogkit/metrics/sgd"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

//go:embed report.html
var reportPage string

const shownConfusions = 15

// A report is the scores of a run, and what went wrong in it.
type report struct {
	track.Evaluation
	SGD        *sgd.Scores
	MultiWOZ   *multiwoz.Scores
	Tracker    string
	Wrong      []wrongDialog
	confusions map[metrics.Mistake]*confusion
	bare       bool // slots go without their domain
}

type confusion struct {
	metrics.Mistake
	Began, Turns int  // how often it was made, and in how many turns it stood
	Example      int  // a place in Wrong
	Rare         bool // it shows only among those of its slot
}

type wrongDialog struct {
	ID    string
	Turns []shownTurn
	First int // a place in Turns
}

type shownTurn struct {
	dialog.Turn
	Number   int             // among the user's turns
	Mistakes []*shownMistake // that began here
}

type shownMistake struct {
	metrics.Mistake
	Score string
	Turns int // in which it stood
}

func newReport(tracker string, bare bool) *report {
	return &report{Tracker: tracker, confusions: map[metrics.Mistake]*confusion{}, bare: bare}
}

// Name returns a slot's name as the report shows it.
func (r *report) Name(key ontology.Key) string {
	if r.bare {
		return key.Slot
	}
	return key.String()
}

func (r *report) add(tracked track.Tracked) {
	d := wrongDialog{ID: tracked.Dialog.ID, First: -1}
	number := 0
	for _, t := range tracked.Dialog.Turns {
		if d.Turns = append(d.Turns, shownTurn{Turn: t.Turn, Number: number}); t.Speaker == dialog.User {
			number++
		}
	}
	standing := map[metrics.Mistake]*shownMistake{}
	for i, p := range tracked.Pairs() {
		mistakes := p.Mistakes()
		// A turn that scores only other domains does not end a mistake.
		maps.DeleteFunc(standing, func(m metrics.Mistake, _ *shownMistake) bool {
			return !slices.Contains(mistakes, m) && (len(p.Domains) == 0 || slices.Contains(p.Domains, m.Key.Domain))
		})
		for _, m := range mistakes {
			if standing[m] == nil {
				standing[m] = newShownMistake(m, p.Predicted)
				d.Turns[i].Mistakes = append(d.Turns[i].Mistakes, standing[m])
			}
			standing[m].Turns++
			r.count(standing[m])
		}
		if d.First < 0 && len(mistakes) > 0 {
			d.First = i
		}
	}
	if d.First >= 0 {
		r.Wrong = append(r.Wrong, d)
	}
}

func newShownMistake(m metrics.Mistake, predicted dialog.State) *shownMistake {
	shown := &shownMistake{Mistake: m}
	if predicted.Summary().Calibrated {
		shown.Score = cli.Percent(dialog.Confidence(predicted, m.Key)) + "%"
	}
	return shown
}

func (r *report) count(m *shownMistake) {
	c := r.confusions[m.Mistake]
	if c == nil {
		c = &confusion{Mistake: m.Mistake, Example: len(r.Wrong)}
		r.confusions[m.Mistake] = c
	}
	if c.Turns++; m.Turns == 1 {
		c.Began++
	}
}

// Confusions lists the commonest mistakes of each slot.
func (r *report) Confusions() []*confusion {
	all := slices.SortedFunc(maps.Values(r.confusions), func(a, b *confusion) int {
		return cmp.Or(cmp.Compare(b.Began, a.Began), cmp.Compare(b.Turns, a.Turns), a.Key.Compare(b.Key),
			strings.Compare(a.Gold.String(), b.Gold.String()), strings.Compare(a.Predicted.String(), b.Predicted.String()))
	})
	var shown []*confusion
	ofSlot := map[ontology.Key]int{}
	for i, c := range all {
		if ofSlot[c.Key]++; ofSlot[c.Key] <= shownConfusions {
			c.Rare, shown = i >= shownConfusions, append(shown, c)
		}
	}
	return shown
}

// WrongSlots counts, by the name of each slot, the mistakes that began in it.
func (r *report) WrongSlots() map[string]int {
	counts := map[string]int{}
	for _, c := range r.confusions {
		counts[r.Name(c.Key)] += c.Began
	}
	return counts
}

func (r *report) write(w io.Writer) error {
	page, err := template.New("report").Parse(reportPage)
	if err != nil {
		return err
	}
	return page.Execute(w, r)
}
