package slu_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/slu"
)

func domainOf(body string) ontology.Domain {
	return testenv.Must(ontology.Read(strings.NewReader("name: d\nslots: [{name: day, kind: date}]\n"+body), nil))[0]
}

const library = `
intents:
  - {name: renew_loan, phrases: {en: [renew my loan, keep a book longer], zh: [续借, 延长借期]}}
  - {name: reserveRoom, description: Hold a study room for a group, phrases: {zh: [预订自习室]}}
  - {name: pay_fine, phrases: {en: [pay a fine, settle my late fees], zh: [交罚款]}}
answers:
  - {name: wifi, questions: {en: ["What is the wireless password?"], zh: [无线网密码是多少]}, text: {en: quiet, zh: quiet}}`

var libraryModel = sync.OnceValue(func() *slu.IntentModel { return trained(domainOf(library), nil) })

func trained(domain ontology.Domain, opts *slu.IntentOptions, examples ...slu.Example) *slu.IntentModel {
	return testenv.Must(slu.TrainIntents(context.Background(), domain, examples, opts))
}

// taken returns the intent that is taken, the two that are close, or nothing.
func taken(m *slu.IntentModel, text string) string {
	c := testenv.Must(m.Classify(context.Background(), text))
	switch c.Verdict {
	case slu.OneIntent:
		return c.Scores[0].Intent
	case slu.TwoIntents:
		return min(c.Scores[0].Intent, c.Scores[1].Intent) + " or " + max(c.Scores[0].Intent, c.Scores[1].Intent)
	}
	return ""
}

func wantTaken(t *testing.T, m *slu.IntentModel, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for text := range want {
		got[text] = taken(m, text)
	}
	testenv.Equal(t, want, got)
}

func TestADomainAloneIsEnough(t *testing.T) {
	wantTaken(t, libraryModel(), map[string]string{
		"Hello, could I please renew the loan that runs out on Friday?": "renew_loan",
		"RENEW MY LAON":                "renew_loan",
		"we'd like to reserve a room":  "reserveRoom",
		"a study room for our group":   "reserveRoom",
		"how do I pay my fines?":       "pay_fine",
		"whats your wireless password": "wifi",
		"你好，我想续借这本书":                   "renew_loan",
		"请问罚款怎么交":                      "pay_fine",
		"无线网的密码":                       "wifi",
		"Is my dog allowed in?":        "",
		"今天天气怎么样":                      "",
		"?!":                           "",
		"":                             "",
	})
}

func TestOneIntentDoesNotTakeEverything(t *testing.T) {
	m := trained(domainOf("intents: [{name: hire, phrases: {en: [hire a bicycle, rent a bicycle], zh: [租自行车]}}]"), nil)
	wantTaken(t, m, map[string]string{
		"Good morning, I was hoping to rent a bicycle for the weekend if you have one": "hire",
		"我想租一辆自行车":                   "hire",
		"Is there a cafe near you?":  "",
		"I left a bag at your shop.": "",
		"你们几点关门":                     "",
	})
}

func TestCloseIntentsAreBothNamed(t *testing.T) {
	m := trained(nil, nil, []slu.Example{
		{Intent: "order", Text: "cancel my order"}, {Intent: "order", Text: "stop the order"},
		{Intent: "visit", Text: "cancel my visit"}, {Intent: "visit", Text: "stop the visit"},
		{Intent: "hours", Text: "when are you open"}, {Intent: "hours", Text: "opening hours"},
	}...)
	wantTaken(t, m, map[string]string{"cancel my": "order or visit", "cancel the visit": "visit"})
}

func TestOutOfScopeCanBeTaught(t *testing.T) {
	const text = "can I renew my passport"
	wantTaken(t, libraryModel(), map[string]string{text: "renew_loan"})
	m := trained(domainOf(library), nil, slu.Example{Intent: slu.OutOfScope, Text: "renew a passport"})
	wantTaken(t, m, map[string]string{text: "", "can I renew my loan": "renew_loan"})
	testenv.Equal(t, 4, len(testenv.Must(m.Classify(t.Context(), text)).Scores))
}

func TestExamplesNameIntentsAnswersOrNewIntents(t *testing.T) {
	m := trained(domainOf(library), nil, slu.Example{Intent: "wifi", Text: "get online"}, slu.Example{Intent: "print", Text: "copy pages"})
	for text, want := range map[string]slu.Score{"get online": {Intent: "wifi", Answer: true}, "copy pages": {Intent: "print"}} {
		got := testenv.Must(m.Classify(t.Context(), text)).Scores[0]
		got.Probability = 0
		testenv.Equal(t, want, got)
	}
}

func TestThresholdDecidesTheVerdict(t *testing.T) {
	const text = "renew it"
	p := testenv.Must(libraryModel().Classify(t.Context(), text)).Scores[0].Probability
	testenv.Equal(t, "renew_loan", taken(trained(domainOf(library), &slu.IntentOptions{Threshold: p}), text))
	testenv.Equal(t, "", taken(trained(domainOf(library), &slu.IntentOptions{Threshold: (p + 1) / 2}), text))
}

func checkProbabilities(t testenv.T, c slu.Classification) {
	total := c.None
	for _, s := range c.Scores {
		total += s.Probability
	}
	ranked := slices.IsSortedFunc(c.Scores, func(a, b slu.Score) int { return cmp.Compare(b.Probability, a.Probability) })
	testenv.Equal(t, [2]bool{true, true}, [2]bool{ranked, math.Abs(total-1) < 1e-9})
}

func TestAnyTextGivesRankedProbabilities(t *testing.T) {
	piece := rapid.OneOf(rapid.StringN(0, 6, -1), rapid.SampledFrom([]string{"renew ", "续借", "\xff", strings.Repeat("pay a fine ", 300)}))
	rapid.Check(t, func(rt *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 8).Draw(rt, "text"), "")
		checkProbabilities(rt, testenv.Must(libraryModel().Classify(t.Context(), text)))
	})
}

func TestClassificationsMayOverlap(t *testing.T) {
	want := testenv.Must(libraryModel().Classify(t.Context(), "pay the fine"))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				taken(libraryModel(), "续借")
				testenv.Equal(t, want, testenv.Must(libraryModel().Classify(t.Context(), "pay the fine")))
			}
		})
	}
	group.Wait()
}

// topics is an encoder that knows which words have to do with food, and which with rest.
type topics struct {
	id    string
	spoil func([][]float32) [][]float32 // if it returns nil, encoding fails
}

func (e topics) ID() string { return e.id }

func (e topics) Encode(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		v := []float32{0, 0, 0.1}
		for word := range strings.FieldsSeq(text) {
			if topic, ok := map[string]int{"lunch": 0, "dinner": 0, "hungry": 0, "bed": 1, "nap": 1, "sleepy": 1}[word]; ok {
				v[topic]++
			}
		}
		vectors = append(vectors, v)
	}
	if e.spoil != nil {
		vectors = e.spoil(vectors)
	}
	if vectors == nil {
		return nil, errors.New("out of memory")
	}
	return vectors, nil
}

var needs = []slu.Example{{Intent: "eat", Text: "get lunch"}, {Intent: "eat", Text: "find dinner"}, {Intent: "rest", Text: "get a bed"}, {Intent: "rest", Text: "take a nap"}}

func TestAnEncoderAddsMeaning(t *testing.T) {
	wantTaken(t, trained(nil, nil, needs...), map[string]string{"so hungry": "", "so sleepy": ""})
	wantTaken(t, trained(nil, &slu.IntentOptions{Encoder: topics{id: "a"}}, needs...),
		map[string]string{"so hungry": "eat", "so sleepy": "rest", "so cold": ""})
}

// Some encoders put all texts close together. That must not make them all fit.
func TestAnEncodersCommonDirectionMeansNothing(t *testing.T) {
	crowd := func(vectors [][]float32) [][]float32 {
		for _, v := range vectors {
			v[2] = 10
		}
		return vectors
	}
	wantTaken(t, trained(nil, &slu.IntentOptions{Encoder: topics{"a", crowd}}, needs[:2]...),
		map[string]string{"so hungry": "eat", "so sleepy": "", "so cold": ""})
}

func TestAModelKeepsToItsEncoder(t *testing.T) {
	own := &slu.IntentOptions{Encoder: topics{id: "a"}}
	file := saved(t, trained(nil, own, needs...))
	testenv.Equal(t, "eat", taken(testenv.Must(slu.LoadIntents(bytes.NewReader(file), own)), "so hungry"))
	_, err := slu.LoadIntents(bytes.NewReader(file), nil)
	testenv.WantError(t, err, `encoder "a"`, "needs it")
	_, err = slu.LoadIntents(bytes.NewReader(file), &slu.IntentOptions{Encoder: topics{id: "b"}})
	testenv.WantError(t, err, `encoder "a"`, `"b"`)
	plain := testenv.Must(slu.LoadIntents(bytes.NewReader(saved(t, trained(nil, nil, needs...))), own))
	testenv.Equal(t, "", taken(plain, "so hungry"))
}

func TestAnEncodersFaultsAreNamed(t *testing.T) {
	type vectors = [][]float32
	file := saved(t, trained(nil, &slu.IntentOptions{Encoder: topics{id: "a"}}, needs...))
	for want, spoil := range map[string]func(vectors) vectors{
		"out of memory": func(vectors) vectors { return nil },
		"0 vectors":     func(vectors) vectors { return vectors{} },
		"expected 3":    func(v vectors) vectors { return append(v[:len(v)-1], []float32{1}) },
		"not finite":    func(v vectors) vectors { return append(v[1:], []float32{0, 0, float32(math.NaN())}) },
	} {
		opts := &slu.IntentOptions{Encoder: topics{"a", spoil}}
		_, err := slu.TrainIntents(t.Context(), nil, needs, opts)
		testenv.WantError(t, err, want)
		_, err = testenv.Must(slu.LoadIntents(bytes.NewReader(file), opts)).Classify(t.Context(), "lunch")
		testenv.WantError(t, err, want)
	}
}

func TestIntentFaultsAreNamed(t *testing.T) {
	long := strings.Repeat("x", 1<<17)
	for want, examples := range map[string][]slu.Example{
		"no intent to learn":          {{Intent: slu.OutOfScope, Text: "hello"}, {Intent: "a", Text: "..."}},
		"examples[1] names no intent": {{Intent: "a", Text: "hello"}, {Intent: "", Text: "goodbye"}},
		"MaxUtteranceBytes":           {{Intent: "a", Text: long}},
	} {
		_, err := slu.TrainIntents(t.Context(), nil, examples, nil)
		testenv.WantError(t, err, want)
	}
	_, err := slu.TrainIntents(t.Context(), nil, needs, &slu.IntentOptions{Threshold: 40})
	testenv.WantError(t, err, "threshold", "0 to 1")
	_, err = libraryModel().Classify(t.Context(), long)
	testenv.WantError(t, err, "MaxUtteranceBytes")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = slu.TrainIntents(ctx, nil, needs, nil)
	testenv.WantError(t, err, "canceled")
}

func TestIntentsSurviveSaving(t *testing.T) {
	file := saved(t, libraryModel())
	testenv.Equal(t, file, saved(t, trained(domainOf(library), nil)))
	want := testenv.Must(libraryModel().Classify(t.Context(), "renew the room"))
	testenv.Equal(t, want, testenv.Must(testenv.Must(slu.LoadIntents(bytes.NewReader(file), nil)).Classify(t.Context(), "renew the room")))
	_, err := slu.LoadIntents(bytes.NewReader(file[:len(file)-9]), nil)
	testenv.WantError(t, err, "damaged")
	_, err = slu.LoadIntents(bytes.NewReader(file), &slu.IntentOptions{MaxModelBytes: 100})
	testenv.WantError(t, err, "MaxModelBytes")
}

func FuzzLoadIntents(f *testing.F) {
	path := testenv.Write(f, "intents.model", string(saved(f, libraryModel())))
	testenv.FuzzModel(f, path, func(t *testing.T, file io.Reader) {
		if loaded, err := slu.LoadIntents(file, nil); err == nil {
			checkProbabilities(t, testenv.Must(loaded.Classify(t.Context(), "renew my loan today")))
		}
	})
}
