package formwob_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/formwob"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func key(slot string) ontology.Key { return ontology.Key{Domain: "flight", Slot: slot} }

func trip(values ...string) (goal dialog.Frame) {
	for i, slot := range []string{"origin", "destination", "date", "cabin", "passengers"}[:len(values)] {
		goal = goal.With(key(slot), ontology.Of(values[i]))
	}
	return goal
}

const taskFile = `version: 1
url: https://air.localhost/
domain: flight
templates:
  - "From {origin} to {destination}."
submit: POST /book
params:
  origin: from
  date: {layout: 02/01/2006}
  cabin: {values: {economy: Y}}
`

func read(text string) (formwob.Task, error) {
	return formwob.ReadTask(fstest.MapFS{"air.yaml": {Data: []byte(text)}, "pizza.yaml": {Data: []byte(
		"{version: 1, name: flight, slots: [{name: extras, values: [ham, egg], multi: true}, {name: hot, kind: bool}]}",
	)}}, "air.yaml", nil)
}

func TestScore(t *testing.T) {
	task, goal := testenv.Must(read(taskFile)), trip("New York", "Paris", "2027-03-04", "economy", "2")
	const right = "from=new++york&trip.destination=Paris&date=04/03/2027&cabin=y&passengers=2.0"
	for sent, want := range map[string]float64{
		right: 1, right + "&currency=EUR": 1, right + "&from=Tokyo": 0.8, "currency=EUR&channel=web&from=": 0,
		strings.Replace(right, "04/03", "03/04", 1): 0.8, "from=Paris&destination=New+York&passengers=2": 0.2,
	} {
		if got, reason, err := task.Score(goal, testenv.Must(url.ParseQuery(sent))); got != want || err != nil || (reason == "") != (want == 1) {
			t.Errorf("%s: got %v, %q, %v; want %v", sent, got, reason, err, want)
		}
	}
	_, _, err := task.Score(dialog.Frame{}, nil)
	testenv.WantError(t, err, "no value")

	pizza := testenv.Must(read("{url: 'http://pizza.localhost', domain: pizza.yaml, templates: ['{extras}, {hot}'], submit: /order}"))
	goal = dialog.Frame{}.With(key("extras"), ontology.Of("ham", "egg")).With(key("hot"), ontology.Of("false"))
	for sent, want := range map[string]float64{"extras[]=egg&extras[]=ham": 1, "extras=ham": 0.5, "extras.0=ham&extras.1=egg&hot=on": 0.5} {
		got, _, _ := pizza.Score(goal, testenv.Must(url.ParseQuery(sent)))
		testenv.Equal(t, want, got)
	}
	ham, cold := dialog.Frame{}.With(key("extras"), ontology.Of("ham")), dialog.Frame{}.With(key("hot"), ontology.Of("false"))
	for _, c := range []struct {
		goal dialog.Frame
		sent string
		want float64
	}{
		{ham, "extras=ham&hot=0", 1}, {ham, "extras=ham&hot=0&hot=1", 0.5}, {ham.With(key("hot"), ontology.DontCare()), "extras=ham&hot=on", 1},
		{cold, "extras=", 1}, {cold, "extras[]=egg", 0.5},
	} {
		got, _, _ := pizza.Score(c.goal, testenv.Must(url.ParseQuery(c.sent)))
		testenv.Equal(t, c.want, got)
	}
}

func TestSplitsShareNoGoal(t *testing.T) {
	task, splits := testenv.Must(read(taskFile)), map[string]formwob.Split{}
	counts := map[formwob.Split]int{}
	for _, split := range []formwob.Split{formwob.Train, formwob.Test} {
		for seed := range wob.Seeds(0, 600) {
			goal := testenv.Must(task.Goal(seed, split))
			if goal.Value(key("origin")).Equal(goal.Value(key("destination"))) {
				t.Errorf("a flight to nowhere: %v", goal)
			}
			if earlier, seen := splits[fmt.Sprint(goal)]; !seen {
				splits[fmt.Sprint(goal)] = split
				counts[split]++
			} else if earlier != split {
				t.Errorf("%v is in both splits", goal)
			}
		}
	}
	if len(splits) < 88 || counts[formwob.Test] < 9 || counts[formwob.Test] > 27 {
		t.Errorf("the 90 routes were split as %v", counts)
	}
}

func TestDamagedTasksAreNamed(t *testing.T) {
	for _, data := range testenv.Encodings([]byte(taskFile)) {
		testenv.Equal(t, "air", testenv.Must(read(string(data))).Name)
	}
	for _, c := range [][]string{
		{"version: 1", "version: 2", "version 2"},
		{"https://air", "air", "line 2", "url", "http://"},
		{"domain: flight", "domain: fligt", "line 3", `"flight"`},
		{"domain: flight", "domain: ../flight.yaml", "line 3", "folder"},
		{"{origin}", "{orign}", "line 5", `origin"`},
		{"POST /book", "book", "line 6", "POST /book"},
		{"submit:", "sumbit:", "line 6", `"submit"`},
		{"02/01/2006", "DD/MM/YYYY", "line 9", "02/01/2006"},
		{"economy: Y", "econmy: Y", "line 10", `"economy"`},
		{"params:", "view: wide\nparams:", "line 7", "375x667"},
		{"params:", "volatile: ['(']\nparams:", "line 7", "missing closing"},
	} {
		_, err := read(strings.Replace(taskFile, c[0], c[1], 1))
		testenv.WantError(t, err, append(c[2:], "air.yaml")...)
	}
	rapid.Check(t, func(t *rapid.T) {
		if task, err := read(string(testenv.Damaged([]byte(taskFile)).Draw(t, "file"))); err == nil {
			testenv.OK(t, task.Check())
		}
	})
}
