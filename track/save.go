package track

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/spelling"
)

const (
	modelKind    = "tracker"
	modelVersion = 2
	// A model keeps this many of a slot's values, to know its domain again.
	sampledValues = 100
)

type savedModel struct {
	Slots       []savedSlot    `json:"slots"`
	Temperature float64        `json:"temperature"`
	Weights     *linear.Model  `json:"weights"`
	EchoWeights *linear.Model  `json:"echo_weights"`
	Tagger      *tagger.Tagger `json:"tagger,omitempty"`
	Several     bool           `json:"several_domains,omitempty"`
	// Revision is the version whose features the weights are for. A model of version 1 has none.
	Revision int           `json:"revision,omitempty"`
	Lang     string        `json:"lang,omitempty"` // in which it listens; English if there is none
	Prompts  *promptReader `json:"prompts,omitempty"`
	Topics   *linear.Model `json:"topics,omitempty"`
	Trained  []declaration `json:"trained,omitempty"`
	Meaning  *savedMeaning `json:"meaning,omitempty"`
}

type savedSlot struct {
	Key    ontology.Key  `json:"key"`
	Kind   ontology.Kind `json:"kind"`
	Multi  bool          `json:"multi,omitempty"`
	Sample []string      `json:"sample,omitempty"`
	slotMemory
	New      bool           `json:"new,omitempty"`   // no training turn had its domain in play
	Named    bool           `json:"named,omitempty"` // it was trained with names
	Spelling spelling.Habit `json:"spelling,omitzero"`
}

// Save writes the model. It does not hold the domains, the names or the encoder: [Load] needs them again.
func (l *Learned) Save(w io.Writer) error {
	saved := savedModel{Temperature: l.temperature, Weights: l.weights, EchoWeights: l.echoWeights, Tagger: l.memory.tagger, Several: l.several}
	saved.Revision, saved.Prompts, saved.Topics, saved.Meaning = l.revision, l.prompts, l.topics, l.meaning.save()
	saved.Trained, saved.Lang = l.trained, l.lang
	for i, s := range l.spotter.Slots {
		var sample []string
		for at := 0; at < len(s.Values); at += len(s.Values)/sampledValues + 1 {
			sample = append(sample, s.Values[at])
		}
		saved.Slots = append(saved.Slots, savedSlot{s.Key, s.Kind, s.Multi, sample, l.memory.slots[i], l.profiles[i].isNew, len(l.names[s.Key]) > 0, l.habits[i]})
	}
	return modelfile.Write(w, modelKind, modelVersion, saved)
}

// Load reads a model that [Learned.Save] wrote. The domains must have the slots that it was
// trained on, and no others, unless Options.OtherDomains is set. Their values and wording may have
// changed since, unless a slot has none of its values left. A model that was trained with an encoder or
// with names needs them in opts, and the first has its domains' wording encoded as it loads.
func Load(r io.Reader, domains ontology.Domains, opts *Options) (*Learned, error) {
	l, err := newLearned(domains, opts)
	if err != nil {
		return nil, err
	}
	if err := l.load(r, cmp.Or(opts, &Options{})); err != nil {
		return nil, textio.InFile(r, err)
	}
	return l, nil
}

func (l *Learned) load(r io.Reader, opts *Options) error {
	var saved savedModel
	if err := modelfile.Read(r, modelKind, modelVersion, cmp.Or(opts.MaxModelBytes, modelfile.MaxBytes), &saved); err != nil {
		return err
	}
	if saved.Weights == nil || saved.EchoWeights == nil || saved.Temperature < 0.01 {
		return modelfile.Damaged(errors.New("it lacks its weights or its temperature"))
	}
	l.listenIn(saved.Lang)
	slots, matched := make([]slotMemory, len(l.spotter.Slots)), make([]bool, len(l.spotter.Slots))
	habits := make([]spelling.Habit, len(slots))
	l.several, l.revision, l.profiles = saved.Several, max(saved.Revision, 1), profilesOf(l.spotter, l.rules.domains, saved.Several)
	for _, trained := range saved.Slots {
		i, ok := l.spotter.Place(trained.Key)
		if !ok && opts.OtherDomains {
			continue
		} else if !ok {
			return otherDomain("it was trained on the slot %s, which is not among these", trained.Key)
		}
		s := &l.spotter.Slots[i]
		if err := trained.fits(s); err != nil {
			return err
		}
		if trained.Named && len(l.names[s.Key]) == 0 {
			return fmt.Errorf("the model was trained with names for the slot %s, and needs some again", s.Key)
		}
		if !isOpen(s) {
			trained.Spelling = spelling.Habit{}
		}
		trained.Spelling.Usual = slices.DeleteFunc(trained.Spelling.Usual, func(item string) bool { return item == "" || !s.Accepts(ontology.Of(item)) })
		gone := func(a *alias) bool { return a == nil || a.Value.IsUnset() || !s.Accepts(a.Value) }
		trained.Aliases, trained.SystemAliases = slices.DeleteFunc(trained.Aliases, gone), slices.DeleteFunc(trained.SystemAliases, gone)
		slots[i], matched[i], habits[i], l.profiles[i].isNew = trained.slotMemory, true, trained.Spelling, trained.New
	}
	for i := range slots {
		if l.profiles[i].isNew = l.profiles[i].isNew || !matched[i]; !matched[i] && (!opts.OtherDomains || !saved.Several) {
			return otherDomain("it was not trained on the slot %s", l.spotter.Slots[i].Key)
		}
	}
	l.memory, l.weights, l.echoWeights, l.temperature = newMemory(slots, saved.Tagger), saved.Weights, saved.EchoWeights, saved.Temperature
	l.prompts, l.topics, l.trained = saved.Prompts, saved.Topics, saved.Trained
	l.setSpelling(habits)
	if err := l.loadMeaning(saved.Meaning, opts.Encoder); err != nil {
		return err
	}
	if err := l.findKin(context.Background()); err != nil {
		return err
	}
	return modelfile.Damaged(l.bindTaggers())
}

func (l *Learned) bindTaggers() error {
	taggers := []*tagger.Tagger{l.memory.tagger}
	if l.prompts != nil {
		if l.prompts.Weights == nil || slices.Contains(l.prompts.Acts, "") {
			return errors.New("its reader of the system's turns lacks weights or an act")
		}
		taggers = append(taggers, l.prompts.Tagger)
	}
	for _, t := range taggers {
		if t == nil {
			continue
		}
		if t.Dense != nil {
			return errors.New("its tagger is for vectors")
		}
		if err := t.Bind(kindsOf(l.spotter, l.profiles)); err != nil {
			return err
		}
	}
	return nil
}

func (trained savedSlot) fits(s *scan.Slot) error {
	switch {
	case trained.Kind != s.Kind:
		return otherDomain("its slot %s is of the kind %q, not %q", s.Key, trained.Kind, s.Kind)
	case trained.Multi != s.Multi:
		return otherDomain("the slot %s is multi-valued in only one of them", s.Key)
	case len(trained.Sample) > 0 && !slices.ContainsFunc(trained.Sample, func(item string) bool { return s.Accepts(ontology.Of(item)) }):
		return otherDomain("the slot %s has none of the values that it was trained on, such as %q", s.Key, trained.Sample[0])
	}
	return nil
}

func otherDomain(format string, args ...any) error {
	return fmt.Errorf("the model is for another domain: "+format, args...)
}
