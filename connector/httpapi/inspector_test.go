package httpapi_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

const cafeFile = `
name: cafe
slots:
  - {name: drink, values: [tea, "<b>coffee</b>"]}
  - {name: size, values: [small, large]}
  - {name: name, role: supplied, sensitive: true}
intents:
  - name: order
    steps: [{each: items, collect: [drink, size]}, {collect: name}, confirm, {do: order}]`

// cafe tells the lines that its handler was given.
func cafe(t *testing.T) *pipeline.Pipeline {
	order := func(_ context.Context, task bot.Task) (bot.Result, error) {
		text := "Made:"
		for _, line := range task.Lines {
			for _, v := range line.All() {
				text += " " + v.String()
			}
		}
		return bot.Result{Text: text + "."}, nil
	}
	d := testenv.Must(ontology.Read(strings.NewReader(cafeFile), nil))[0]
	return testenv.Must(testenv.Must(bot.New(t.Context(), d, &bot.Options{Handlers: map[string]bot.Handler{"order": order}})).Pipeline(nil))
}

func (b tab) waitForReply(number int) { b.textOnceThere(fmt.Sprintf(".bot:nth-child(%d)", 2*number)) }

func (b tab) texts(selector string) string {
	return b.run(`[...document.querySelectorAll("` + selector + `")].map(e => e.textContent).join("|")`)
}

func (b tab) click(selector string) { b.run(`document.querySelector("` + selector + `").click(), ""`) }

func TestAGuestPressesChoicesAndSeesNoInspector(t *testing.T) {
	b := openTab(t, httpapi.New(cafe(t), nil))
	b.load("/chat")
	b.say("hello")
	b.waitForReply(1)
	testenv.Equal(t, "tea|<b>coffee</b>", b.texts("#choices button"))
	b.click("#choices button")
	b.waitForReply(2)
	b.click("#choices button:last-child")
	b.waitForReply(3)
	testenv.Equal(t, "", b.texts("#choices button"))
	b.say("Ines Duarte")
	b.waitForReply(4)
	b.click("#choices button")
	b.waitForReply(5)
	holds(t, b.texts("#log li"), "|tea|", "|large|", "Made: tea large.")
	testenv.Equal(t, "", b.texts("aside, .why"))
	lacks(t, b.run(`fetch(".?trace=1", {method: "POST", headers: {"Content-Type": "application/json"}, body: '{"payload": "a tea"}'})
		.then(async reply => reply.ok ? reply.text() : "explanations")`), "explanations")
}

func TestTheInspectorExplainsAnyReply(t *testing.T) {
	b := openTab(t, httpapi.New(cafe(t), &httpapi.Options{Operator: httpapi.Anyone}))
	b.load("/chat")
	for i, text := range []string{"hello", "a large tea with <i>lemon</i>", "Ines Duarte", "yes"} {
		b.say(text)
		b.waitForReply(i + 1)
	}
	holds(t, b.texts("#inspector td"), "order: do order|the user has agreed", "handle order|[drink=tea, size=large], name=***|passed")
	b.click(".bot:nth-child(4) .why")
	holds(t, b.texts("#inspector p, #inspector td"), "lemon", "size=large|“large” (2–7)|1.00", "order: collect name|the value is missing", "in hand")
	testenv.Equal(t, "", b.texts("#inspector i"))
	b.click(".bot:nth-child(6) .why")
	lacks(t, b.texts("#inspector"), "Ines", "Duarte", "lemon")
}
