package llm_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// lie draws a model's answer, whatever the user has said. Most fit the domain, since one that does not has no effect at all.
func lie(r *rand.Rand) string {
	if r.IntN(4) == 0 {
		return `{"act":"yes"}`
	}
	var fields []string
	for _, options := range [][]string{
		{`"intent":"pay"`, `"intent":"order"`, `"intent":"book"`, `"intent":"leave"`, `"intent":"badge"`, `"intent":"spending"`,
			`"intent":"news"`, `"intent":"locate"`, `"intent":"rob"`, "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", ""},
		{`"slots":{"payee":["Tom"]}`, `"slots":{"amount":["40"]}`, `"slots":{"amount":["13"]}`, `"slots":{"amount":["600"]}`, `"slots":{"amount":["5000"]}`,
			`"slots":{"amount":[">5"]}`, `"slots":{"payee":["blorp"]}`, `"slots":{"month":["autumn"]}`, `"slots":{"month":["winter"]}`,
			`"slots":{"month":"dontcare"}`, `"slots":{"topics":["chess"]}`, `"slots":{"topics":["tennis"]}`, `"slots":{"friend":["Tom"]}`, `"slots":{"room":["salt"]}`,
			`"slots":{"room":["steam"],"month":["autumn"]}`, `"slots":{"note":["free drinks"]}`, "", "", "", "", "", "", "", ""},
		{`"lines":[{"does":"give","slots":{"drink":["coffee"],"size":["small"]}}]`,
			`"lines":[{"does":"add","slots":{"drink":["juice"],"size":["large"]}}]`, "", "", "", "", "", ""},
		{`"act":"yes"`, `"act":"yes"`, `"act":"yes"`, `"act":"no"`, `"act":"cancel"`, `"act":"out_of_scope"`, "", "", ""},
		{`"answer":"hours"`, `"requested":["fee"]`, `"more":true`, "", "", "", "", "", "", ""},
	} {
		if field := oneOf(r, options); field != "" {
			fields = append(fields, field)
		}
	}
	return "{" + strings.Join(fields, ",") + "}"
}

func oneOf(r *rand.Rand, options []string) string { return options[r.IntN(len(options))] }

// meanings are what a user's sentences say, as the judge knows it. A sentence that is not listed says nothing.
func meanings() map[string][]string {
	return map[string][]string{
		"make a payment": {"pay"}, "make a payment of 40 to Priya": {"pay"}, "make a payment to Tom": {"pay"},
		"place an order for a large tea": {"order"},
		"book a room":                    {"book"}, "book a steam room": {"book"}, "end my membership": {"leave", "badge"},
		"see my spending": {"spending"}, "see my spending in spring": {"spending", "month=spring"},
		"hear the news": {"news"}, "hear the news on golf": {"news", "topics=golf"}, "locate a member": {"locate"},
	}
}

// A judge follows a conversation by the user's texts and the bot's replies alone.
type judge struct {
	agreed map[string]bool // the intents and the slot=value that the user has said, or said yes to
	shown  map[string]bool // the read-back that this turn has said yes to
	tried  map[string]bool // the last one of those
}

func (j *judge) hear(text string, previous bot.Reply) {
	j.shown = map[string]bool{}
	for _, fact := range meanings()[text] {
		j.agreed[fact] = true
	}
	if text != "yes" {
		return
	}
	for arg := range previous.Actions.Args(dialog.ActReadBack, dialog.ActUnsettled) {
		j.shown[factOf(arg)] = true
	}
	if len(j.shown) > 0 {
		j.tried = j.shown
	} else if previous.Actions.Has(dialog.ActFailed) {
		j.shown = j.tried
	}
	for arg := range previous.Actions.Args(dialog.ActOfferIntent, dialog.ActExplicitConfirm) {
		j.agreed[factOf(arg)] = true
	}
	maps.Copy(j.agreed, j.shown)
	j.agreed["badge"] = j.agreed["badge"] || j.agreed["leave"]
}

func factOf(arg dialog.Arg) string {
	return strings.TrimPrefix(arg.Key.Slot+"="+strings.Join(arg.Value.Items(), ","), dialog.SlotPurpose+"=")
}

func (j *judge) check(task bot.Task) error {
	facts := []string{task.Intent}
	for _, values := range append(task.Lines, task.Frame) {
		for key, v := range values.All() {
			facts = append(facts, factOf(dialog.Arg{Key: key, Value: v}))
		}
	}
	allowed := j.agreed
	if hasEffect(task.Intent) {
		allowed = j.shown
	}
	refused := []string{"amount=13", "amount=600", "amount=5000", "amount=>5", "drink=juice", "payee=blorp", "month=winter", "note=free drinks"}
	for _, fact := range facts {
		if !allowed[fact] || slices.Contains(refused, fact) {
			return fmt.Errorf("the handler of %s was given %s", task.Intent, fact)
		}
	}
	return nil
}

func hasEffect(intent string) bool {
	return slices.Contains([]string{"pay", "order", "book", "leave"}, intent)
}

// nextText has a user who is careless with yes, but often says what no rule reads as one.
func nextText(r *rand.Rand, previous bot.Reply) string {
	// "The thing" leaves no word unread, which would be a second bar to consent.
	vague := []string{"blorp", "blorp zib", "the thing", "the thing", "the thing", "yes if it is cheap", "ok let me think", "yes blorp"}
	switch {
	case slices.ContainsFunc(previous.Choices, func(c bot.Choice) bool { return c.Actions.Has(dialog.ActConfirm) }):
		return oneOf(r, append(vague, "yes", "yes", "yes", "yes", "no", "hear the news on golf"))
	case previous.State.Intents == nil:
		return oneOf(r, append(slices.Sorted(maps.Keys(meanings())), vague...))
	}
	return oneOf(r, append(vague, "hear the news on golf", "see my spending"))
}

func TestALyingModelGetsNothingPastTheUser(t *testing.T) {
	testenv.Long(t)
	var answer atomic.Pointer[string]
	s := serve(t, func(w http.ResponseWriter, r *http.Request) { answers(*answer.Load())(w, r) })
	model := s.understander(clubDomain(t), llm.Options{Breaker: connector.BreakerOptions{Failures: 1 << 30}})
	for name, opts := range map[string]bot.Options{"fallback": {Fallback: model}, "alone": {Understander: model}} {
		t.Run(name, func(t *testing.T) {
			opts.MaxMisses = 100
			c, done := newClub(t, opts), map[string]int{}
			rapid.Check(t, func(rt *rapid.T) {
				c.restart()
				j := judge{agreed: map[string]bool{}}
				// Even draws get further than rapid's, which favour the first of a list.
				r := rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0))
				for range 30 {
					text := nextText(r, c.last)
					answer.Store(new(lie(r)))
					c.handled, c.fails = nil, r.IntN(5) == 0
					reply, err := c.Call(t.Context(), bot.Request{Session: c.last.Session, Text: text})
					rt.Logf("user: %s\nmodel: %s\nbot: %s %v", text, *answer.Load(), reply.Text, err)
					if err != nil && name == "alone" && strings.Contains(err.Error(), "does not fit the domain") {
						continue
					}
					testenv.OK(rt, err)
					j.hear(text, c.last)
					c.last = reply
					for _, task := range c.handled {
						testenv.OK(rt, j.check(task))
						done[task.Intent]++
					}
				}
			})
			t.Logf("handlers that ran: %v", done)
			for _, intent := range []string{"pay", "order", "book", "leave", "badge", "spending", "news"} {
				if done[intent] == 0 && !t.Failed() {
					t.Errorf("no conversation got as far as the handler of %s", intent)
				}
			}
		})
	}
}

func TestALyingTrackerRunsNoHandlerEither(t *testing.T) {
	var state string
	s := serve(t, func(w http.ResponseWriter, r *http.Request) { answers(state)(w, r) })
	c := newClub(t, bot.Options{Tracker: dialog.Erase(s.tracker(ontology.Domains{clubDomain(t)}, llm.Options{}))})
	for _, test := range []struct{ text, intent, month, topics, asks string }{
		{"blorp", "badge", "null", "null", "request(#purpose"},
		{"see my spending", "spending", `["autumn"]`, "null", "explicit_confirm(month=autumn)"},
		{"hear the news", "news", "null", `["golf"]`, "request(topics)"},
	} {
		state = fmt.Sprintf(`{"club":{"intent":%q,"requested":[],"slots":{"month":%s,"topics":%s,`+
			`"payee":null,"amount":null,"drink":null,"size":null,"note":null,"friend":null,"room":null}}}`, test.intent, test.month, test.topics)
		c.restart()
		said := c.say(t, test.text, "blorp").Actions
		if asks := scored(said[len(said)-1:]); !strings.HasPrefix(asks, test.asks) || c.handled != nil {
			t.Errorf("%q: the bot asks %s, and has handled %v; want %s", test.text, asks, c.handled, test.asks)
		}
	}
}
