package track_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

func saved(t testenv.T, l *track.Learned) []byte {
	var out bytes.Buffer
	testenv.OK(t, l.Save(&out))
	return out.Bytes()
}

func TestLoadedModelPredictsTheSame(t *testing.T) {
	loaded := testenv.Must(track.Load(bytes.NewReader(saved(t, learned())), pizzeria(branches), nil))
	for _, s := range learnedScenarios() {
		testenv.Equal(t, follow(t, learned(), s.turns...), follow(t, loaded, s.turns...))
	}
}

func TestModelTakesNewValues(t *testing.T) {
	loaded := testenv.Must(track.Load(bytes.NewReader(saved(t, learned())), pizzeria("Oban, Arden"), nil))
	testenv.Equal(t, "!order branch=Oban", brief(follow(t, loaded, says("Can I place an order at Oban?"))))
}

func TestSeedDecidesTheModel(t *testing.T) {
	train := func(seed uint64) []byte {
		return saved(t, testenv.Must(track.Train(t.Context(), pizzeria(branches), dialog.Stream(orders(6)...), &track.TrainOptions{Seed: seed})))
	}
	if first := train(1); !bytes.Equal(first, train(1)) || bytes.Equal(first, train(2)) {
		t.Error("the same seed must give the same bytes, and another seed others")
	}
}

func TestLoadNamesFaults(t *testing.T) {
	model := string(saved(t, learned()))
	for data, cause := range map[string]string{
		"":                   "empty",
		pizzeriaFile:         "not a dialogkit model",
		model[:len(model)/2]: "cut short",
		strings.Replace(model, "tracker 2", "tracker 3", 1):                "version 3",
		strings.Replace(model, "tracker 2", "tagger 1", 1):                 `"tagger"`,
		model[:len(model)-6] + "\x01\x02" + model[len(model)-4:]:           "damaged",
		"dialogkit-model tracker 1\n" + string(testenv.Gzip([]byte("{}"))): "damaged",
	} {
		_, err := track.Load(strings.NewReader(data), pizzeria(branches), nil)
		testenv.WantError(t, err, cause)
	}
	for _, edit := range [][3]string{
		{"name: pizza\n", "name: pasta\n", "pizza/crust"},
		{"kind: date", "kind: time", "pizza/day"},
		{"kind: set", "kind: enum", "multi-valued"},
		{"intents:", "  - {name: tip}\nintents:", "pizza/tip"},
		{branches, "Oslo", "none of the values"},
	} {
		domains := testenv.Must(ontology.Read(strings.NewReader(strings.Replace(fmt.Sprintf(pizzeriaFile, branches), edit[0], edit[1], 1)), nil))
		_, err := track.Load(strings.NewReader(model), domains, nil)
		testenv.WantError(t, err, "another domain", edit[2])
	}
	_, err := track.Load(strings.NewReader(model), pizzeria(branches), &track.Options{MaxModelBytes: 100})
	testenv.WantError(t, err, "MaxModelBytes")
}

func TestDamagedModelIsRefusedOrWhole(t *testing.T) {
	model, domains := saved(t, learned()), pizzeria(branches)
	rapid.Check(t, func(t *rapid.T) {
		if loaded, err := track.Load(bytes.NewReader(testenv.Damaged(model).Draw(t, "model")), domains, nil); err == nil && !bytes.Equal(model, saved(t, loaded)) {
			t.Fatal("a changed model was loaded")
		}
	})
}
