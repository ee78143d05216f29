package track

import (
	"cmp"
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
)

const (
	modelKind    = "tracker"
	modelVersion = 1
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
}

type savedSlot struct {
	Key    ontology.Key  `json:"key"`
	Kind   ontology.Kind `json:"kind"`
	Multi  bool          `json:"multi,omitempty"`
	Sample []string      `json:"sample,omitempty"`
	slotMemory
}

// Save writes the model. It does not hold the domains: [Load] needs them again.
func (l *Learned) Save(w io.Writer) error {
	saved := savedModel{Temperature: l.temperature, Weights: l.weights, EchoWeights: l.echoWeights, Tagger: l.memory.tagger, Several: l.several}
	for i, s := range l.spotter.Slots {
		var sample []string
		for at := 0; at < len(s.Values); at += len(s.Values)/sampledValues + 1 {
			sample = append(sample, s.Values[at])
		}
		saved.Slots = append(saved.Slots, savedSlot{s.Key, s.Kind, s.Multi, sample, l.memory.slots[i]})
	}
	return modelfile.Write(w, modelKind, modelVersion, saved)
}

// Load reads a model that [Learned.Save] wrote. The domains must have the slots that it was
// trained on, and no others, unless Options.OtherDomains is set. Their values and wording may have
// changed since, unless a slot has none of its values left.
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
	slots, matched := make([]slotMemory, len(l.spotter.Slots)), make([]bool, len(l.spotter.Slots))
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
		gone := func(a *alias) bool { return a == nil || a.Value.IsUnset() || !s.Accepts(a.Value) }
		trained.Aliases, trained.SystemAliases = slices.DeleteFunc(trained.Aliases, gone), slices.DeleteFunc(trained.SystemAliases, gone)
		slots[i], matched[i] = trained.slotMemory, true
	}
	for i := range slots {
		if slots[i].New = slots[i].New || !matched[i]; !matched[i] && (!opts.OtherDomains || !saved.Several) {
			return otherDomain("it was not trained on the slot %s", l.spotter.Slots[i].Key)
		}
	}
	profiles := profilesOf(l.spotter, saved.Several)
	l.memory, l.weights, l.echoWeights = newMemory(slots, profiles, saved.Tagger), saved.Weights, saved.EchoWeights
	if l.temperature, l.several = saved.Temperature, saved.Several; saved.Tagger == nil {
		return nil
	}
	return modelfile.Damaged(saved.Tagger.Bind(kindsOf(l.spotter, profiles)))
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
