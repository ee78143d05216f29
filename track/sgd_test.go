package track_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

func TestTranslationsAreEvidence(t *testing.T) {
	turn := says("bitte aus der Filiale dort")
	turn.Translations = []dialog.Translation{{Text: "Can I place an order at Corby?"}, {Text: "Can I place an order at Elgin?"}}
	got := follow(t, learned(), turn).Candidates[key("branch")]
	if len(got) < 2 || got[0].Value != ontology.Of("Corby") || got[1].Value != ontology.Of("Elgin") {
		t.Errorf("the candidates are %v; want Corby, then Elgin", got)
	}
	// Each language gives what the other lacks.
	turn.Text, turn.Translations = "厚底", turn.Translations[:1]
	testenv.Equal(t, "!order branch=Corby crust=deep pan", brief(follow(t, learned(), asks("crust"), turn)))
}

func sgdTrain(t *testing.T, each int, files ...string) (dialogs []dialog.Dialog) {
	for _, file := range files {
		all := testenv.Must(dialog.Collect(corpus.ReadSGD(testenv.Open(t, testenv.Data(t, "sgd/train/dialogues_"+file+".json.gz")), nil)))
		dialogs = append(dialogs, all[:each]...)
	}
	return dialogs
}

func jointGoal(t *testing.T, tracker dialog.Tracker[track.State], dialogs []dialog.Dialog) float64 {
	return testenv.Must(track.Evaluate(t.Context(), tracker, dialog.Stream(dialogs...), nil)).Goals.Joint.Value
}

func TestSchemasOnASliceOfSGD(t *testing.T) {
	testenv.Long(t)
	services := testenv.Must(ontology.Read(testenv.Open(t, testenv.Data(t, "sgd/train/schema.json.gz")), nil))
	train, unseen := sgdTrain(t, 22, "001", "005", "012", "020", "026", "030", "038", "042"), sgdTrain(t, 30, "027")
	known := slices.DeleteFunc(slices.Clone(services), func(d ontology.Domain) bool {
		return !slices.ContainsFunc(train, func(own dialog.Dialog) bool { return own.Turns[0].Domains[0] == d.Name() })
	})
	if _, err := known.Domain(unseen[0].Turns[0].Domains[0]); err == nil {
		t.Fatal("training has the service that is to be new")
	}
	model := saved(t, testenv.Must(track.Train(t.Context(), known, dialog.Stream(train...), &track.TrainOptions{Epochs: 4})))
	_, err := track.Load(bytes.NewReader(model), services, nil)
	testenv.WantError(t, err, "another domain")
	tracker := testenv.Must(track.Load(bytes.NewReader(model), services, &track.Options{OtherDomains: true}))
	if got, floor := jointGoal(t, tracker, unseen), jointGoal(t, testenv.Must(track.NewFuzzy(services, nil)), unseen); got < floor+0.15 {
		t.Errorf("joint goal accuracy on a new service is %.3f, and the fuzzy tracker's %.3f", got, floor)
	}
}

// errands are dialogs in which the system offers a venue, and the user may then want a cab to it.
func errands(names ...string) (ontology.Domains, []dialog.Dialog) {
	venues, cabs := ontology.NewBuilder("venue"), ontology.NewBuilder("cab")
	name, target := ontology.Text(venues, "name"), ontology.Text(cabs, "target")
	var dialogs []dialog.Dialog
	for i, offered := range names {
		var d dialog.Dialog
		state := dialog.Frame{}
		user := func(text string) {
			d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: dialog.UserTurn(text), Labels: dialog.Labels{State: new(state)}})
		}
		d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: dialog.SystemTurn("I have one.", dialog.NewAction(dialog.ActOffer, dialog.Arg{Key: name.Key(), Value: ontology.Of(offered)}))})
		user("Is it far?")
		d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: dialog.SystemTurn("Not at all.")})
		if i%3 == 2 {
			user("Forget it.")
		} else {
			state = state.With(name.Key(), ontology.Of(offered))
			user("I'll take it.")
			state = state.With(target.Key(), ontology.Of(offered))
			user("Get me a cab there.")
		}
		dialogs = append(dialogs, d)
	}
	return ontology.Domains{testenv.Must(venues.Build()), testenv.Must(cabs.Build())}, dialogs
}

func TestOffersAreAcceptedAndCarriedOver(t *testing.T) {
	domains, train := errands(slices.Repeat([]string{"Alder", "Birch Hall", "Cedar", "Elm Rooms", "Fir", "Hazel", "Larch"}, 4)...)
	_, test := errands("Quince", "Rowan House", "Yew")
	tracker := testenv.Must(track.Train(t.Context(), domains, dialog.Stream(train...), nil))
	testenv.Equal(t, 1.0, jointGoal(t, tracker, test))
	testenv.OK(t, tracktest.Check(t.Context(), tracker, domains, &tracktest.Options{Dialogs: test}))
}
