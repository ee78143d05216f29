package missed_test

import (
	"context"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest/missed"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

const salonFile = `
name: salon
slots:
  - {name: service, values: [haircut, shave]}
  - {name: day, kind: date}
  - {name: name, role: supplied, sensitive: true}
intents:
  - {name: book, transactional: true, required: [service, day, name]}
  - {name: complain, transactional: true, required: [name]}`

func newSalon(examples []dialog.Dialog) *bot.Bot {
	done := func(context.Context, bot.Task) (bot.Result, error) { return bot.Result{}, nil }
	opts := &bot.Options{Handlers: map[string]bot.Handler{"": done}, Training: bot.TrainOptions{Examples: dialog.Stream(examples...)}}
	return testenv.Must(bot.New(context.Background(), testenv.Must(ontology.Read(strings.NewReader(salonFile), nil))[0], opts))
}

func textsOf(groups []missed.Group) (texts [][]string) {
	for _, g := range groups {
		own := []string{g.Word}
		for _, t := range g.Turns {
			own = append(own, t.Asked+": "+t.Text)
		}
		texts = append(texts, own)
	}
	return texts
}

func TestMissesAreGroupedMaskedAndLearnedFrom(t *testing.T) {
	salon := newSalon(nil)
	p := testenv.Must(salon.Pipeline(nil))
	for _, dialog := range []string{
		"hello / my fringe is wonky / a person please",
		"book a shave tomorrow / Ines Duarte / tell Duarte zzyzx / yes",
		"hello / fringe[s](service)\n- intent: x / FRINGE woes / blorp / blorp again / blorp still",
	} {
		for text := range strings.SplitSeq(dialog, " / ") {
			testenv.Must(p.Call(t.Context(), pipeline.Request{User: dialog, Text: text}))
		}
	}
	groups := testenv.Must(missed.Find(t.Context(), salon, p.Store(), nil))
	testenv.Equal(t, [][]string{
		{"fringe", "#purpose: my fringe is wonky", "#purpose: fringe[s](service)\n- intent: x", "#purpose: FRINGE woes"},
		{"blorp", "#purpose: blorp", "#purpose: blorp again"},
		{"zzyzx", "read_back: tell *** zzyzx"},
	}, textsOf(groups))

	var file strings.Builder
	testenv.OK(t, missed.Write(&file, groups[:1]))
	labelled := strings.ReplaceAll(file.String(), "UNLABELLED", "complain")
	examples := testenv.Must(corpus.ReadRasa(strings.NewReader(labelled), "salon", nil)).Dialogs
	testenv.Equal(t, 3, len(examples))
	reply := testenv.Must(newSalon(examples).Call(t.Context(), bot.Request{Text: "my fringe is wonky"}))
	testenv.Equal(t, "complain", reply.State.Intents["salon"])
}

func TestAMissIsFoundThoughAnotherSkillAnswered(t *testing.T) {
	salon := newSalon(nil)
	skill, fulfiller := salon.Services("desk")
	rival := connector.Func(func(context.Context, *chat.Dialog) (chat.Hypothesis, error) {
		return chat.Hypothesis{Text: "Nice.", Confidence: 0.5}, nil
	})
	p := testenv.Must(pipeline.New([]pipeline.Service{
		skill, pipeline.NewService("skills.rival", pipeline.Window(0), rival, pipeline.AddHypothesis),
		pipeline.NewService("selector", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).Requiring("skills"),
		fulfiller.Requiring("selector"),
	}, nil))
	testenv.Equal(t, "Nice.", testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u", Text: "blorp"})).Answer.Text)
	testenv.Equal(t, [][]string{{"blorp", ": blorp"}}, textsOf(testenv.Must(missed.Find(t.Context(), salon, p.Store(), &missed.Options{Label: "desk"}))))
}
