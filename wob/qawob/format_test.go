package qawob_test

import (
	"bytes"
	"image"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/qawob"
	"github.com/dialogkit/dialogkit/wob/web"
)

func TestOpensVersion1(t *testing.T) {
	task := testenv.Must(qawob.ReadTask(os.DirFS("testdata"), "v1.yaml", nil))
	questions := testenv.Must(task.Questions())
	task.Domain = nil
	testenv.Equal(t, qawob.Task{
		Name: "cafe",
		Site: web.Site{
			URL: "https://cafe.localhost/", Hosts: []string{"*.cafe.localhost"}, View: image.Pt(390, 700), Date: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC),
			Rules: har.Rules{Ignore: []string{"utm_*"}, Volatile: []string{`;sid=\w+`}, Optional: []string{"/track"}},
		},
		Templates: []qawob.Template{{
			Name: "price", Question: "What (does|will) a {size} {drink} cost?", Values: map[string][]string{"size": {"small"}}, Limit: 5,
			Needs: []qawob.Operation{qawob.Search, qawob.TextEntry, qawob.Dropdown, qawob.DatePicker, qawob.Menu, qawob.Scrolling, qawob.Table, qawob.Other},
		}},
	}, task)

	// The stored answer is to the task's one question, with the same seed and wording.
	want := []qawob.Answer{{Question: questions[0], Shown: []string{"nowhere", "row"}, Target: qawob.Target{
		URL: "https://cafe.localhost/prices", Text: "2", Tag: "td", ID: "t1", Heading: "Prices", Label: "Tea", Row: "Tea", Column: 1, Header: "Small", Path: "/body/table/tbody/tr",
	}}}
	testenv.Equal(t, want, testenv.Must(qawob.ReadAnswers(testenv.Open(t, "testdata/v1-answers.json"), nil)))
}

func TestLimits(t *testing.T) {
	for want, limits := range map[string]*ontology.ReadOptions{"(MaxBytes)": {MaxBytes: 100}, "(MaxDepth)": {MaxDepth: 2}} {
		_, err := qawob.ReadTask(os.DirFS("testdata"), "v1.yaml", limits)
		testenv.WantError(t, err, "v1.yaml", want)
		_, err = qawob.ReadAnswers(testenv.Open(t, "testdata/v1-answers.json"), limits)
		testenv.WantError(t, err, "v1-answers.json", want)
	}
}

// A task that is accepted has questions.
func FuzzReadTask(f *testing.F) {
	f.Add(testenv.Must(os.ReadFile("testdata/v1.yaml")))
	f.Add([]byte(`{"url": "http://a.localhost", "templates": {"name": "n", "question": "({a}|{a}!) {b}", "values": {"a": [1, 2], "b": "x"}, "limit": 1}}`))
	domain := testenv.Must(os.ReadFile("testdata/v1-domain.yaml"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if task, err := qawob.ReadTask(fstest.MapFS{"task.yaml": {Data: data}, "v1-domain.yaml": {Data: domain}}, "task.yaml", nil); err == nil {
			testenv.Equal(t, true, len(testenv.Must(task.Questions())) >= len(task.Templates))
		}
	})
}

// Answers that are accepted can be looked for, and survive their file.
func FuzzReadAnswers(f *testing.F) {
	f.Add(testenv.Must(os.ReadFile("testdata/v1-answers.json")))
	page := wob.Observation{URL: "https://cafe.localhost/prices", Elements: []wob.Element{{Ref: 1, Tag: "tr"}, {Ref: 2, Parent: 1, Tag: "td", Text: "2", Leaf: true}}}
	f.Fuzz(func(t *testing.T, data []byte) {
		answers, err := qawob.ReadAnswers(bytes.NewReader(data), nil)
		if err != nil {
			return
		}
		for _, answer := range answers {
			answer.Find(page)
		}
		var file bytes.Buffer
		testenv.OK(t, qawob.WriteAnswers(&file, answers))
		testenv.Equal(t, answers, testenv.Must(qawob.ReadAnswers(&file, nil)), cmpopts.EquateEmpty())
	})
}
