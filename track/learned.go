package track

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/reader"
	"github.com/dialogkit/dialogkit/track/internal/spelling"
)

// Learned is a tracker trained on labelled dialogs, whose scores are calibrated probabilities.
// Get one from [Train] or [Load].
//
// For each slot it weighs keeping the value against each value that the turn may give, by how
// the value was matched and by the words around it. So it also tracks values that no training
// dialog had. Open text comes from a tagger, from the system's offers, from other domains and from
// [Options].Names, and is spelt as the training labels are. A system's turn without actions is read from its words.
// It mixes the readings of an n-best list by their scores, and likewise a turn's translations.
// Actions that come with a user's turn are applied after its words, as [Rules] does.
//
// Trained on several domains, with turns that name theirs, it also tracks domains that no dialog had,
// by the words in their slots' names and descriptions.
type Learned struct {
	setup
	prompts     *promptReader // nil if the system's words need no model
	topics      *linear.Model // nil if turns name their domains
	memory      *memory
	weights     *linear.Model
	echoWeights *linear.Model // nil in a rehearsal
	temperature float64
	boards      sync.Pool
}

// setup is what a tracker shares with its rehearsals.
type setup struct {
	rules    *Rules
	reader   *reader.Reader
	spotter  *scan.Index
	lang     string // of the reader and the spotter
	profiles []*profile
	trained  []declaration // of the slots that can be kin
	several  bool          // it was trained with more than one domain
	revision int           // of the features that it was trained with

	names             map[ontology.Key][]string
	habits, spellings []spelling.Habit // by slot: as they were learned, and with the names
	hasForms          bool
	meaning           *meaning // nil without an encoder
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
	next, err := update(ctx, prev, t, l.rules.limit, func(st *State, t dialog.Turn) error {
		// The system's turn came only with this one.
		if prev.Prompt.Text == "" && st.Prompt.Text != "" {
			l.hearPrompt(st, *t.Previous)
		}
		return l.hear(ctx, st, t, l.meaning.senses)
	})
	if err == nil && t.Speaker == dialog.System {
		l.hearPrompt(&next, t)
		next.noteOffers(l, next.Prompt.meant())
	}
	return next, err
}

func (l *Learned) board() *board {
	if b, ok := l.boards.Get().(*board); ok {
		return b
	}
	return new(board)
}

// hearPrompt reads the words of a system's turn that has no actions.
func (l *Learned) hearPrompt(st *State, t dialog.Turn) {
	if l.prompts == nil || len(st.Prompt.Actions) > 0 || st.Prompt.words() == "" {
		return
	}
	b := l.board()
	defer l.boards.Put(b)
	st.Prompt.Read = l.readPrompt(b, promptScene(*st, t.Domains, false), l.spotter.Scan(st.Prompt.words(), t.Time, t.Domains))
}

func (l *Learned) hear(ctx context.Context, st *State, t dialog.Turn, senses senser) error {
	if err := l.rules.checkDomains(t); err != nil {
		return err
	}
	b := l.board()
	defer l.boards.Put(b)
	readings := likeliest(t.Readings())
	sc := &scene{state: *st, turn: t, system: l.spotter.Scan(st.Prompt.words(), t.Time, t.Domains)}
	said := l.scanAll(t, readings)
	l.narrow(b, sc, said[0])
	b.prepare(l, sc)
	if l.echoWeights != nil {
		b.echo.lay(l.spotter, *st, t, sc.system, b.repeats)
		b.echo.revise(l.spotter, l.echoWeights, st)
		sc.state = *st
	}
	l.situate(sc)
	changes, err := l.mix(ctx, b, readings, said, senses)
	if err != nil {
		return err
	}
	if len(t.Translations) > 0 {
		own, translations := slices.Clone(changes), likeliest(translationsOf(t))
		if changes, err = l.mix(ctx, b, translations, l.scanAll(t, translations), senses); err != nil {
			return err
		}
		changes = stronger(own, changes)
	}
	l.revise(st, changes)
	st.Topics = sc.topicsAfter()
	return l.rules.apply(st, t.Actions)
}

func (l *Learned) scanAll(t dialog.Turn, readings []dialog.Hypothesis) []*scan.Utterance {
	said := make([]*scan.Utterance, len(readings))
	for i, reading := range readings {
		said[i] = l.spotter.Scan(reading.Text, t.Time, t.Domains)
	}
	return said
}

// mix returns the changes that some readings call for, which last until the board is used again.
func (l *Learned) mix(ctx context.Context, b *board, readings []dialog.Hypothesis, said []*scan.Utterance, encode senser) ([]change, error) {
	senses, err := encode(ctx, said...)
	if err != nil {
		return nil, err
	}
	b.changes = b.changes[:0]
	for k, reading := range readings {
		b.heard.user, b.heard.sense = said[k], senses[k]
		l.study(&b.heard, b.scene)
		b.lay(&b.heard)
		b.probabilities = l.weights.Probabilities(b.probabilities[:0], &b.sheet, l.temperature)
		for i, o := range b.outcomes {
			b.weigh(o, reading.Score*b.probabilities[i])
		}
	}
	return b.changes, nil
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
