package bot_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

func TestAnUnknownOutcomeIsSettledFirst(t *testing.T) {
	var tries []string
	v := newVisit(t, "clinic", handledBy(func(_ context.Context, task bot.Task) (bot.Result, error) {
		tries = append(tries, task.Key+" "+valueOf(task, "clinic", "day"))
		if len(tries) == 1 {
			return bot.Result{}, errors.New("booked, and then lost the line")
		}
		return bot.Result{}, nil
	}))
	v.say(append(toReadBack, "yes")...)
	for _, text := range []string{"make it Friday", "start over"} {
		wantActs(t, v.say(text), dialog.ActUnsettled, dialog.ActFailed)
	}
	wantActs(t, v.say("yes"), dialog.ActDone)
	testenv.Equal(t, []string{tries[0], tries[0]}, tries)
}

func TestAYesIsCheckedAgainstTheClockAndTheInventory(t *testing.T) {
	taken := ""
	v := newVisit(t, "clinic", bot.Options{Database: lookupFunc(func(ctx context.Context, q ontology.Query) (rows []ontology.Row, _ error) {
		for _, row := range testenv.Must(train("clinic").table.Lookup(ctx, q)) {
			if row.ID != taken {
				rows = append(rows, row)
			}
		}
		return rows, nil
	})})
	v.say(toReadBack...)
	readBack := v.session
	wantActs(t, v.send(bot.Request{Text: "yes", Time: today.Add(time.Hour)}), dialog.ActExpired, dialog.ActReadBack)
	v.session = readBack
	testenv.Equal(t, false, v.send(bot.Request{Text: "yes", Time: today.AddDate(0, 0, 8)}).Actions.Has(dialog.ActReadBack))
	v.session, taken = readBack, "47"
	wantActs(t, v.say("yes"), dialog.ActChanged)
	testenv.Equal(t, 0, len(v.tasks))
}

func TestASearchSeesEveryRow(t *testing.T) {
	var csv strings.Builder
	csv.WriteString("id,department,day,time,doctor,fee\n")
	for i := range 1500 {
		fmt.Fprintf(&csv, "%d,dentistry,2027-02-01,09:00,Dr Amber,40\n", i)
	}
	csv.WriteString("last,dentistry,2027-03-09,09:00,Dr Amber,40\n")
	table := testenv.Must(ontology.ReadTable(strings.NewReader(csv.String()), train("clinic").domain, nil))
	testenv.Equal(t, true, strings.Contains(newVisit(t, "clinic", bot.Options{Database: table}).say("dentist, any day").Text, "March 9"))
}

func TestASessionOfAnotherDomainStartsAfresh(t *testing.T) {
	v := newVisit(t, "clinic", bot.Options{})
	v.session = newVisit(t, "bus", bot.Options{}).say("to the airport").Session
	testenv.Equal(t, true, asks(v.say("dentist"), "day"))
}

func TestDaysAreCountedInTheBotsZone(t *testing.T) {
	evening := time.Date(2027, 3, 2, 4, 0, 0, 0, time.UTC)
	v := newVisit(t, "clinic", bot.Options{Zone: time.FixedZone("", -8*60*60)})
	testenv.Equal(t, "2027-03-02", valueOf(v.send(bot.Request{Text: "dentist tomorrow", Time: evening, Lang: "tlh"}).State, "clinic", "day"))
}

func TestAFieldOfAnotherDomainRunsNoHandler(t *testing.T) {
	foreign := ontology.Text(ontology.NewBuilder("other"), "name")
	v := newVisit(t, "clinic", handledBy(bot.Typed(func(context.Context, bot.Task, string) (bot.Result, error) {
		t.Error("the handler ran")
		return bot.Result{}, nil
	}, bot.Into(foreign, func(name *string) *string { return name }))))
	testenv.WantError(t, v.say(append(toReadBack, "yes")...).Fault, "other")
}

// keywords is the tracker of docs/writing-a-tracker.md, with a word that only it knows.
type keywords struct{}

type keywordState struct {
	dialog.Frame
	Turns int `json:"turns"`
}

func (keywords) Start() keywordState { return keywordState{} }

func (keywords) Update(_ context.Context, state keywordState, t dialog.Turn) (keywordState, error) {
	if t.Speaker == dialog.User && strings.Contains(t.Text, "gnashers") {
		state.Frame = dialog.Set(state.Frame, clinicText("department"), "dentistry")
		state.Turns++
	}
	return state, nil
}

func TestATrackerThatIgnoresActionsWorksInABotAndACascade(t *testing.T) {
	fuzzy := testenv.Must(track.NewFuzzy(ontology.Domains{train("clinic").domain}, nil))
	for name, tracker := range map[string]dialog.Tracker[dialog.State]{
		"alone":   dialog.Erase(keywords{}),
		"cascade": dialog.Erase(testenv.Must(track.NewCascade(keywords{}, fuzzy, nil))),
	} {
		t.Run(name, func(t *testing.T) {
			v := newVisit(t, "clinic", bot.Options{Tracker: tracker})
			v.say("book", "my gnashers", "Tuesday", "ok", "Jonas Whitfield", "0171 555 2398", "yes")
			v.say("book", "gnashers again", "Friday", "yes")
			var got []string
			for _, task := range v.tasks {
				got = append(got, valueOf(task, "clinic", "department")+" "+valueOf(task, "clinic", "day"))
			}
			testenv.Equal(t, []string{"dentistry 2027-03-02", "dentistry 2027-03-05"}, got)
		})
	}
}

func TestChoicesCanBePressed(t *testing.T) {
	v := newVisit(t, "clinic", bot.Options{})
	for _, label := range []string{"book an appointment", "dentistry"} {
		reply := v.send(bot.Request{Text: "help"})
		for _, c := range reply.Choices {
			if c.Text == label {
				v.send(bot.Request{Actions: c.Actions})
			}
		}
	}
	testenv.Equal(t, "dentistry", valueOf(v.say("tomorrow").State, "clinic", "department"))
}
