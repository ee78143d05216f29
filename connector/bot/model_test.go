package bot_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

func TestModelKeepsTheTrackersRules(t *testing.T) {
	m := train("clinic")
	testenv.OK(t, tracktest.Check(t.Context(), m.model, ontology.Domains{m.domain}, nil))
}

func saved(m *bot.Model) []byte {
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func TestModelsAreSavedAndLoaded(t *testing.T) {
	m := train("clinic")
	file := saved(m.model)
	testenv.Equal(t, file, saved(testenv.Must(bot.Train(t.Context(), m.domain, nil))))
	testenv.Equal(t, file, saved(testenv.Must(bot.Load(bytes.NewReader(file), m.domain, nil))))
	_, err := bot.Load(bytes.NewReader(file), m.domain, &bot.LoadOptions{MaxModelBytes: 10})
	testenv.WantError(t, err, "MaxModelBytes")
	_, err = bot.Load(bytes.NewReader(file), train("bus").domain, nil)
	testenv.WantError(t, err, "bus", "clinic")
	rapid.Check(t, func(r *rapid.T) {
		model, err := bot.Load(bytes.NewReader(testenv.Damaged(file).Draw(r, "file")), m.domain, nil)
		testenv.Equal(r, err == nil, model != nil)
	})
}

func TestVersion1FilesOpenWhole(t *testing.T) {
	model := testenv.Must(bot.Load(testenv.Open(t, "testdata/v1/clinic.model"), train("clinic").domain, nil))
	v := newVisit(t, "clinic", bot.Options{Model: model})
	v.session = json.RawMessage(testenv.Must(os.ReadFile("testdata/v1/session.json")))
	testenv.Equal(t, true, strings.Contains(v.say("who will see me?").Text, "You would see Dr"))
	v.say("yes")
	task := v.tasks[0]
	testenv.Equal(t, []string{"5aee1ae63fe9705744f3ffa663b88f78", "47", "Jonas Whitfield", "01715552398"},
		[]string{task.Key, task.Row.ID, valueOf(task, "clinic", "name"), valueOf(task, "clinic", "phone")})
}

func TestVersion2FilesOpenWhole(t *testing.T) {
	model := testenv.Must(bot.Load(testenv.Open(t, "testdata/v2/clinic.model"), train("clinic").domain, nil))
	v := newVisit(t, "clinic", bot.Options{Model: model})
	v.session = json.RawMessage(testenv.Must(os.ReadFile("testdata/v2/session.json")))
	testenv.Equal(t, "dentistry", valueOf(v.say("yes", "book for my gnashers").State, "clinic", "department"))
	// The session has a cancellation whose outcome is unknown.
	wantActs(t, v.say("call it off", "call it off", "R77310"), dialog.ActUnsettled)
	v.say("yes")
	testenv.Equal(t, []string{"99f997e86c84660bd8d385265c0e6f6b", "6133861b2f95a6464a202d4363455cb3"}, []string{v.tasks[0].Key, v.tasks[1].Key})
}

func TestLearnsFromRealExamples(t *testing.T) {
	const rasa = `nlu:
- intent: cancel
  examples: |
    - call the whole thing off
    - I must call off my visit
    - it is off, I am afraid
- intent: inform
  examples: |
    - my [gnashers]{"entity": "department", "value": "dentistry"} hurt
`
	examples := testenv.Must(corpus.ReadRasa(strings.NewReader(rasa), "clinic", nil)).Dialogs
	for _, taught := range []bool{false, true} {
		var opts bot.Options
		if taught {
			opts.Training.Examples = dialog.Stream(examples...)
		}
		v := newVisit(t, "clinic", opts)
		testenv.Equal(t, taught, asks(v.say("please call it off"), "reference"))
		testenv.Equal(t, taught, valueOf(v.say("book for my gnashers").State, "clinic", "department") == "dentistry")
	}
	examples = testenv.Must(corpus.ReadRasa(strings.NewReader(strings.Replace(rasa, "cancel", "cancl", 1)), "clinic", nil)).Dialogs
	_, err := bot.Train(t.Context(), train("clinic").domain, &bot.TrainOptions{Examples: dialog.Stream(examples...)})
	testenv.WantError(t, err, "cancl", `"cancel"`, "call the whole thing off")
}
