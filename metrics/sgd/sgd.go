// Package sgd scores dialog states as the Schema-Guided Dialogue scorer does.
//
// Unlike that scorer it refuses a prediction that lacks a frame. Line up dialogs and turns
// with [metrics.Zip], which refuses missing ones too.
package sgd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/ontology"
)

// Matching is how a predicted text is compared with a gold one. The official scorer uses
// fuzzywuzzy, whose numbers depend on whether python-Levenshtein is installed.
type Matching string

// The ways. The zero Matching is Levenshtein.
const (
	Levenshtein Matching = "levenshtein"
	Difflib     Matching = "difflib"
	Exact       Matching = "exact"
)

// Options are the settings of a [Scorer]. Nil or zero means the official default.
type Options struct {
	Matching Matching `json:"matching"`
	// AcrossTurn takes the joint accuracies over a turn's frames together, and not over each.
	// With Exact that is classic joint goal accuracy.
	AcrossTurn bool `json:"across_turn"`
	// Seen names the services of the training data.
	Seen []string `json:"seen"`
}

// A Turn is the gold and the predicted frames after a turn of the user.
type Turn = metrics.Pair[[]Frame]

// Scores is the result of a [Scorer].
type Scores struct {
	Options  Options          `json:"options"`
	All      Group            `json:"all"`
	Seen     Group            `json:"seen"`
	Unseen   Group            `json:"unseen"`
	Services map[string]Group `json:"services"`
	Domains  map[string]Group `json:"domains"` // by the part of a service's name before its first _
}

// A Group has the mean of each figure over some frames, from 0 to 1. It lacks the figures that
// none of them defines.
type Group map[Figure]float64

// A Scorer accumulates the scores. Get one from [New].
type Scorer struct {
	services ontology.Domains
	opts     Options
	sums     map[entry]sum
}

type entry struct {
	level  level
	name   string
	figure Figure
}

type level uint8

const (
	all level = iota
	seen
	unseen
	service
	domain
)

type sum struct {
	total float64
	count int
}

var _ metrics.Accumulator[*Scorer, Turn, Scores] = (*Scorer)(nil)

// New returns an empty accumulator, with a domain for each service. A slot of
// [ontology.KindText] is non-categorical, and any other is categorical.
func New(services ontology.Domains, opts *Options) (*Scorer, error) {
	o := *cmp.Or(opts, &Options{})
	o.Matching, o.Seen = cmp.Or(o.Matching, Levenshtein), slices.Clone(o.Seen)
	if known := []Matching{Levenshtein, Difflib, Exact}; !slices.Contains(known, o.Matching) {
		return nil, suggest.Unknown("matching", string(o.Matching), known)
	}
	if err := services.Check(); err != nil {
		return nil, err
	}
	return &Scorer{services: slices.Clone(services), opts: o}, nil
}

// Empty implements [metrics.Accumulator].
func (s *Scorer) Empty() *Scorer { return &Scorer{services: s.services, opts: s.opts} }

// Add implements [metrics.Accumulator]. It scores each gold frame.
func (s *Scorer) Add(t Turn) error {
	groups := make([]Group, len(t.Gold))
	for i, gold := range t.Gold {
		schema, err := s.services.Domain(gold.Service)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(t.Predicted, func(f Frame) bool { return f.Service == gold.Service })
		if at < 0 {
			return fmt.Errorf("%w: the prediction has no frame for %s", metrics.ErrMisaligned, gold.Service)
		}
		if groups[i], err = s.opts.Matching.score(schema, gold, t.Predicted[at]); err != nil {
			return err
		}
	}
	joint := map[entry]float64{}
	for i, group := range groups {
		for _, e := range s.entriesOf(t.Gold[i].Service) {
			for figure, score := range group {
				if e.figure = figure; !s.opts.AcrossTurn || !strings.HasPrefix(string(figure), "joint_") {
					s.add(e, sum{score, 1})
				} else if earlier, ok := joint[e]; ok {
					joint[e] = earlier * score
				} else {
					joint[e] = score
				}
			}
		}
	}
	for e, score := range joint {
		s.add(e, sum{score, 1})
	}
	return nil
}

func (s *Scorer) entriesOf(name string) []entry {
	family, _, _ := strings.Cut(name, "_")
	novelty := unseen
	if slices.Contains(s.opts.Seen, name) {
		novelty = seen
	}
	return []entry{{level: all}, {level: novelty}, {level: service, name: name}, {level: domain, name: family}}
}

func (s *Scorer) add(e entry, more sum) {
	if s.sums == nil {
		s.sums = map[entry]sum{}
	}
	known := s.sums[e]
	s.sums[e] = sum{known.total + more.total, known.count + more.count}
}

// Merge implements [metrics.Accumulator].
func (s *Scorer) Merge(other *Scorer) error {
	if s.opts.Matching != other.opts.Matching || s.opts.AcrossTurn != other.opts.AcrossTurn || !slices.Equal(s.opts.Seen, other.opts.Seen) {
		return metrics.ErrSettings
	}
	for e, more := range other.sums {
		s.add(e, more)
	}
	return nil
}

// Result implements [metrics.Accumulator].
func (s *Scorer) Result() (Scores, error) {
	if len(s.sums) == 0 {
		return Scores{}, metrics.ErrEmpty
	}
	var levels [domain + 1]map[string]Group
	for i := range levels {
		levels[i] = map[string]Group{}
	}
	for e, known := range s.sums {
		if levels[e.level][e.name] == nil {
			levels[e.level][e.name] = Group{}
		}
		levels[e.level][e.name][e.figure] = known.total / float64(known.count)
	}
	return Scores{s.opts, levels[all][""], levels[seen][""], levels[unseen][""], levels[service], levels[domain]}, nil
}
