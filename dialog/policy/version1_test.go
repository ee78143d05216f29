package policy_test

import (
	"io"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

const version1Model = "testdata/v1/bikes.model"

func TestVersion1ModelOpensWhole(t *testing.T) {
	bikes, rides := form("bikes", "size", "colour")
	p := testenv.Must(policy.LoadPredictor(testenv.Open(t, version1Model), ontology.Domains{bikes}, nil))
	testenv.SavesAs(t, version1Model, p.Save)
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
