package qawob_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/qawob"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

const taskFile = `version: 1
url: http://bus.localhost/
domain: bus.yaml
templates:
  - {name: fare, question: "{from}>{to}", needs: [dropdown]}
  - {name: group, question: "{seats} on {day}"}
  - {name: note, question: "{word}", values: {word: [a, b, c, d, e]}, limit: 2}
`

func read(text string) (qawob.Task, error) {
	return qawob.ReadTask(fstest.MapFS{"task.yaml": {Data: []byte(text)}, "bus.yaml": {Data: []byte(`{version: 1, name: bus, slots: [
  {name: from, values: [A, B]}, {name: to, values: [A, B], differs_from: from},
  {name: seats, kind: integer, min: 1, max: 2}, {name: day, kind: date, min: 2027-02-28, max: 2027-03-01}]}`)}}, "task.yaml", nil)
}

func TestTypedSlotsExpand(t *testing.T) {
	questions := testenv.Must(testenv.Must(read(taskFile)).Questions())
	var texts []string
	for _, q := range questions {
		texts = append(texts, q.Text)
	}
	testenv.Equal(t, []string{"A>B", "B>A", "1 on 2027-02-28", "1 on 2027-03-01", "2 on 2027-02-28", "2 on 2027-03-01"}, texts[:len(texts)-2])
	without := testenv.Must(testenv.Must(read(strings.Replace(taskFile, "  - {name: fare", "#", 1))).Questions())
	testenv.Equal(t, questions[2:], without)
}

func TestDamagedTasksAreNamed(t *testing.T) {
	for _, c := range [][]string{
		{"{from}", "{form}", "line 5", `from"`},
		{"dropdown", "dropdwn", "line 5", `"dropdown"`},
		{"name: group", "name: fare", "line 6", "an earlier template"},
		{`on {day}"`, `", values: {seats: [9]}`, "line 6", "seats"},
		{"{word: ", "{wrd: ", "line 7", `"word"`},
		{"[a, b, c, d, e]", "[a, '']", "line 7", "empty"},
		{"limit: 2", "limit: -2", "line 7", "limit"},
		{"bus.yaml", "train.yaml", "line 3", "train.yaml"},
		{`"{from}>{to}"`, `"{from}>{to}", values: {from: [A], to: [A]}`, "line 5", "no question"},
	} {
		_, err := read(strings.Replace(taskFile, c[0], c[1], 1))
		testenv.WantError(t, err, append(c[2:], "task.yaml")...)
	}
	rapid.Check(t, func(t *rapid.T) {
		if task, err := read(string(testenv.Damaged([]byte(taskFile)).Draw(t, "file"))); err == nil {
			testenv.Must(task.Questions())
		}
	})
}

func TestFileOfAnswers(t *testing.T) {
	answers := []qawob.Answer{
		{Question: qawob.Question{Text: "Who?", Seed: 1}, Target: qawob.Target{URL: "http://bus.localhost/", Tag: "p"}},
		{Question: qawob.Question{Text: "When?", Seed: 2, Fields: []wob.Field{{Key: "day", Value: "1"}}}, Target: qawob.Target{URL: "http://bus.localhost/", Tag: "td"}, Shown: []string{"row"}},
	}
	var file strings.Builder
	testenv.OK(t, qawob.WriteAnswers(&file, answers))
	for _, data := range testenv.Encodings([]byte(file.String())) {
		testenv.Equal(t, answers, testenv.Must(qawob.ReadAnswers(bytes.NewReader(data), nil)))
	}
	for _, c := range [][]string{
		{`"version": 1`, `"version": 2`, "version 2"}, {`"row"`, `"roof"`, "answer 2", "shown"}, {`"td"`, `""`, "answer 2", "tag"},
		{`"shown"`, `"shwn"`, "answer 2", `"shown"`}, {`"seed": 2`, `"seed": 1`, "answer 2", "the seed of answer 1"},
	} {
		_, err := qawob.ReadAnswers(strings.NewReader(strings.Replace(file.String(), c[0], c[1], 1)), nil)
		testenv.WantError(t, err, c[2:]...)
	}
}
