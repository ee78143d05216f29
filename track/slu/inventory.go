package slu

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A label is an action with at most one argument.
type label struct {
	Act   dialog.Act     `json:"act,omitempty"`
	Key   ontology.Key   `json:"slot,omitzero"`
	Value ontology.Value `json:"value,omitzero"`
	Role  dialog.Role    `json:"role,omitempty"`
}

func (l label) action(arg dialog.Arg, score float64) dialog.Action {
	if l.Key.Slot == "" {
		return dialog.WithScore(dialog.NewAction(l.Act), score)
	}
	arg.Key, arg.Value, arg.Role = l.Key, cmp.Or(arg.Value, l.Value), l.Role
	return dialog.WithScore(dialog.NewAction(l.Act, arg), score)
}

func (l label) inPlay(domains []string) bool {
	return len(domains) == 0 || l.Key.Domain == "" || slices.Contains(domains, l.Key.Domain)
}

func (l label) name() string {
	return strings.Join([]string{string(l.Act), l.Key.String(), l.Value.String(), string(l.Role)}, "\x00")
}

// An inventory is all that a model can say.
type inventory struct {
	Intents []label `json:"intents"` // the first is none
	Labels  []label `json:"labels"`  // without a span
	Kinds   []label `json:"kinds"`   // of span
	// KindsOf lists, by intent, the kinds that may come with it.
	KindsOf [][]int `json:"kinds_of"`
	// Wordings are the phrases that stood for another value than themselves.
	Wordings map[ontology.Key]map[string]ontology.Value `json:"wordings,omitempty"`

	groups        []group
	names         *lexicon.Lexicon[int] // of the groups' slots
	domainColumns map[string]int32
	labelColumns  [][]int32
}

// sharedFacets returns, for each label, the traits that it has in common with some others but not all.
func sharedFacets(labels []label) [][]string {
	traits, counts := make([][]string, len(labels)), map[string]int{}
	for i, l := range labels {
		if l.Key.Slot != "" {
			traits[i] = []string{"act " + string(l.Act), "domain " + l.Key.Domain, "slot " + l.Key.String(), "name " + l.Key.Slot + " " + string(l.Act)}
		}
		for _, trait := range traits[i] {
			counts[trait]++
		}
	}
	for i := range traits {
		traits[i] = slices.DeleteFunc(traits[i], func(trait string) bool { return counts[trait] == 1 || counts[trait] == len(labels) })
	}
	return traits
}

// A group is the labels that differ only in their domain. The classifier first says whether a turn
// has the group, which words such as "phone number" show, and then in which domain.
type group struct {
	columns []int32 // they add up to its score
	labels  []int
}

// A family is slots such as facility-sauna and facility-gym, which take the same acts and values.
func (l label) family() (family label, member string, ok bool) {
	l.Key.Slot, member, ok = strings.Cut(l.Key.Slot, "-")
	return l, member, ok
}

// arrange returns the number of the classifier's columns. The slots' names have the first.
func (v *inventory) arrange() int {
	columns, places := map[string]int32{}, map[label]int{}
	column := func(name string) int32 {
		if _, known := columns[name]; !known {
			columns[name] = int32(1 + len(columns))
		}
		return columns[name]
	}
	v.groups, v.names, v.domainColumns, v.labelColumns = nil, lexicon.New[int](false), map[string]int32{}, make([][]int32, len(v.Labels))
	for _, l := range slices.Concat(v.Labels, v.Kinds) {
		if l.Key.Domain != "" {
			v.domainColumns[l.Key.Domain] = column("domain " + l.Key.Domain)
		}
	}
	for i, l := range v.Labels {
		v.labelColumns[i] = []int32{column("domain " + l.Key.Domain), column("label " + l.name())}
		l.Key.Domain = ""
		if _, known := places[l]; !known {
			g, name := group{columns: []int32{column(l.name())}}, l.Key.Slot
			if family, member, ok := l.family(); ok {
				g.columns, name = append(g.columns, column("family "+family.name())), member
			}
			if name != "" && !strings.HasPrefix(name, "#") {
				g.columns = append(g.columns, column("act "+string(l.Act)))
				v.names.Add(words.Spaced(name), len(v.groups))
			}
			places[l], v.groups = len(v.groups), append(v.groups, g)
		}
		v.groups[places[l]].labels = append(v.groups[places[l]].labels, i)
	}
	return 1 + len(columns)
}

func (v *inventory) taggerKinds() []tagger.Kind {
	kinds := make([]tagger.Kind, len(v.Kinds))
	for i, traits := range sharedFacets(v.Kinds) {
		kinds[i] = tagger.Kind{Name: v.Kinds[i].name(), List: v.Kinds[i].Key.String(), Facets: traits}
	}
	return kinds
}
