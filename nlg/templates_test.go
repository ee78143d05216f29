package nlg_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

// shop has one template for every value, so that a text is the value's wording.
func shop(t *testing.T, slotTemplates string, opts *nlg.Options) (*nlg.Templates, error) {
	t.Helper()
	domains, err := ontology.Read(strings.NewReader(`
name: shop
templates: {en: {system.inform: ["{value}"]}, zh: {system.inform: ["{value}"]}}
slots:
  - name: colour
    values: [red, blue]
    wording: {en: {templates: {`+slotTemplates+`}}, zh: {values: {red: [红色]}}}
  - {name: extras, kind: set, values: [bag, box, bow]}
  - {name: count, kind: integer}
  - {name: day, kind: date}
  - {name: time, kind: time}`), nil)
	if err != nil {
		return nil, err
	}
	return nlg.NewTemplates(domains, opts)
}

func arg(slot string, items ...string) dialog.Arg {
	return dialog.Arg{Key: ontology.Key{Domain: "shop", Slot: slot}, Value: ontology.Of(items...)}
}

const draws = 2000

func texts(t *testing.T, g dialog.Generator, turn dialog.Turn) map[string]int {
	t.Helper()
	counts := map[string]int{}
	for seed := range uint64(draws) {
		said := testenv.Must(g.Generate(t.Context(), turn, seed))
		for arg := range said.Actions.Args(dialog.ActInform) {
			testenv.Equal(t, arg.Text, arg.Span.In(said.Text))
		}
		counts[said.Text]++
	}
	return counts
}

func TestAlternativesOptionsAndWeights(t *testing.T) {
	g := testenv.Must(shop(t, `user.inform: ['(a*3|b) {value}[!]*4', '\[{slot}\] (is) {value}']`, nil))
	got := texts(t, g, dialog.UserTurn("", dialog.NewAction(dialog.ActInform, arg("colour", "red"))))
	want := map[string]float64{"a red": 0.3, "a red!": 0.3, "b red": 0.1, "b red!": 0.1, "[colour] (is) red": 0.2}
	testenv.Equal(t, slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got)))
	for text, share := range want {
		if math.Abs(float64(got[text])/draws-share) > 0.04 {
			t.Errorf("%q came %d times in %d, want a share of %v", text, got[text], draws, share)
		}
	}
}

func TestValuesAreWrittenByType(t *testing.T) {
	g := testenv.Must(shop(t, "", nil))
	for _, c := range []struct {
		lang string
		arg  dialog.Arg
		want string
	}{
		{"en", arg("extras", "bag", "box", "bow"), "bag, box and bow"},
		{"en", arg("count", ">=2", "<=4"), "between 2 and 4"},
		{"en", arg("count", "<5"), "less than 5|under 5"},
		{"en", arg("day", "2027-03-02"), "tomorrow"},
		{"en", arg("day", "2027-04-09"), "9 April|April 9"},
		{"en", arg("day", "2026-04-09"), "April 9, 2026"},
		{"en", arg("time", "00:05"), "00:05|12:05 am"},
		{"en", arg("time", ">15:00"), "after 15:00|after 3 pm"},
		{"zh", arg("colour", "red"), "红色"},
		{"zh-CN", arg("colour", "blue"), "blue"},
		{"zh", arg("day", "2027-04-09"), "4月9号|4月9日"},
		{"zh", arg("time", "19:30"), "19:30|晚上7点30分"},
	} {
		turn := dialog.SystemTurn("", dialog.NewAction(dialog.ActInform, c.arg))
		turn.Lang, turn.Time = c.lang, time.Date(2027, 3, 1, 23, 0, 0, 0, time.UTC)
		testenv.Equal(t, c.want, strings.Join(slices.Sorted(maps.Keys(texts(t, g, turn))), "|"))
	}
}

func TestSpansCountCodePoints(t *testing.T) {
	g := testenv.Must(shop(t, `user.inform: ["🙂 {value}."]`, &nlg.Options{
		Phrases: map[string]nlg.Phrases{"en": {Templates: ontology.Templates{"user.inform.correction": {"Non."}}}},
	}))
	turn := dialog.UserTurn("", dialog.NewAction(dialog.ActInform, arg("colour", "red"), arg(vocab.SlotSelfCorrect, "blue")))
	said := testenv.Must(g.Generate(t.Context(), turn, 1))
	testenv.Equal(t, "🙂 blue. Non. 🙂 red.", said.Text)
	args := said.Actions[0].Args()
	testenv.Equal(t, []dialog.Span{{Start: 15, End: 18}, {Start: 2, End: 6}}, []dialog.Span{args[0].Span, args[1].Span})
	testenv.Equal(t, dialog.Span{}, turn.Actions[0].Args()[0].Span)
}

func TestVersion1PhrasesReplaceTheBuiltInOnes(t *testing.T) {
	phrases := testenv.Must(nlg.ReadPhrases(testenv.Open(t, "testdata/v1/phrases.yaml")))
	g := testenv.Must(shop(t, "", &nlg.Options{Phrases: map[string]nlg.Phrases{"en": phrases}}))
	testenv.Equal(t, map[string]int{"Cheerio.": draws}, texts(t, g, dialog.UserTurn("", dialog.NewAction(dialog.ActGoodbye))))
	testenv.Equal(t, dialog.Fillers{Hesitations: []string{"well,", "so,"}, Restarts: []string{"I mean,"}}, testenv.Must(g.Fillers("en")))
	_, err := shop(t, "", &nlg.Options{Phrases: map[string]nlg.Phrases{"it": phrases}})
	testenv.WantError(t, err, `"it"`, "lack the key")
}

func TestBadTemplatesAreRefusedAtLoad(t *testing.T) {
	for templates, causes := range map[string][]string{
		`user.inform: ["Red."]`:                 {"colour", "user.inform", "{value} exactly once"},
		`user.inform: ["[{value}]"]`:            {"colour", "{value} exactly once"},
		`user.inform: ["{value} {value}"]`:      {"colour", "{value} exactly once"},
		`user.inform: ["{valeu}"]`:              {"colour", "valeu", "value"},
		`user.inform: ["(a|b {value}"]`:         {"user.inform", "line 7"},
		`user.inform: ["{value}*0"]`:            {"user.inform", "weight"},
		`user.inform: []`:                       {"user.inform"},
		`user.infrom: ["{value}"]`:              {"user.infrom", "user.inform"},
		`system.request: ["{value}?"]`:          {"system.request", "value"},
		`user.yn_question=green: ["Is it so?"]`: {"colour", "green"},
	} {
		_, err := shop(t, templates, nil)
		testenv.WantError(t, err, causes...)
	}
}

func TestWhatCannotBeSaidIsAnError(t *testing.T) {
	g := testenv.Must(shop(t, "", nil))
	for cause, turn := range map[string]dialog.Turn{
		"colour":     dialog.UserTurn("", dialog.NewAction(dialog.ActInform, arg("color", "red"))),
		"user.dance": dialog.UserTurn("", dialog.NewAction("dance")),
		"Phrases":    {Speaker: dialog.User, Lang: "it"},
	} {
		_, err := g.Generate(t.Context(), turn, 0)
		testenv.WantError(t, err, cause)
	}
}

func TestAListIsAlwaysWrittenAlike(t *testing.T) {
	turn := dialog.SystemTurn("", dialog.NewAction(dialog.ActUnmatched, arg("colour", "red"), arg("count", "2"), arg("day", "2027-03-05"), arg("time", ">15:00")))
	turn.Time = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)
	testenv.Equal(t, map[string]int{"Sorry, I have nothing for red, count 2, Friday March 5, after 3 pm.": draws}, texts(t, testenv.Must(shop(t, "", nil)), turn))
}
