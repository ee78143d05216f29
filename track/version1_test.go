package track_test

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track"
)

const version1Model = "testdata/v1/pizza.model"

func TestVersion1ModelOpensWhole(t *testing.T) {
	loaded := testenv.Must(track.Load(testenv.Open(t, version1Model), pizzeria(branches), nil))
	scenarios := map[string]scenario{
		"the weights": gives("!order branch=Malvern", says("Can I place an order at Malvern?"), says("My sister lives in Corby, by the way")),
		"an alias":    gives("crust=thin", asks("crust"), says("Make it crispy")),
		"the tagger":  gives("name=Zofia Nowak", says("Put it down for Zofia Nowak thanks")),
	}
	play(t, loaded, scenarios)
	savedAgain := testenv.Must(track.Load(bytes.NewReader(saved(t, loaded)), pizzeria(branches), nil))
	for _, s := range scenarios {
		testenv.Equal(t, follow(t, loaded, s.turns...), follow(t, savedAgain, s.turns...))
	}
}

// everyKind returns the trackers by the name of their saved state.
func everyKind(tb testing.TB) map[string]dialog.Tracker[track.State] {
	domains := pizzeria(branches)
	rules, fuzzy := testenv.Must(track.NewRules(domains, nil)), testenv.Must(track.NewFuzzy(domains, nil))
	return map[string]dialog.Tracker[track.State]{
		"rules": rules, "matcher": fuzzy, "cascade": testenv.Must(track.NewCascade(rules, fuzzy, nil)),
		"confidence": testenv.Must(track.NewConfidence(domains, nil)), "learned": testenv.Must(track.Load(testenv.Open(tb, version1Model), domains, nil)),
	}
}

func savedState(kind string) []byte {
	return testenv.Must(os.ReadFile("testdata/v1/" + kind + ".json"))
}

func TestVersion1StatesOpenWhole(t *testing.T) {
	for kind, tracker := range everyKind(t) {
		st := testenv.Must(dialog.UnmarshalState(tracker, savedState(kind)))
		testenv.Equal(t, strings.TrimSpace(string(savedState(kind))), string(testenv.Must(dialog.MarshalState(st))))
		next := testenv.Must(tracker.Update(t.Context(), st, dialog.UserTurn("I'll have sourdough", act(dialog.ActInform, "crust", "sourdough"))))
		testenv.Equal(t, "Arden sourdough", next.Value(key("branch")).String()+" "+next.Value(key("crust")).String())
	}
}

// goesOn checks that a tracker takes some turns, and that its state can still be saved.
func goesOn(t *testing.T, tracker dialog.Tracker[track.State], st track.State) {
	t.Helper()
	for _, turn := range []dialog.Turn{says("Yes, crispy, for Ada at Corby"), checks("crust", "thin"), heard(0.5, act(dialog.ActRequest, "price")), says("No")} {
		if next, err := tracker.Update(t.Context(), st, turn); err == nil {
			st = next
		}
	}
	data, err := dialog.MarshalState(st)
	testenv.OK(t, err)
	_, err = dialog.UnmarshalState(tracker, data)
	testenv.OK(t, err)
}

func FuzzLoad(f *testing.F) {
	domains := pizzeria(branches)
	testenv.FuzzModel(f, version1Model, func(t *testing.T, file io.Reader) {
		if loaded, err := track.Load(file, domains, nil); err == nil {
			goesOn(t, loaded, loaded.Start())
		}
	})
}

func fuzzState(f *testing.F, kind string) {
	trackers := everyKind(f)
	testenv.FuzzJSON(f, savedState(kind), func(t *testing.T, data []byte) {
		for _, tracker := range trackers {
			if st, err := dialog.UnmarshalState(tracker, data); err == nil {
				goesOn(t, tracker, st)
			}
		}
	})
}

func FuzzLearnedState(f *testing.F)    { fuzzState(f, "learned") }
func FuzzConfidenceState(f *testing.F) { fuzzState(f, "confidence") }

func FuzzWords(f *testing.F) {
	f.Add("not thin, 3 pizzas after 7:30 pm on May 31st for Ada, AB-1234", uint8(0))
	f.Add("不要薄底，下午三点半", uint8(5))
	trackers, domains := everyKind(f), pizzeria(branches)
	f.Fuzz(func(t *testing.T, text string, asked uint8) {
		slots := domains[0].Slots()
		for _, kind := range []string{"matcher", "learned"} {
			for k, v := range follow(t, trackers[kind], asks(slots[int(asked)%len(slots)].Key().Slot), says(text[:min(len(text), 2000)])).All() {
				testenv.OK(t, testenv.Must(domains.Slot(k)).Check(v))
			}
		}
	})
}
