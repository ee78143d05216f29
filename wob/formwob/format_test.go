package formwob_test

import (
	"image"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob/formwob"
	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/web"
)

func TestOpensVersion1(t *testing.T) {
	task := testenv.Must(formwob.ReadTask(os.DirFS("testdata"), "v1.yaml", nil))
	// Recordings name their goals by seed, so a seed must go on giving its goal.
	var drawn []string
	for _, value := range testenv.Must(task.Goal(1, formwob.Train)).All() {
		drawn = append(drawn, value.Items()...)
	}
	testenv.Equal(t, []string{"inside", "2027-03-11", "7"}, drawn)

	task.Domain = nil
	testenv.Equal(t, formwob.Task{
		Name: "table",
		Site: web.Site{
			URL: "https://inn.localhost/book", Hosts: []string{"*.inn.localhost", "127.0.0.1:8080"}, View: image.Pt(480, 560), Date: time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC),
			Rules: har.Rules{Ignore: []string{"utm_*"}, Volatile: []string{`;sid=\w+`}, Optional: []string{"/track"}},
		},
		Templates: []string{"(Book|Reserve) a table {area} for {people} on {day}.", "A table for {people}."},
		Submit:    "POST /api/*/bookings",
		Params: map[string]formwob.Param{
			"people": {Name: "party.size"},
			"area":   {Name: "where", Values: map[string]string{"outside": "OUT"}},
			"day":    {Layout: "02/01/2006", Values: map[string]string{}},
		},
	}, task)
}

func TestDatesAsPeopleWriteThem(t *testing.T) {
	read := func(date string) (formwob.Task, error) {
		text := "{url: 'http://a.localhost', domain: flight, templates: '{cabin}', submit: /, date: '" + date + "'}"
		return formwob.ReadTask(fstest.MapFS{"task.yaml": {Data: []byte(text)}}, "task.yaml", nil)
	}
	for _, date := range []string{"2027-03-01", "2027/03/01", "1 Mar 2027", "2027-03-01 01:00:00+01:00"} {
		testenv.Equal(t, time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC), testenv.Must(read(date)).Site.Date)
	}
	_, err := read("01/03/2027")
	testenv.WantError(t, err, "date", "the day or the month first")
}

func TestLimits(t *testing.T) {
	for want, limits := range map[string]*ontology.ReadOptions{"(MaxBytes)": {MaxBytes: 100}, "(MaxDepth)": {MaxDepth: 2}} {
		_, err := formwob.ReadTask(os.DirFS("testdata"), "v1.yaml", limits)
		testenv.WantError(t, err, "v1.yaml", want)
	}
}

// A task that is accepted gives goals that can be scored.
func FuzzReadTask(f *testing.F) {
	f.Add(testenv.Must(os.ReadFile("testdata/v1.yaml")))
	f.Add([]byte(taskFile))
	f.Add([]byte(`{"url": "http://a.localhost", "view": [9, 9], "domain": "flight", "templates": "{cabin}", "submit": "/"}`))
	domain := testenv.Must(os.ReadFile("testdata/v1-domain.yaml"))
	f.Fuzz(func(t *testing.T, data []byte) {
		task, err := formwob.ReadTask(fstest.MapFS{"task.yaml": {Data: data}, "v1-domain.yaml": {Data: domain}}, "task.yaml", nil)
		if err != nil {
			return
		}
		testenv.OK(t, task.Check())
		if goal, err := task.Goal(0, formwob.Train); err == nil {
			_, _, err := task.Score(goal, nil)
			testenv.OK(t, err)
		}
	})
}
