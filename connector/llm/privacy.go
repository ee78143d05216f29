package llm

import (
	"context"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/parse"
)

// A privacy keeps the values of secret and sensitive slots in this process.
type privacy struct {
	domains       ontology.Domains
	sendSensitive bool
	reader        func() (*parse.Reader, error)
}

func newPrivacy(domains ontology.Domains, o *Options) privacy {
	opts := &parse.Options{MaxUtteranceBytes: o.MaxUtteranceBytes}
	return privacy{domains, o.SendSensitive, sync.OnceValues(func() (*parse.Reader, error) { return parse.New(domains, opts) })}
}

// A hiding is what the model is not shown of a turn. With no slots it hides nothing.
type hiding struct {
	slots []ontology.Slot
	mask  mask.Mask
	index *mask.Index
	words []string // the user's, masked
	// withheld says that the words cannot be sent at all, since it is not certain which of them to mask.
	withheld bool
}

// hide reads a turn by rule. The known actions are those of its words and of the state, as far as the caller has them.
func (p privacy) hide(ctx context.Context, t dialog.Turn, known dialog.Actions) (hiding, error) {
	h := hiding{slots: p.hiddenSlots(sceneOf(t)), words: wordsOf(t)}
	if h.slots == nil {
		return h, nil
	}
	reader, err := p.reader()
	if err != nil {
		return h, err
	}
	prompt := promptOf(t)
	private := slices.Concat(h.valuesIn(slices.Concat(prompt.Actions, t.Actions, known)), h.secretsLike(prompt.Text))
	for _, text := range h.words {
		m := message{hiding: h, domains: p.domains, reader: reader, turn: t}
		m.turn.Text, m.turn.Hypotheses, m.turn.Confidence = text, nil, 0
		if m.Reading, err = reader.Read(ctx, m.turn); err != nil {
			return h, err
		}
		suspects, err := m.suspects(ctx)
		if err != nil {
			return h, err
		}
		private, h.withheld = slices.Concat(private, h.valuesIn(m.Actions), suspects), h.withheld || m.mustBeWithheld()
	}
	h.mask = mask.New(private)
	h.index = h.mask.Index()
	for i, text := range h.words {
		h.words[i] = h.index.Text(text)
	}
	return h, nil
}

func (p privacy) hiddenSlots(scene dialog.Scene) (slots []ontology.Slot) {
	for s := range p.domains.Slots() {
		if s.Info().Secret || isSensitive(s, scene) && !p.sendSensitive {
			slots = append(slots, s)
		}
	}
	return slots
}

func isSensitive(s ontology.Slot, scene dialog.Scene) bool {
	return s.Info().Sensitive || slices.ContainsFunc(scene.Sensitive, func(marked ontology.Slot) bool { return marked.Key() == s.Key() })
}

func (h hiding) hides(key ontology.Key) bool {
	return slices.ContainsFunc(h.slots, func(s ontology.Slot) bool { return s.Key() == key })
}

// valuesIn returns the hidden slots' values in some actions, as they are stored and as they were worded.
func (h hiding) valuesIn(actions dialog.Actions) (values []string) {
	for _, a := range actions {
		for _, arg := range a.Args() {
			if h.hides(arg.Key) && !arg.Value.IsDontCare() && a.Act() != dialog.ActOptions {
				values = append(append(values, arg.Text), arg.Value.Items()...)
			}
		}
	}
	return values
}

// informsOf returns every value that a state has or considers.
func informsOf(st dialog.State) (informs dialog.Actions) {
	for key, v := range st.All() {
		informs = append(informs, dialog.NewAction(dialog.ActInform, dialog.Arg{Key: key, Value: v}))
	}
	for key, candidates := range st.Summary().Candidates {
		for _, c := range candidates {
			informs = append(informs, dialog.NewAction(dialog.ActInform, dialog.Arg{Key: key, Value: c.Value}))
		}
	}
	return informs
}

// prompt returns what the model is shown of the system's turn. What an application says word for word, such as
// a handler's result, is left out: it may have values that the state no longer holds.
func (h hiding) prompt(t dialog.Turn) (text, actions string) {
	if h.slots == nil {
		return t.Text, t.Actions.String()
	}
	var shown dialog.Actions
	for _, a := range t.Actions {
		args := slices.Clone(a.Args())
		for i, arg := range args {
			if h.hides(arg.Key) && !arg.Value.IsUnset() || a.Act() == dialog.ActSay {
				args[i].Value, t.Text = ontology.Value{}, "" // the text may word the value in any way
			}
		}
		shown = append(shown, dialog.NewAction(a.Act(), args...))
	}
	return h.index.Text(t.Text), h.index.Text(shown.String())
}

// value returns what the model is shown of a slot. A hidden one looks unset, since stars might not fit its schema.
// So does a number that may be a secret which the rules took for something else.
func (h hiding) value(s ontology.Slot, v ontology.Value) ontology.Value {
	items := v.Items()
	switch {
	case h.hides(s.Key()), h.slots != nil && len(h.secretsLike(v.String())) > 0:
		return ontology.Value{}
	case s.Info().Kind != ontology.KindText || len(items) == 0:
		return v
	}
	for i, item := range items {
		items[i] = h.index.Text(item)
	}
	return ontology.Of(items...)
}

// shows reports whether each item of a value stands in the words that the model is shown.
func (h hiding) shows(v ontology.Value) bool {
	return !slices.ContainsFunc(v.Items(), func(item string) bool {
		hasItem := func(text string) bool { return strings.Contains(spelling(text), spelling(item)) }
		return mask.IsIn(item) || strings.TrimSpace(item) == "" || !slices.ContainsFunc(h.words, hasItem)
	})
}

// showsAnyOf reports whether the model is shown at least one word of a run.
func (h hiding) showsAnyOf(run dialog.Arg) bool {
	return strings.ContainsFunc(h.index.Text(run.Text), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// masksAnyOf reports whether a word of a run is kept from the model.
func (h hiding) masksAnyOf(run dialog.Arg) bool { return h.index.Text(run.Text) != run.Text }
