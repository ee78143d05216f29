package slu

import (
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/crf"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// Saved weights belong to these very features. Changing one calls for a new model version.

// A reading is the working memory for one turn.
type reading struct {
	features []linear.Feature
	whole    int // the features up to here also serve the tagger
	// The groups in play, and their columns in the classifier.
	inPlay []int
	wanted []int32

	namings      []naming
	nameFeatures []linear.Feature

	scores  []float32 // by column
	named   []float32 // by group
	chances []float64
	hits    []tagger.Hit // in the text described last, which is the turn's own
	spans   []crf.Span
}

func (m *Model) newReading(columns int) *reading {
	return &reading{scores: make([]float32, columns), named: make([]float32, len(m.groups))}
}

// A naming is a group whose slot is named in a turn, with where its features are.
type naming struct{ group, from, to int }

func (m *Model) describeNames(r *reading, u *scan.Utterance, where linear.Feature) {
	tokens := u.Tokens[:min(len(u.Tokens), maxBagTokens)]
	word := func(at int) linear.Feature {
		if at < 0 || at >= len(tokens) {
			return 0
		}
		return linear.Hash(tokens[at].Text)
	}
	found := m.names.Find(nil, tokens)
	for _, name := range found {
		if _, inPlay := slices.BinarySearch(r.inPlay, name.Entry); !inPlay {
			continue
		}
		covered := slices.ContainsFunc(found, func(other lexicon.Match[int]) bool {
			return other.Start <= name.Start && other.End >= name.End && other.End-other.Start > name.End-name.Start
		})
		l, from := m.Labels[m.groups[name.Entry].labels[0]], len(r.nameFeatures)
		f := where.With(linear.Hash(string(l.Act))).With(linear.Hash(l.Value.String())).If(covered)
		r.nameFeatures = append(r.nameFeatures, f, f.With(1).With(word(name.Start-1)), f.With(2).With(word(name.End)),
			f.With(3).With(word(name.Start-2)), f.With(4).With(word(name.End+1)), f.With(5).With(word(name.Start-3)), f.With(6).With(word(len(tokens)-1)))
		r.namings = append(r.namings, naming{name.Entry, from, len(r.nameFeatures)})
	}
}

// Bags of words stop here, so that a pasted page cannot outweigh everything else.
const maxBagTokens = 120

func (m *Model) describe(r *reading, t dialog.Turn, u *scan.Utterance, fold tagger.Folds) {
	m.choose(r, t.Domains)
	speaker := linear.Hash(string(t.Speaker))
	r.features = append(r.features[:0], speaker.If(t.Previous == nil))
	r.namings, r.nameFeatures = r.namings[:0], r.nameFeatures[:0]
	m.describeNames(r, u, speaker)
	if t.Previous != nil {
		m.describePrevious(r, t, u, fold)
	}
	m.putWords(r, linear.Hash("now"), u, fold)
	if r.whole = len(r.features); t.Previous == nil && len(m.Intents) > 1 {
		r.whole = 1 // the intent says what the words would
	}
	tokens := u.Tokens[:min(len(u.Tokens), maxBagTokens)]
	var last, lastButOne linear.Feature
	for _, token := range tokens {
		word := linear.Hash(token.Text)
		if token.Class == words.Character {
			r.features = append(r.features, lastButOne.With(last).With(word), speaker.With(last).With(word))
		} else {
			r.putPieces(token.Text)
		}
		last, lastButOne = word, last
	}
	for _, found := range u.Mentions[:min(len(u.Mentions), maxBagTokens)] {
		if found.IsFirm() {
			f := keyID(m.spotter.Slots[found.Slot].Key.String()).If(found.IsName()).If(found.Negated != 0)
			r.features = append(r.features, f, f.With(linear.Hash(found.Value.String())))
		}
	}
	var cues scan.Cue
	for _, note := range u.Notes {
		cues |= note.Cue
	}
	for cue := scan.Cue(1); cue != 0; cue <<= 1 {
		if cues&cue != 0 {
			r.features = append(r.features, linear.Hash("cue").With(linear.Feature(cue)))
		}
	}
}

func keyID(key string) linear.Feature { return linear.Hash("slot").With(linear.Hash(key)) }

// putPieces lets a word that is misspelt or inflected count as the known one.
func (r *reading) putPieces(word string) {
	const size = 4
	if len(word) < size {
		return
	}
	r.features = append(r.features, linear.Feature(3).With(linear.Hash(word[:size-1])))
	for at := 0; at+size <= min(len(word), 20); at++ {
		r.features = append(r.features, linear.Feature(4).With(linear.Hash(word[at:at+size])))
	}
}

func (m *Model) putWords(r *reading, salt linear.Feature, u *scan.Utterance, fold tagger.Folds) {
	last := linear.Hash("<start>")
	for _, token := range u.Tokens[:min(len(u.Tokens), maxBagTokens)] {
		word := linear.Hash(token.Text)
		r.features, last = append(r.features, salt.With(word), salt.With(last).With(word)), word
	}
	r.features = append(r.features, salt.With(last).With(1))
	r.hits = m.tagger.Gazetteer.Hits(r.hits[:0], u, fold)
	from := len(r.features)
	for _, h := range r.hits[:min(len(r.hits), maxBagTokens)] {
		if f := salt.With(tagger.ListOf(h)).With(linear.Feature(min(h.End-h.Start, 3))); !slices.Contains(r.features[from:], f) {
			r.features = append(r.features, f)
		}
	}
}

func (m *Model) describePrevious(r *reading, t dialog.Turn, u *scan.Utterance, fold tagger.Folds) {
	if len(t.Previous.Actions) == 0 {
		salt, before := linear.Hash("before").With(linear.Hash(string(t.Speaker))), scan.Tokenize(t.Previous.Text)
		m.putWords(r, salt, before, fold)
		m.describeNames(r, before, salt)
		return
	}
	var opening linear.Feature
	if len(u.Tokens) > 0 {
		opening = linear.Hash(u.Tokens[0].Text)
	}
	for _, a := range t.Previous.Actions[:min(len(t.Previous.Actions), maxBagTokens)] {
		act := linear.Hash("before").With(linear.Hash(string(a.Act())))
		r.features = append(r.features, act, act.With(opening))
		for _, arg := range a.Args() {
			if arg.Role != dialog.RoleConstraint {
				r.features = append(r.features, act.With(keyID(arg.Key.String())))
			}
		}
	}
}

func (m *Model) choose(r *reading, domains []string) {
	r.inPlay, r.wanted = r.inPlay[:0], r.wanted[:0]
	for g, group := range m.groups {
		if !slices.ContainsFunc(group.labels, func(label int) bool { return m.Labels[label].inPlay(domains) }) {
			continue
		}
		r.inPlay, r.wanted = append(r.inPlay, g), append(r.wanted, group.columns...)
		for _, label := range group.labels {
			if m.Labels[label].inPlay(domains) {
				r.wanted = append(r.wanted, m.labelColumns[label]...)
			}
		}
	}
	if len(domains) == 0 && len(m.domainColumns) > 1 {
		r.wanted = slices.AppendSeq(r.wanted, maps.Values(m.domainColumns))
	}
	slices.Sort(r.wanted)
	r.wanted = slices.Compact(r.wanted)
}

func (m *Model) query(r *reading, t dialog.Turn, u *scan.Utterance, intent int) tagger.Query {
	q := tagger.Query{Text: u, Kinds: m.KindsOf[intent], Whole: r.features[:r.whole]}
	if len(t.Domains) > 0 {
		q.Kinds = slices.DeleteFunc(slices.Clone(q.Kinds), func(kind int) bool { return !m.Kinds[kind].inPlay(t.Domains) })
	}
	if q.Setting = linear.Hash(string(t.Speaker)); intent > 0 {
		q.Setting = linear.Hash(m.Intents[intent].Value.String())
	}
	for _, kind := range q.Kinds {
		key := m.Kinds[kind].Key
		for _, found := range u.Mentions {
			if m.spotter.Slots[found.Slot].Key == key && !found.IsName() {
				f := linear.Hash("mention").With(linear.Feature(found.Quality)).If(found.Covered).If(found.Parsed)
				q.Hints = tagger.SpanHints(q.Hints, kind, found.Start, found.End, f.If(m.spotter.Slots[found.Slot].Values == nil))
			}
		}
		if t.Previous == nil {
			continue
		}
		for _, a := range t.Previous.Actions {
			if slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool { return arg.Key == key }) {
				q.Hints = append(q.Hints, crf.Hint{Type: kind, End: len(u.Tokens), Feature: linear.Hash(string(a.Act())).With(linear.Hash(string(m.Kinds[kind].Act)))})
			}
		}
	}
	return q
}
