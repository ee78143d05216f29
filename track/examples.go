package track

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// An example is a labelled turn of the user.
type example struct {
	dialog       int
	opens        bool // no earlier state carries over to it
	turn         dialog.Turn
	before       State // the gold state so far, with the prompt
	after        dialog.Frame
	alternatives map[ontology.Key][]string
	meant        dialog.Actions
	user, system sighting
	carried      []carry
	aside        bool // it is the translation of the example before
	strange      bool // it is shown as if its domains were new

	original *scan.Utterance // the user's words, even if they are shown garbled
	told     telling
	// about are the domains that the labels say that it is about, and lastAbout those of earlier turns, the latest first.
	about, lastAbout []string

	// What the models that never saw it make of it. The sheet is kept only in a small corpus.
	tracker *Learned
	domains []string
	topics  []topic
	heard   hearing
	sheet   *linear.Sheet
}

func (ex *example) scene() *scene {
	sc := &scene{state: ex.before, turn: ex.turn, topics: ex.topics, system: ex.system.said, strange: ex.strange}
	sc.turn.Domains = ex.domains
	return sc
}

// A carry is a slot taking over the value of another domain's.
type carry struct {
	from ontology.Key
	to   int
}

// Of the dialogs whose turns name their domains, one in so many is shown as if those were new.
const strangerEvery = 4

// examplesOf replays a dialog with its gold states in the place of a tracker's.
func (l *Learned) examplesOf(ctx context.Context, d dialog.Dialog, number int) ([]*example, error) {
	var examples []*example
	var st State
	var news []outcome
	var told telling
	opens := true
	for i, t := range d.Inputs() {
		opens = opens || t.NewSegment
		labels := d.Turns[i].Labels
		var err error
		st, err = updateShared(ctx, st, t, l.rules.limit, func(st *State, t dialog.Turn) error {
			if labels.State == nil {
				return nil
			}
			if err := l.checkLabels(t, *labels.State); err != nil {
				return err
			}
			t.Previous = nil
			ex := &example{dialog: number, opens: opens, turn: t, before: *st, after: *labels.State, alternatives: labels.Alternatives, meant: d.Turns[i].Worded()}
			ex.strange = l.several && len(t.Domains) > 0 && number%strangerEvery == 0
			ex.system = sighting{l.spotter.Scan(st.Prompt.words(), t.Time, t.Domains), news, ex.before}
			ex.read(l.spotter, likeliest(t.Readings())[0].Text)
			ex.told, told = told, telling{}
			if ex.told.said != nil && slices.Equal(ex.told.domains, t.Domains) {
				ex.told.said = ex.system.said
			} else if ex.told.said != nil {
				ex.told.said = l.spotter.Scan(st.Prompt.words(), t.Time, ex.told.domains)
			}
			if l.several && len(t.Domains) == 0 {
				ex.about, ex.lastAbout = ex.labelledTopics(l.spotter, l.rules.domains), st.Topics
			}
			examples, opens, news = append(examples, ex), false, ex.user.news
			if len(t.Translations) > 0 {
				twin := *ex
				twin.aside, twin.meant, twin.system.news = true, t.Translations[0].Project(t.Text, ex.meant), nil
				twin.read(l.spotter, t.Translations[0].Text)
				examples = append(examples, &twin)
			}
			st.takeLabels(*labels.State)
			for _, domain := range slices.Backward(ex.about) {
				st.Topics = toFront(st.Topics, domain)
			}
			return nil
		})
		if err != nil {
			return nil, inTurn(d, i, err)
		}
		if t.Speaker == dialog.System && l.readsPrompts() {
			told = telling{said: new(scan.Utterance), domains: t.Domains, meant: l.placed(d.Turns[i].Worded(), st.Topics), state: st}
			st.noteOffers(l, told.meant)
		} else if t.Speaker == dialog.System {
			st.noteOffers(l, t.Actions)
		}
	}
	inferTellings(l.spotter, examples)
	return examples, nil
}

// takeLabels shares what has not changed, since a large corpus's states are all kept.
func (s *State) takeLabels(gold dialog.Frame) {
	before := s.Belief
	if s.Intents, s.Requested = gold.Intents, gold.Requested; maps.EqualFunc(gold.Values, s.Candidates, func(v ontology.Value, held []dialog.Candidate) bool { return v == held[0].Value }) {
		return
	}
	s.Candidates = nil
	for key, v := range gold.Values {
		if before.Value(key) == v {
			s.set(key, before.Candidates[key]...)
		} else {
			s.setValue(key, v, 1)
		}
	}
}

// read notes the new values that the user's words must account for, as they worded them.
func (ex *example) read(sp *scan.Index, text string) {
	ex.user, ex.carried = sighting{said: sp.Scan(text, ex.turn.Time, ex.turn.Domains), state: ex.after}, nil
	ex.original = ex.user.said
	for _, given := range newsOf(sp, ex.before, ex.after) {
		s := &sp.Slots[given.slot]
		if wording, said := ex.wordingOf(s, given.value); said {
			given.value = wording
		} else if !ex.user.explains(given) && ex.cameFromElsewhere(sp, given) {
			continue
		}
		ex.user.news = append(ex.user.news, given)
	}
}

func (ex *example) wordingOf(s *scan.Slot, v ontology.Value) (ontology.Value, bool) {
	for _, item := range slices.Concat(v.Items(), ex.alternatives[s.Key]) {
		if _, _, found := ex.user.said.Find(item); found && s.Kind == ontology.KindText {
			return ontology.Of(item), true
		}
	}
	return v, false
}

func (ex *example) cameFromElsewhere(sp *scan.Index, given outcome) bool {
	s := &sp.Slots[given.slot]
	isIt := func(v ontology.Value) bool { return v == given.value || !s.Multi && ex.same(s, v, given.value) }
	if isIt(ex.before.Value(s.Key)) || slices.ContainsFunc(ex.before.Offers, func(o Offer) bool { return o.Key == s.Key && isIt(o.Value) }) {
		return true
	}
	before := len(ex.carried)
	for _, other := range ex.before.knownValues(nil, sp) {
		if from := sp.Slots[other.slot].Key; from.Domain != s.Key.Domain && isIt(other.value) {
			ex.carried = append(ex.carried, carry{from, given.slot})
		}
	}
	return len(ex.carried) > before
}

// checkLabels lets a value outside its slot pass: real corpora have some.
func (l *Learned) checkLabels(t dialog.Turn, gold dialog.Frame) error {
	keys := slices.Clone(gold.Requested)
	for key := range gold.All() {
		keys = append(keys, key)
	}
	for _, key := range keys {
		if (dialog.Arg{Key: key}).IsBuiltIn() {
			continue
		}
		if _, err := l.rules.domains.Slot(key); err != nil {
			return fmt.Errorf("the labelled state: %w", err)
		}
	}
	return l.rules.checkDomains(t)
}

func newsOf(sp *scan.Index, before State, after dialog.State) []outcome {
	var news []outcome
	var slots []int
	for key := range after.All() {
		if slot, declared := sp.Place(key); declared {
			slots = append(slots, slot)
		}
	}
	for domain := range after.Summary().Intents {
		if slot, declared := sp.Place(ontology.Key{Domain: domain, Slot: dialog.SlotPurpose}); declared {
			slots = append(slots, slot)
		}
	}
	slices.Sort(slots)
	for _, i := range slots {
		s := &sp.Slots[i]
		was, is := valueOf(before, s), valueOf(after, s)
		if is.IsDontCare() && was != is {
			news = append(news, outcome{i, assign, is})
		}
		for _, item := range is.Items() {
			if v := ontology.Of(item); !is.IsRange() && !holds(was, v) && s.Accepts(v) {
				news = append(news, outcome{i, assign, v})
			}
		}
	}
	return news
}

// markRight marks the options that lead to the gold state. If none does, the value came from
// elsewhere. An unchanged value may be kept or assigned, unless the labels say that it was repeated.
func (ex *example) markRight(sp *scan.Index, b *board) {
	for c, first := range b.choices {
		end := len(b.outcomes)
		if c+1 < len(b.choices) {
			end = b.choices[c+1]
		}
		s := &sp.Slots[b.outcomes[first].slot]
		was, is := valueOf(ex.before, s), valueOf(ex.after, s)
		marked, unknown := false, -1
		for i := first + 1; i < end; i++ {
			if o := b.outcomes[i]; o.effect == elsewhere {
				unknown = i
			} else if ex.isRight(o, s, is) {
				b.sheet.MarkRight(i)
				marked = true
			}
		}
		switch isBinary := end == first+2 && b.outcomes[first+1].effect > elsewhere; {
		case isBinary || s.Multi:
			if !marked {
				b.sheet.MarkRight(first)
			}
		case marked && ex.informs(s.Key):
		case ex.same(s, was, is):
			b.sheet.MarkRight(first)
		case !marked && unknown >= 0:
			b.sheet.MarkRight(unknown)
		}
	}
}

func (ex *example) informs(key ontology.Key) bool {
	for arg := range ex.meant.Args(dialog.ActInform) {
		if arg.Key == key {
			return true
		}
	}
	return false
}

func (ex *example) isRight(o outcome, s *scan.Slot, gold ontology.Value) bool {
	switch o.effect {
	case request:
		return slices.Contains(ex.after.Requested, s.Key)
	case addItem:
		return holds(gold, o.value)
	case removeItem:
		return !holds(gold, o.value)
	default:
		return ex.same(s, o.value, gold)
	}
}

// same takes open text as the user typed it, whatever case the label has.
func (ex *example) same(s *scan.Slot, v, gold ontology.Value) bool {
	item, single := v.One()
	wanted, one := gold.One()
	matches := func(wording string) bool {
		return wording == item || s.Kind == ontology.KindText && words.Key(item) == words.Key(wording)
	}
	return v == gold || single && one && (matches(wanted) || slices.ContainsFunc(ex.alternatives[s.Key], matches))
}
