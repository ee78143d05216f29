package values_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

// desk returns a domain, and its slots for a count, a number, a date and a time.
func desk() (ontology.Domain, []ontology.Slot) {
	b := ontology.NewBuilder("desk")
	slots := []ontology.Slot{
		ontology.Number(b, "x", math.MinInt32, math.MaxInt32), ontology.Number(b, "v", math.Inf(-1), math.Inf(1)),
		ontology.Date(b, "z"), ontology.TimeOfDay(b, "j"),
	}
	return testenv.Must(b.Build()), slots
}

func kindOf(s ontology.Slot) values.Kind {
	return map[ontology.Kind]values.Kind{ontology.KindDate: values.Date, ontology.KindTime: values.Time}[s.Info().Kind]
}

func items(kind ontology.Kind) *rapid.Generator[string] {
	switch kind {
	case ontology.KindInteger:
		return rapid.Map(rapid.IntRange(-2000, 5_000_000), func(n int) string { return fmt.Sprint(n) })
	case ontology.KindDate:
		return rapid.Map(rapid.IntRange(-800, 800), func(n int) string { return wednesday().AddDate(0, 0, n).Format("2006-01-02") })
	case ontology.KindTime:
		return rapid.Map(rapid.IntRange(0, 24*60-1), func(n int) string { return canon.FormatClock(n/60, n%60) })
	default:
		return rapid.Custom(func(t *rapid.T) string {
			text := fmt.Sprintf("%d.%d", rapid.IntRange(-3000, 3000).Draw(t, "whole"), rapid.IntRange(0, 9999).Draw(t, "decimals"))
			return testenv.Must(canon.Number(text))
		})
	}
}

// drawValue returns one item, or a range with either end or both.
func drawValue(t *rapid.T, kind ontology.Kind) ontology.Value {
	ends := rapid.SliceOfNDistinct(items(kind), 2, 2, rapid.ID).Draw(t, "ends")
	if slices.Sort(ends); kind == ontology.KindInteger || kind == ontology.KindNumber {
		slices.SortFunc(ends, canon.CompareNumbers)
	}
	low := rapid.SampledFrom([]string{">=", ">"}).Draw(t, "from") + ends[0]
	high := rapid.SampledFrom([]string{"<=", "<"}).Draw(t, "to") + ends[1]
	return ontology.Of(rapid.SampledFrom([][]string{ends[:1], {low}, {high}, {low, high}}).Draw(t, "form")...)
}

func TestWhatIsWordedIsReadBack(t *testing.T) {
	domain, slots := desk()
	generator := testenv.Must(nlg.NewTemplates(ontology.Domains{domain}, nil))
	for _, tag := range lang.Tags() {
		for _, slot := range slots {
			t.Run(tag+"/"+string(slot.Info().Kind), rapid.MakeCheck(func(t *rapid.T) {
				want := drawValue(t, slot.Info().Kind)
				action := dialog.NewAction(dialog.ActInform, dialog.Arg{Key: slot.Key(), Value: want})
				speaker := rapid.SampledFrom([]dialog.Speaker{dialog.User, dialog.System}).Draw(t, "speaker")
				turn := dialog.Turn{Speaker: speaker, Lang: tag, Time: wednesday(), Actions: dialog.Actions{action}}
				text := testenv.Must(generator.Generate(t.Context(), turn, rapid.Uint64().Draw(t, "seed"))).Text

				found := find(finders()[tag], text, wednesday())
				if got := take(slices.Clone(found), kindOf(slot)); got != strings.Join(want.Items(), "") && !isSecondReading(found, want) {
					t.Fatalf("%q is read as %s, want %s (%s)", text, got, want, describe(text, found))
				}
			}))
		}
	}
}

// isSecondReading allows for "between 10:30 and 11 pm", where nlg mixes the two clocks, and where a
// person would mean 22:30.
func isSecondReading(found []values.Value, want ontology.Value) bool {
	return slices.ContainsFunc(found, func(v values.Value) bool {
		return v.Kind == values.Time && len(want.Items()) == 2 && len(v.Readings) == 2 && v.Readings[1] == want
	})
}

// checkForms holds what is found in any text to the rules of Value.
func checkForms(f *values.Finder, slots []ontology.Slot, text string) error {
	tokens := words.Split(nil, text)
	found := f.Find(nil, text, tokens, wednesday())
	if !slices.IsSortedFunc(found, func(a, b values.Value) int { return cmp.Compare(a.Start, b.Start) }) {
		return fmt.Errorf("%q: values are out of order: %+v", text, found)
	}
	for _, v := range found {
		if v.Start < 0 || v.Start >= v.End || v.End > len(tokens) {
			return fmt.Errorf("%q: %+v is not among %d tokens", text, v, len(tokens))
		}
		for _, slot := range slots[1:] {
			for _, reading := range slices.Concat(v.Readings, v.Past) {
				if err := slot.Check(reading); kindOf(slot) == v.Kind && err != nil {
					return fmt.Errorf("%q: %w", text, err)
				}
			}
		}
	}
	return nil
}

// vocabulary returns the words of a language's test answers, and figures at the limits.
func vocabulary(t testing.TB, tag string) []string {
	list := strings.Fields("0 00 1 12 24 31 60 9999 99999999999999999999 0.000000000000000000001 3-5 0/0 24:00 - , .")
	for _, a := range readAnswers(t, tag) {
		for _, token := range words.Split(nil, a.text) {
			list = append(list, token.Text)
		}
	}
	return list
}

func TestAnyWordsGiveStoredForms(t *testing.T) {
	_, slots := desk()
	for _, tag := range lang.Tags() {
		sentences := rapid.SliceOfN(rapid.SampledFrom(vocabulary(t, tag)), 0, 40)
		t.Run(tag, rapid.MakeCheck(func(t *rapid.T) {
			if err := checkForms(finders()[tag], slots, strings.Join(sentences.Draw(t, "words"), " ")); err != nil {
				t.Fatal(err)
			}
		}))
	}
}

// An application's pack can put any phrase under any key.
func TestAnyPhraseIsSafe(t *testing.T) {
	_, slots := desk()
	var keys []string
	for _, tag := range lang.Tags() {
		keys = append(keys, slices.DeleteFunc(lang.Builtin(tag).Keys(), func(key string) bool { return !values.Reads(key) })...)
	}
	parts := strings.Fields("{figure} {digit} {digits} {number} {integer} {scale} {ordinal} {fraction} {currency} {money} {unit} " +
		"{length} {day} {weekday} {month} {year} {step} {date} {period} {minute} {clock} {daypart} {value} {range} the of -")
	phrases := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 3), func(list []string) []string { return []string{strings.Join(list, " ")} })
	sentences := rapid.SliceOfN(rapid.SampledFrom(vocabulary(t, "en")), 30, 60)
	rapid.Check(t, func(t *rapid.T) {
		pack := testenv.Must(lang.Builtin("en").With(rapid.MapOfN(rapid.SampledFrom(keys), phrases, 10, 20).Draw(t, "phrases")))
		if err := checkForms(values.New(pack), slots, strings.Join(sentences.Draw(t, "words"), " ")); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzFind(f *testing.F) {
	for i, tag := range lang.Tags() {
		for _, a := range readAnswers(f, tag) {
			if len(a.text) > 24 {
				f.Add(uint8(i), a.text)
			}
		}
	}
	_, slots := desk()
	f.Fuzz(func(t *testing.T, language uint8, text string) {
		if err := checkForms(finders()[lang.Tags()[int(language)%len(lang.Tags())]], slots, text); err != nil {
			t.Fatal(err)
		}
	})
}
