package track

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/crf"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// A telling is the system's turn before an example, with what it is known to have meant.
type telling struct {
	said    *scan.Utterance // nil if there was none
	domains []string
	meant   dialog.Actions
	state   State // gold, before it spoke
}

// readsPrompts reports whether the system's turns need a model of their own. In one domain without
// open text, the domain's wording finds all that they say.
func (l *Learned) readsPrompts() bool {
	return l.several || slices.ContainsFunc(l.spotter.Slots, func(s scan.Slot) bool { return isOpen(&s) })
}

// inferTellings gives the system's turns of a dialog that has no labelled ones what its states imply. The
// system asked for what the user then said, and offered those values in its words that a later state has.
func inferTellings(sp *scan.Index, own []*example) {
	if slices.ContainsFunc(own, func(ex *example) bool { return len(ex.told.meant) > 0 }) {
		return
	}
	for i, ex := range own {
		if ex.told.said == nil {
			continue
		}
		offered := map[dialog.Arg]bool{}
		for _, later := range own[i:min(i+lookAhead, len(own))] {
			for key, v := range later.after.All() {
				if arg, found := ex.told.find(sp, key, v, later.alternatives[key]); found && !offered[arg] {
					offered[arg], ex.told.meant = true, append(ex.told.meant, dialog.NewAction(dialog.ActOffer, arg))
				}
			}
		}
		for _, given := range ex.user.news {
			if s := &sp.Slots[given.slot]; !s.IsIntent() && len(offered) == 0 {
				ex.told.meant = append(ex.told.meant, dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: s.Key}))
			}
		}
	}
}

// An offer is accepted within so many turns of the user.
const lookAhead = 5

// find returns the argument that says where the system's words have a value, in any of its wordings.
func (t *telling) find(sp *scan.Index, key ontology.Key, v ontology.Value, alternatives []string) (dialog.Arg, bool) {
	slot, declared := sp.Place(key)
	if !declared || !sp.Slots[slot].InPlay(t.domains) {
		return dialog.Arg{}, false
	}
	for _, item := range slices.Concat(v.Items(), alternatives) {
		if start, end, found := t.said.Find(item); found {
			return dialog.Arg{Key: key, Value: ontology.Of(item), Span: t.said.Span(start, end)}, true
		}
	}
	said := slices.ContainsFunc(t.said.Mentions, func(m scan.Mention) bool { return m.Slot == slot && m.Value == v && m.IsFirm() })
	return dialog.Arg{Key: key, Value: v}, said
}

// placed moves the arguments of a domain that is none of ours, such as MultiWOZ's booking, to the last topic.
func (l *Learned) placed(actions dialog.Actions, topics []string) dialog.Actions {
	if len(topics) == 0 {
		return actions
	}
	isStray := func(arg dialog.Arg) bool {
		return !slices.ContainsFunc(l.rules.domains, func(d ontology.Domain) bool { return d.Name() == arg.Key.Domain })
	}
	actions = slices.Clone(actions)
	for i, a := range actions {
		if args := a.Args(); len(args) == 1 && isStray(args[0]) {
			arg := args[0]
			arg.Key.Domain = topics[0]
			actions[i] = dialog.NewAction(a.Act(), arg)
		}
	}
	return actions
}

func (t *telling) spans(sp *scan.Index) (spans []crf.Span) {
	for _, a := range t.meant {
		for _, arg := range a.Args() {
			slot, known := sp.Place(arg.Key)
			if !known || sp.Slots[slot].Kind != ontology.KindText || a.Act() == dialog.ActRequest && arg.Value.IsUnset() {
				continue
			}
			start, end, found := t.said.Covering(arg.Span)
			if !found {
				start, end, found = findWording(t.said, arg.Value)
			}
			if found {
				spans = append(spans, crf.Span{Type: slot, Start: start, End: end})
			}
		}
	}
	return crf.Disjoint(spans)
}

func (t *telling) bearsOut(sp *scan.Index, g guess) bool {
	for _, a := range t.meant {
		if g.kind == hasAct && a.Act() == g.act {
			return true
		}
		for _, arg := range a.Args() {
			isRequest, isOwn := a.Act() == dialog.ActRequest, arg.Key == sp.Slots[g.slot].Key
			switch {
			case g.kind == valuesAct && a.Act() == g.act && !arg.Value.IsUnset() && !arg.IsBuiltIn(),
				g.kind == asksFor && isRequest && isOwn,
				g.kind == givesValue && !isRequest && isOwn && arg.Value == g.value:
				return true
			}
		}
	}
	return false
}

// markRight marks the guesses that the labels bear out, and "no" in a choice that has none.
func (t *telling) markRight(b *board) {
	marked := false
	for i, g := range slices.Backward(b.guesses) {
		if g.kind == 0 && !marked || g.kind != 0 && t.bearsOut(b.spotter, g) {
			b.sheet.MarkRight(i)
			marked = true
		}
		marked = marked && g.kind != 0
	}
}

// commonActs returns the acts that are worth telling apart.
func commonActs(examples []*example) []dialog.Act {
	const most = 12
	counts := map[dialog.Act]int{}
	for _, ex := range examples {
		for _, a := range ex.told.meant {
			counts[a.Act()]++
		}
	}
	acts := slices.SortedFunc(maps.Keys(counts), func(a, b dialog.Act) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return acts[:min(len(acts), most)]
}

// trainPrompts returns nil if nothing is known of what the system meant.
func (l *Learned) trainPrompts(ctx context.Context, examples []*example, steps int, seed uint64) (r *promptReader, err error) {
	examples = slices.DeleteFunc(slices.Clone(examples), func(ex *example) bool { return ex.told.said == nil || ex.aside || len(ex.told.meant) == 0 })
	if len(examples) == 0 {
		return nil, nil
	}
	r = &promptReader{Acts: commonActs(examples)}
	sceneOf := func(ex *example) *scene { return promptScene(ex.told.state, ex.told.domains, ex.strange) }
	var tagged []tagger.Example
	for _, ex := range examples {
		// Most turns have no span, and a part of those teaches as much.
		spans := ex.told.spans(l.spotter)
		if q := l.promptQuery(sceneOf(ex), ex.told.said); q.Kinds != nil && (spans != nil || ex.dialog%2 == 0) {
			q.Fold = tagger.FoldOf(ex.dialog)
			tagged = append(tagged, tagger.Example{Query: q, Spans: spans})
		}
	}
	if r.Tagger, err = l.fitTagger(ctx, tagged, steps, seed); err != nil {
		return nil, err
	}
	var b board
	examples = atMost(examples, steps/2)
	r.Weights, err = linear.TrainEach(ctx, len(examples), func(i int) *linear.Sheet {
		b.layPrompt(l, sceneOf(examples[i]), examples[i].told.said, r.Acts)
		examples[i].told.markRight(&b)
		return &b.sheet
	}, linear.Settings{Epochs: linear.EpochsFor(len(examples), steps, 2, 6), Rate: 0.1, Damping: 0.3, Decay: 0.001, Prune: 0.02, Seed: seed})
	return r, err
}
