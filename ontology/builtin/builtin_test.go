package builtin_test

import (
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

func TestShapesAreSimDials(t *testing.T) {
	for name, want := range map[string][]int{"restaurant": {100, 10, 12, 2, 3, 3}, "movie": {200, 14, 6, 9, 5, 5, 26}, "bus": {150, 12, 12, 29, 6, 12}, "weather": {40, 10, 6, 10, 6}} {
		d := testenv.Must(builtin.Load(name))
		got := []int{d.Info().Rows}
		for _, s := range d.Slots() {
			got = append(got, len(s.Values()))
		}
		testenv.Equal(t, want, got)
	}
	_, err := builtin.Load("flights")
	testenv.WantError(t, err, `"flight"`)
}

func TestEveryValueIsTranslated(t *testing.T) {
	for _, name := range builtin.Names() {
		for _, s := range testenv.Must(builtin.Load(name)).Slots() {
			chinese := s.Info().Wording["zh"]
			if chinese.Names == nil || chinese.Templates == nil || s.Info().Kind == ontology.KindEnum && len(chinese.Values) != len(s.Values()) {
				t.Errorf("%s lacks Chinese", s.Key())
			}
		}
	}
}
