package slu_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/simdial"
	"github.com/dialogkit/dialogkit/track/slu"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func ferries(ports string) ontology.Domains {
	return testenv.Must(ontology.Read(strings.NewReader(`
name: f
slots:
  - {name: port, values: [`+ports+`], wording: {zh: {names: [港口], values: {Oban: [奥本], Wick: [威克]}}}}
  - {name: day, kind: date, wording: {zh: {names: [日期]}}}
  - {name: time, kind: time, wording: {zh: {names: [时间]}}}
  - {name: cars, kind: integer, min: 1, max: 30, wording: {zh: {names: [车数]}}}
  - {name: fare, kind: integer, role: requestable, wording: {zh: {names: [票价]}}}`), nil))
}

const ports = "Oban, Wick, Ullapool, Scrabster, Port Ellen"

func simulated() (dialogs []dialog.Dialog) {
	users := sim.Complexity{Proposition: sim.Proposition{DontCare: 0.1, Ranges: 0.2, MultiSlots: map[int]float64{1: 0.6, 2: 0.4}}}
	for _, lang := range []string{"en", "zh"} {
		s := testenv.Must(simdial.New(context.Background(), ferries(ports)[0], &simdial.Options{Options: sim.Options{Complexity: users, Lang: lang}}))
		dialogs = append(dialogs, testenv.Must(dialog.Collect(s.Generate(context.Background(), 120, nil)))...)
	}
	return dialogs
}

var model = sync.OnceValue(func() *slu.Model {
	return testenv.Must(slu.Train(context.Background(), ferries(ports), dialog.Stream(simulated()...), &slu.TrainOptions{Speaker: dialog.User}))
})

// turn is said on Friday, 10 September 2027, half a year after the simulated dialogs.
func turn(asked, text string) dialog.Turn {
	t := dialog.UserTurn(text).After(dialog.SystemTurn("", dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: ontology.Key{Domain: "f", Slot: asked}})))
	t.Time = time.Date(2027, 9, 10, 9, 0, 0, 0, time.UTC)
	return t
}

func saved(t testenv.T, m interface{ Save(io.Writer) error }) []byte {
	var out bytes.Buffer
	testenv.OK(t, m.Save(&out))
	return out.Bytes()
}

func TestTextBecomesTypedActions(t *testing.T) {
	loaded := testenv.Must(slu.Load(bytes.NewReader(saved(t, model())), ferries(ports), nil))
	for said, want := range map[[2]string]string{
		{"day", "Make it tomorrow."}:                        "inform(day=2027-09-11)",
		{"day", "我要9月20号。"}:                                 "inform(day=2027-09-20)",
		{"time", "I'd like after 3 pm."}:                    "inform(time=>15:00)",
		{"time", "下午4点20分吧。"}:                               "inform(time=16:20)",
		{"cars", "seventeen, please. The port is Ulapool."}: "inform(cars=17) inform(port=Ullapool)",
		{"port", "就选奥本。"}:                                   "inform(port=Oban)",
		{"port", "any port is fine"}:                        "inform(port=(don't care))",
		{"#happy", "What is the fare?"}:                     "request(fare)",
		{"port", ""}:                                        "",
	} {
		heard := turn(said[0], said[1])
		actions := testenv.Must(model().Understand(t.Context(), heard))
		testenv.Equal(t, want, strings.TrimPrefix(strings.ReplaceAll(actions.String(), "f/", ""), "more_request() "))
		testenv.Equal(t, actions, testenv.Must(loaded.Understand(t.Context(), heard)))
	}
}

func TestNewValuesNeedNoTraining(t *testing.T) {
	loaded := testenv.Must(slu.Load(bytes.NewReader(saved(t, model())), ferries("Oban, Wick, Lochmaddy"), nil))
	testenv.Equal(t, "inform(f/port=Lochmaddy)", testenv.Must(loaded.Understand(t.Context(), turn("port", "I want Lochmaddy."))).String())
}

func TestAnyTextGivesValidActions(t *testing.T) {
	domains := ferries(ports)
	piece := rapid.OneOf(rapid.StringN(0, 4, -1), rapid.SampledFrom([]string{"Oban ", "3", ":30 ", "after ", "明天", "。", "\xff", "the port is ", strings.Repeat("9 cars ", 200)}))
	rapid.Check(t, func(t *rapid.T) {
		heard := turn("cars", strings.Join(rapid.SliceOfN(piece, 0, 8).Draw(t, "text"), ""))
		heard.Actions = testenv.Must(model().Understand(t.Context(), heard))
		testenv.OK(t, heard.Check())
		for arg := range heard.Actions.Args(dialog.ActInform) {
			testenv.Equal(t, arg.Text, arg.Span.In(heard.Text))
			testenv.OK(t, testenv.Must(domains.Slot(arg.Key)).Check(arg.Value))
		}
	})
}

func TestCallsMayOverlap(t *testing.T) {
	heard := turn("port", "Wick, please. Make it 4 pm.")
	want := testenv.Must(model().Understand(t.Context(), heard))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				testenv.Must(model().Understand(t.Context(), turn("day", "明天")))
				testenv.Equal(t, want, testenv.Must(model().Understand(t.Context(), heard)))
			}
		})
	}
	group.Wait()
}

func TestSpansAreLearnedThroughAlignments(t *testing.T) {
	var dialogs []dialog.Dialog
	for _, city := range [][2]string{{"Rome", "罗马"}, {"Lima", "利马"}, {"Oslo", "奥斯陆"}, {"Bern", "伯尔尼"}, {"Kyiv", "基辅"}} {
		said := dialog.UserTurn("fly to "+city[0], dialog.NewAction(dialog.ActInform, dialog.Arg{Key: ontology.Key{Slot: "to"}, Value: ontology.Of(city[0]), Span: dialog.Span{Start: 7, End: 11}}))
		said.Translations = []dialog.Translation{{Text: "飞往 " + city[1] + " 吧", Alignment: []dialog.Link{{Word: "fly", Targets: []int{0}}, {Word: city[0], Targets: []int{1}}}}}
		dialogs = append(dialogs, dialog.Dialog{Turns: []dialog.LabelledTurn{{Turn: said}}})
	}
	m := testenv.Must(slu.Train(t.Context(), nil, dialog.Stream(dialogs...), nil))
	testenv.Equal(t, "inform(to=Oslo)", testenv.Must(m.Understand(t.Context(), dialog.UserTurn("飞往奥斯陆吧"))).String())
}

func TestFaultsAreNamed(t *testing.T) {
	_, err := slu.Train(t.Context(), nil, dialog.Stream(dialog.Dialog{Turns: []dialog.LabelledTurn{{Turn: dialog.UserTurn("hi")}}}), nil)
	testenv.WantError(t, err, "no turn")
	_, err = model().Understand(t.Context(), dialog.UserTurn(strings.Repeat("x", 1<<17)))
	testenv.WantError(t, err, "MaxUtteranceBytes")
	_, err = slu.Load(bytes.NewReader(saved(t, model())), nil, nil)
	testenv.WantError(t, err, "domains")
	_, err = slu.Load(strings.NewReader("dialogkit-model understanding 1\n"+string(testenv.Gzip([]byte("{}")))), nil, nil)
	testenv.WantError(t, err, "damaged")
}

func TestSeedDecidesTheModel(t *testing.T) {
	dialogs := simulated()[:10]
	train := func(seed uint64) []byte {
		return saved(t, testenv.Must(slu.Train(t.Context(), ferries(ports), dialog.Stream(dialogs...), &slu.TrainOptions{Seed: seed, Epochs: 2})))
	}
	if first := train(1); !bytes.Equal(first, train(1)) || bytes.Equal(first, train(2)) {
		t.Error("the same seed must give the same bytes, and another seed others")
	}
}

func snipsTrain(tb testing.TB) []dialog.Dialog {
	return testenv.Must(dialog.Collect(corpus.ReadSNIPS(os.DirFS(filepath.Dir(testenv.Data(tb, "snips/train/seq.in.gz"))), nil)))
}

func TestAccuracyOnASliceOfSNIPS(t *testing.T) {
	dialogs := snipsTrain(t)
	m := testenv.Must(slu.Train(t.Context(), nil, dialog.Stream(dialogs[:2000]...), &slu.TrainOptions{Epochs: 6}))
	var labels metrics.Labels[string]
	for _, d := range dialogs[2000:2500] {
		spell := func(actions dialog.Actions) []string {
			return strings.Split(strings.TrimSuffix(actions.String(), ")"), ") ")
		}
		testenv.OK(t, labels.Add(metrics.Pair[[]string]{Gold: spell(d.Turns[0].Worded()), Predicted: spell(testenv.Must(m.Understand(t.Context(), d.Turns[0].Turn)))}))
	}
	if f1 := testenv.Must(labels.Result()).Micro.F1; f1 < 0.88 {
		t.Errorf("the act F1 is %.3f", f1)
	}
}

// An operation is one utterance that training lacked, from text to actions.
func BenchmarkSNIPS(b *testing.B) {
	dialogs := snipsTrain(b)
	m, heldOut := testenv.Must(slu.Train(b.Context(), nil, dialog.Stream(dialogs[1000:]...), nil)), slices.Clone(dialogs[:1000])
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		testenv.Must(m.Understand(b.Context(), heldOut[i%len(heldOut)].Turns[0].Turn))
	}
}

func TestValuesAreReadWholeAndInTheTurnsLanguage(t *testing.T) {
	for _, c := range []struct{ lang, text, want string }{
		{"en", "Make it 10/11.", ""},
		{"en", "Make it every Friday.", ""},
		{"en", "Make it 10/25.", "inform(f/day=2027-10-25)"},
		{"fr", "10/11.", "inform(f/day=2027-11-10)"},
		{"es", "20 de septiembre.", "inform(f/day=2027-09-20)"},
	} {
		said := turn("day", c.text)
		said.Lang = c.lang
		testenv.Equal(t, c.want, testenv.Must(model().Understand(t.Context(), said)).String())
	}
}
