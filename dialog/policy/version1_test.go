package policy_test

import (
	"io"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// The same model, in each version of the format.
const (
	version1Model = "testdata/v1/bikes.model"
	version2Model = "testdata/v2/bikes.model"
)

func TestEveryVersionOpensWhole(t *testing.T) {
	opensWhole(t, version1Model)
	opensWhole(t, version2Model)
}

func opensWhole(t *testing.T, path string) {
	t.Helper()
	bikes, rides := form("bikes", "size", "colour")
	p := testenv.Must(policy.LoadPredictor(testenv.Open(t, path), ontology.Domains{bikes}, nil))
	testenv.SavesAs(t, version2Model, p.Save)
	for _, d := range rides[:2] {
		for i, s := range policy.Situations(d, dialog.System) {
			testenv.Equal(t, d.Turns[i].Actions.String(), testenv.Must(p.Decide(t.Context(), s)).String())
		}
	}
}

func FuzzLoadPredictor(f *testing.F) {
	bikes, rides := form("bikes", "size", "colour")
	testenv.FuzzModel(f, version1Model, func(t *testing.T, file io.Reader) {
		p, err := policy.LoadPredictor(file, ontology.Domains{bikes}, nil)
		if err != nil {
			return
		}
		for _, s := range policy.Situations(rides[0], dialog.System) {
			actions, err := p.Decide(t.Context(), s)
			testenv.OK(t, err)
			testenv.OK(t, dialog.SystemTurn("", actions...).Check())
		}
	})
}
