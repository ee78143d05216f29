package track_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

func tripKey(text string) ontology.Key { return ontology.ParseKey(text) }

// trips makes up dialogs in the manner of MultiWOZ: no turn names its domain or has actions, and the
// labels are in lower case, with digits for numbers and times. With acts, the system's turns have actions.
func trips(count int, acts bool, hotels ...string) []dialog.Dialog {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	dialogs := make([]dialog.Dialog, count)
	for i := range dialogs {
		d, state := &dialogs[i], dialog.Frame{}
		d.ID = strconv.Itoa(i)
		user := func(text string, labels ...string) {
			for pair := range slices.Chunk(labels, 2) {
				state = state.With(tripKey(pair[0]), ontology.Of(strings.ToLower(pair[1])))
			}
			d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: dialog.UserTurn(text), Labels: dialog.Labels{State: new(state)}})
		}
		system := func(text string, act dialog.Act, slot string, items ...string) {
			t, arg := dialog.SystemTurn(text), dialog.Arg{Key: tripKey(slot)}
			if items != nil {
				arg.Value = ontology.Of(items...)
			}
			if acts {
				t.Actions = dialog.Actions{dialog.NewAction(act, arg)}
			}
			d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: t})
		}
		day, people := pick("Monday", "Tuesday", "Friday"), strconv.Itoa(3+random.IntN(4))
		hotel, clock := pick(hotels...), fmt.Sprintf("%d:%d", 10+random.IntN(12), 10+random.IntN(50))
		if i%4 == 0 {
			user(pick("I need the hotel called ", "Tell me about the hotel ")+hotel+" please", "hotel/name", hotel)
		} else {
			user(pick("I need a hotel", "Find me a hotel"))
			system(pick("How about ", "I can recommend ")+hotel+pick(". It is quiet.", ". Shall I book it?"), dialog.ActOffer, "hotel/name", hotel)
			if i%4 == 1 {
				user(pick("No, not that one", "No thanks"))
				continue
			}
			user(pick("That sounds good", "Yes, I will take it"), "hotel/name", hotel)
		}
		system("For which day?", dialog.ActRequest, "hotel/day")
		user(fmt.Sprintf("On %s for %s people", day, people), "hotel/day", day, "hotel/people", people)
		user(pick("I also need a taxi to the hotel", "Get me a taxi to the hotel"), "taxi/destination", hotel)
		system("When do you want to leave?", dialog.ActRequest, "taxi/leave")
		user(pick("At ", "I will leave at ")+clock, "taxi/leave", clock)
	}
	return dialogs
}

var knownHotels = strings.Split("Alder House,Birch Hall,Cedar Lodge,Elm Rooms,Fir Court,Hazel Inn,Larch,Maple Arms,Oak Barn,Pine View,"+
	"Plum Yard,Poplar,Spruce Mill,Teak Place,Vine Row,Walnut,Willow Bank,Yew Corner,Ash Gate,Beech End", ",")

func trainOnTrips(acts bool, opts track.Options) (*track.Learned, ontology.Domains) {
	train := dialog.Stream(trips(100, acts, knownHotels...)...)
	domains := testenv.Must(corpus.InferDomains(train))
	return testenv.Must(track.Train(context.Background(), domains, train, &track.TrainOptions{Options: opts, Epochs: 5})), domains
}

var tripTracker = sync.OnceValues(func() (*track.Learned, ontology.Domains) { return trainOnTrips(true, track.Options{}) })

func valuesOf(st dialog.State) string {
	var parts []string
	for key, v := range st.All() {
		parts = append(parts, key.String()+"="+v.String())
	}
	return strings.Join(parts, ", ")
}

func TestOneModelReadsActionsOrWords(t *testing.T) {
	tracker, domains := tripTracker()
	loaded := testenv.Must(track.Load(bytes.NewReader(saved(t, tracker)), domains, nil))
	for _, acts := range []bool{true, false} {
		test := trips(8, acts, "Quince Farm", "Rowan")
		testenv.Equal(t, 1.0, jointGoal(t, loaded, test))
		testenv.OK(t, tracktest.Check(t.Context(), loaded, domains, &tracktest.Options{Dialogs: test[:3]}))
	}
}

func TestOffersAreLearnedFromStatesAlone(t *testing.T) {
	tracker, _ := trainOnTrips(false, track.Options{})
	testenv.Equal(t, 1.0, jointGoal(t, tracker, trips(8, false, "Quince Farm", "Rowan")))
}

func TestOfferThatComesOnlyAsThePreviousTurn(t *testing.T) {
	tracker, _ := tripTracker()
	answer := dialog.UserTurn("That sounds good").After(dialog.SystemTurn("How about Quince Farm. It is quiet."))
	testenv.Equal(t, "hotel/name=quince farm", valuesOf(follow(t, tracker, dialog.UserTurn("I need a hotel"), answer)))
}

func TestAnswersInTheLabelsSpelling(t *testing.T) {
	tracker, _ := tripTracker()
	for clock, label := range map[string]string{"5pm": "17:00", "9:15": "09:15", "half past six in the evening": "18:30"} {
		got := follow(t, tracker, dialog.UserTurn("I need the hotel called QUINCE Farm please"),
			dialog.SystemTurn("For which day?"), dialog.UserTurn("On FRIDAY for two people"),
			dialog.UserTurn("I also need a taxi to the hotel"), dialog.SystemTurn("When do you want to leave?"), dialog.UserTurn("At "+clock))
		testenv.Equal(t, "hotel/day=friday, hotel/name=quince farm, hotel/people=2, taxi/destination=quince farm, taxi/leave="+label, valuesOf(got))
	}
}

func TestNamesFromADatabase(t *testing.T) {
	named := func(key string, names ...string) track.Options {
		return track.Options{Names: map[ontology.Key][]string{tripKey(key): names}}
	}
	tracker, domains := trainOnTrips(true, named("hotel/name", knownHotels...))
	load := func(opts track.Options) (*track.Learned, error) {
		return track.Load(bytes.NewReader(saved(t, tracker)), domains, &opts)
	}
	loaded := testenv.Must(load(named("hotel/name", "The Juniper Retreat")))
	for _, name := range []string{"Juniper Retreat", "the junipr retreat"} {
		testenv.Equal(t, "hotel/name=the juniper retreat", valuesOf(follow(t, loaded, dialog.UserTurn("Tell me about the hotel "+name+" please"))))
	}
	_, err := load(track.Options{})
	testenv.WantError(t, err, "names", "hotel/name")
	_, err = load(named("hotel/nme", "Larch"))
	testenv.WantError(t, err, `"name"`)
	closed := named("pizza/crust", "thin")
	_, err = track.Load(bytes.NewReader(saved(t, learned())), pizzeria(branches), &closed)
	testenv.WantError(t, err, "pizza/crust", "open text")
}

// The words alone decide: labels, the actions among them, and later turns change no state.
func TestTrackingIsBlindToLabelsAndLaterTurns(t *testing.T) {
	tracker, _ := tripTracker()
	statesOf := func(d dialog.Dialog) (states []dialog.State) {
		keep := func(tracked track.Tracked) error {
			states = tracked.States
			return nil
		}
		testenv.Must(track.Evaluate(t.Context(), tracker, dialog.Stream(d), &track.EvaluateOptions{Each: keep}))
		return states
	}
	for _, d := range trips(4, true, "Quince Farm", "Rowan") {
		var bare dialog.Dialog
		for i, turn := range d.Turns {
			d.Turns[i].Actions, d.Turns[i].Labels.Actions = nil, turn.Actions
		}
		for i, want := range statesOf(d) {
			bare.Turns = append(bare.Turns, dialog.LabelledTurn{Turn: dialog.Turn{Speaker: d.Turns[i].Speaker, Text: d.Turns[i].Text}})
			testenv.Equal(t, string(testenv.Must(dialog.MarshalState(want))), string(testenv.Must(dialog.MarshalState(statesOf(bare)[i]))))
		}
	}
}

func TestYesOrNoSlotOfANewService(t *testing.T) {
	schema := `[{"service_name":"Diner","intents":[{"name":"Find","required_slots":["vegetarian_options"],"optional_slots":{}}],
		"slots":[{"name":"vegetarian_options","is_categorical":true,"possible_values":["True","False"]}]}]`
	fuzzy := testenv.Must(track.NewFuzzy(testenv.Must(ontology.Read(strings.NewReader(schema), nil)), nil))
	testenv.Equal(t, "Diner/vegetarian_options=True", valuesOf(follow(t, fuzzy, dialog.UserTurn("One with vegetarian options"))))
	testenv.Equal(t, "Diner/vegetarian_options=False", valuesOf(follow(t, fuzzy, dialog.UserTurn("One without vegetarian options"))))
}

func TestATrackerListensInItsDomainsLanguage(t *testing.T) {
	domains := testenv.Must(ontology.Read(strings.NewReader("name: mesa\nlang: es\nslots: [{name: personas, kind: integer, min: 1, max: 40}]"), nil))
	var dialogs []dialog.Dialog
	for i, count := range []string{"dos", "tres", "cuatro", "cinco", "seis", "siete"} {
		gold := dialog.Frame{}.With(tripKey("mesa/personas"), ontology.Of(strconv.Itoa(i+2)))
		turn := dialog.LabelledTurn{Turn: dialog.UserTurn("Somos " + count + " personas."), Labels: dialog.Labels{State: &gold}}
		dialogs = append(dialogs, dialog.Dialog{ID: count, Turns: []dialog.LabelledTurn{turn}})
	}
	var saved bytes.Buffer
	testenv.OK(t, testenv.Must(track.Train(t.Context(), domains, dialog.Stream(dialogs...), nil)).Save(&saved))
	tracker := testenv.Must(track.Load(&saved, domains, nil))
	state := testenv.Must(tracker.Update(t.Context(), tracker.Start(), dialog.UserTurn("Somos treinta y dos personas.")))
	testenv.Equal(t, "32", state.Value(tripKey("mesa/personas")).String())
}
