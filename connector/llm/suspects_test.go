package llm_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// A ward's slots guest and illness are sensitive only by the bot's option.
func ward() ontology.Domain {
	return testenv.Must(ontology.Read(strings.NewReader(`
name: ward
slots:
  - {name: room, values: [steam, salt], role: supplied}
  - {name: amount, kind: integer, role: supplied}
  - {name: guest, role: supplied, means: person}
  - {name: illness, values: [gout, mumps], role: supplied}
  - {name: born, kind: date, tense: past, role: supplied, sensitive: true}
  - {name: pin, pattern: "[0-9]{4}", role: supplied, secret: true, wording: {en: {names: [passcode]}}}
intents:
  - {name: stay, phrases: {en: [book a stay]}, transactional: true, required: [guest, room], optional: [illness, born]}
  - {name: tip, phrases: {en: [leave a tip]}, steps: [{collect: amount}, {collect: pin}, {call: check}, confirm, {do: tip}]}
`), nil))[0]
}

// sentBy returns all that a bot's model is sent in a conversation, and the last of the user's words in that.
func sentBy(t *testing.T, texts []string, use func(*standIn, *bot.Options)) (all, words string) {
	d, s := ward(), serve(t, answers("{}"))
	guest, _ := d.Slot("guest")
	illness, _ := d.Slot("illness")
	opts := bot.Options{
		Sensitive: []ontology.Slot{guest, illness},
		Calls:     map[string]bot.Call{"check": bot.Check(func(context.Context, bot.Task) error { return nil })},
		Handlers: map[string]bot.Handler{"": func(_ context.Context, task bot.Task) (bot.Result, error) {
			return bot.Result{Text: "Welcome, " + task.Value(guest.Key()).String()}, nil
		}},
	}
	use(s, &opts)
	b, reply := testenv.Must(bot.New(t.Context(), d, &opts)), bot.Reply{}
	for _, text := range texts {
		reply = testenv.Must(b.Call(t.Context(), bot.Request{Session: reply.Session, Text: text}))
	}
	for _, r := range s.seen() {
		var question struct {
			Words []string `json:"user_said"`
		}
		testenv.OK(t, json.Unmarshal([]byte(r.Messages[1].Content), &question))
		all, words = all+r.Messages[1].Content, question.Words[0]
	}
	return strings.ToLower(all), words
}

func asFallback(s *standIn, opts *bot.Options) { opts.Fallback = s.understander(ward(), llm.Options{}) }

func TestNothingPrivateLeavesABot(t *testing.T) {
	uses := map[string]func(*standIn, *bot.Options){
		"fallback":     asFallback,
		"understander": func(s *standIn, opts *bot.Options) { opts.Understander = s.understander(ward(), llm.Options{}) },
		"tracker": func(s *standIn, opts *bot.Options) {
			domains := ontology.Domains{ward()}
			opts.Tracker = dialog.Erase(testenv.Must(track.NewCascade(testenv.Must(track.NewRules(domains, nil)), s.tracker(domains, llm.Options{}), nil)))
		},
	}
	for conversation, want := range map[string]string{
		"my name is Ugo Ferri, blorp":                         "my name is ***, blorp",
		"maybe ugo ferri could come, blorp":                   "maybe *** could come, blorp",
		"my son Ugo has a blorp":                              "my son *** has a blorp",
		"I'm ugo, blorp":                                      "I'm ***, blorp",
		"王小明, blorp":                                          "***, blorp",
		"blorp: ugo.ferri@example.com":                        "blorp: ***",
		"blorp, it is 555 0142 or AB1234":                     "blorp, it is *** or ***",
		"leave a tip|with my gout, blorp":                     "with my ***, blorp",
		"leave a tip|blorp since 14 June 1961":                "blorp ***",
		"book a stay|Ugo Ferri|blorp for the ferri family":    "blorp for the *** family",
		"book a stay|Ugo Ferri|salt|yes|blorp":                "blorp",
		"book a stay|uh it would be ugo, the blorp of them":   "",
		"4821, blorp|blorp":                                   "blorp",
		"four eight two one, blorp":                           "***, blorp",
		"blorp, the passcode thing would be ugo":              "",
		"leave a tip|20|4821 blorp":                           "",
		"leave a tip|20|ugo":                                  "",
		"leave a tip|my pin is 4821, and blorp is the amount": "",
	} {
		for name, use := range uses {
			all, words := sentBy(t, strings.Split(conversation, "|"), use)
			if name == "fallback" && words != want {
				t.Errorf("%s: the model was shown %q; want %q", conversation, words, want)
			}
			for _, private := range []string{"ugo", "ferri", "王", "example", "555", "1234", "gout", "1961", "4821", "eight"} {
				if strings.Contains(all, private) {
					t.Errorf("%s, as the %s: %q is in %s", conversation, name, private, all)
				}
			}
		}
	}
}

func TestSendSensitiveStillKeepsSecrets(t *testing.T) {
	_, words := sentBy(t, []string{"maybe Ugo Ferri could come, 4821, blorp"}, func(s *standIn, opts *bot.Options) {
		opts.Fallback = s.understander(ward(), llm.Options{SendSensitive: true})
	})
	testenv.Equal(t, "maybe Ugo Ferri could come, ***, blorp", words)
}

func TestTheWordsThatAModelReadsASensitiveValueFromAreMaskedInLogs(t *testing.T) {
	model := serve(t, answers(`{"intent":"stay","slots":{"born":["1969-07-20"]}}`)).understander(ward(), llm.Options{SendSensitive: true})
	const text = "it was the moon landing"
	actions := testenv.Must(model.Understand(t.Context(), dialog.UserTurn(text)))
	born, _ := dialog.FindArg(actions[len(actions)-1], "born")
	testenv.Equal(t, "it was the ***", bot.Reply{Sensitive: []string{born.Text}}.Mask(text))
}

func TestTheModelReadsNoSensitiveSlot(t *testing.T) {
	s := serve(t, answers(`{"slots":{"born":["1961-06-14"]}}`))
	_, err := s.understander(ward(), llm.Options{}).Understand(t.Context(), dialog.UserTurn("blorp"))
	testenv.WantError(t, err, `unknown slot "born"`)
	if prompt := s.seen()[0].Messages[0].Content; strings.Contains(prompt, "born") || strings.Contains(prompt, "passcode") {
		t.Errorf("the schema has a hidden slot: %s", prompt)
	}
}
