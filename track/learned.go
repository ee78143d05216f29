package track

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/track/internal/reader"
)

// Learned is a tracker trained on labelled dialogs, whose scores are calibrated probabilities.
// Get one from [Train] or [Load].
//
// For each slot it weighs keeping the value against each value that the turn may give, by how
// the value was matched and by the words around it. So it also tracks values that no training
// dialog had. Open text comes from a tagger, from the system's offers, and from other domains.
// It mixes the readings of an n-best list by their scores, and likewise a turn's translations.
// Actions that come with a user's turn are applied after its words, as [Rules] does.
//
// Trained on several domains, with turns that name theirs, it also tracks domains that no dialog had,
// by the words in their slots' names and descriptions.
type Learned struct {
	rules       *Rules
	reader      *reader.Reader
	spotter     *scan.Index
	memory      *memory
	weights     *linear.Model
	echoWeights *linear.Model // nil in a rehearsal
	temperature float64
	several     bool // it was trained with more than one domain
	boards      sync.Pool
}

var _ dialog.Tracker[State] = (*Learned)(nil)

const (
	maxCandidates = 5
	maxReadings   = 10
	leastChange   = 0.02 // a less likely change counts as none
	leastScore    = 0.001
)

// Start implements [dialog.Tracker].
func (*Learned) Start() State { return State{Belief: dialog.Belief{Calibrated: true}} }

// Update implements [dialog.Tracker].
func (l *Learned) Update(ctx context.Context, prev State, t dialog.Turn) (State, error) {
	next, err := update(ctx, prev, t, l.rules.limit, l.hear)
	if err == nil {
		next.noteOffers(l.spotter, t)
	}
	return next, err
}

func (l *Learned) hear(st *State, t dialog.Turn) error {
	if err := l.rules.checkDomains(t); err != nil {
		return err
	}
	b, ok := l.boards.Get().(*board)
	if !ok {
		b = new(board)
	}
	defer l.boards.Put(b)
	b.prepare(l.reader, l.memory, st.Prompt, l.spotter.Scan(st.Prompt.words(), t.Time, t.Domains))
	if l.echoWeights != nil {
		b.echo.lay(l.spotter, *st, t, b.system, b.repeats)
		b.echo.revise(l.spotter, l.echoWeights, st)
	}
	changes := l.mix(b, *st, t, t.Readings())
	if len(t.Translations) > 0 {
		changes = slices.Clone(changes)
		changes = stronger(changes, l.mix(b, *st, t, translationsOf(t)))
	}
	l.revise(st, changes)
	return l.rules.apply(st, t.Actions)
}

// mix returns the changes that some readings call for, which last until the board is used again.
func (l *Learned) mix(b *board, st State, t dialog.Turn, readings []dialog.Hypothesis) []change {
	b.changes = b.changes[:0]
	for _, reading := range likeliest(readings) {
		user := l.spotter.Scan(reading.Text, t.Time, t.Domains)
		b.tags = l.memory.tag(b.tags[:0], l.spotter, st, t, user, false)
		b.lay(st, t, user, b.tags)
		b.probabilities = l.weights.Probabilities(b.probabilities[:0], &b.sheet, l.temperature)
		for i, o := range b.outcomes {
			b.weigh(o, reading.Score*b.probabilities[i])
		}
	}
	return b.changes
}

func translationsOf(t dialog.Turn) []dialog.Hypothesis {
	var ranked dialog.Turn
	for _, translation := range t.Translations {
		ranked.Hypotheses = append(ranked.Hypotheses, dialog.Hypothesis{Text: translation.Text, Score: translation.Score})
	}
	return ranked.Readings()
}

// stronger gives each change the greater of its probabilities in two languages, since one in which
// a value goes unrecognised is no evidence against it.
func stronger(own, translated []change) []change {
	for _, c := range translated {
		if i := slices.IndexFunc(own, func(known change) bool { return known.outcome == c.outcome }); i >= 0 {
			own[i].probability = max(own[i].probability, c.probability)
		} else {
			own = append(own, c)
		}
	}
	totals := map[int]float64{}
	for _, c := range own {
		if c.effect <= elsewhere {
			totals[c.slot] += c.probability
		}
	}
	for i, c := range own {
		if c.effect <= elsewhere {
			own[i].probability /= max(totals[c.slot], 1)
		}
	}
	return own
}

// likeliest bounds the cost of a long n-best list, and keeps the scores' sum at 1.
func likeliest(readings []dialog.Hypothesis) []dialog.Hypothesis {
	slices.SortStableFunc(readings, func(a, b dialog.Hypothesis) int { return cmp.Compare(b.Score, a.Score) })
	readings = readings[:min(len(readings), maxReadings)]
	total := 0.0
	for _, r := range readings {
		total += r.Score
	}
	for i := range readings {
		readings[i].Score /= total
	}
	return readings
}
