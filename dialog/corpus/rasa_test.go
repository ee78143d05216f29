package corpus_test

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

const (
	rasaIntents = `version: "3.1"
nlu:
- intent: travel
  examples: |
    - from [Big Apple]{"entity": "city", "role": "from"} to [Oslo]{"entity": "city", "role": "to"}
    - in [1st]{"entity": "class", "value": "first"}
    - [1ST](class) please
    - seat [1st]{"entity": "seat", "value": "1st"} [sic]
    - not [Oslo]{"entity": "city", "role": "denied"}
    - fine
- intent: chitchat/ask_weather
  examples: |
    - rain in [NYC](city)?
    - fine
- intent: thank+greet
  examples: |
    - hi, thanks
- intent: disconfirm+inform
  examples: |
    - not [Oslo]{"entity": "city", "role": "denied"}!
- intent: inform
  examples: |
    - [Oslo]{"entity": "city", "role": "retracted"} no [Bern](city)
`
	rasaLists = `version: "3.1"
nlu:
- synonym: New York
  examples: |
    - big apple
    - NYC
- lookup: city
  examples: |
    - Riga
- regex: seat
  examples: |
    - \d\w+
- regex: greet
  examples: |
    - hey+
`
	rasaOutline = `
1 user "from Big Apple to Oslo"  | inform(r/#purpose=travel) inform(r/city.from=New York) inform(r/city.to=Oslo) @5:Big Apple @18:Oslo
2 user "in 1st"  | inform(r/#purpose=travel) inform(r/class=first) @3:1st
3 user "1ST please"  | inform(r/#purpose=travel) inform(r/class=first) @0:1ST
4 user "seat 1st [sic]"  | inform(r/#purpose=travel) inform(r/seat=1st) @5:1st
5 user "not Oslo"  | inform(r/#purpose=travel) inform(r/city.denied=Oslo) @4:Oslo
6 user "fine"  | inform(r/#purpose=travel)
7 user "rain in NYC?"  | inform(r/#purpose=chitchat/ask_weather) inform(r/city=New York) @8:NYC
8 user "fine"  | inform(r/#purpose=chitchat/ask_weather)
9 user "hi, thanks"  | inform(r/#purpose=thank+greet)
10 user "not Oslo!"  | inform(r/#purpose=disconfirm+inform) disconfirm(r/city=Oslo) @4:Oslo
11 user "Oslo no Bern"  | inform(r/#purpose=inform) disconfirm(r/city=Oslo) inform(r/city=Bern) @0:Oslo @8:Bern`
)

func rasaOf(text string) (corpus.Rasa, error) {
	return corpus.ReadRasa(strings.NewReader(text), "r", nil)
}

func TestARasaProjectIsReadAsOne(t *testing.T) {
	project := fstest.MapFS{
		"data/nlu/a.yml":              {Data: []byte(rasaIntents)},
		"data/nlu/lookups/b.YAML.gz":  {Data: testenv.Gzip([]byte(rasaLists))},
		"data/stories.yml":            {Data: []byte("stories:\n- story: about nlu\n")},
		"data/README.md":              {Data: []byte("nlu: [")},
		"tests/nlu.yml":               {Data: []byte(rasaIntents)},
		".github/workflows/check.yml": {Data: []byte("nlu: [")},
	}
	data := testenv.Must(corpus.ReadRasaFS(project, ".", "r", nil))
	testenv.Equal(t, rasaOutline, outline(data.Dialogs))
	testenv.Equal(t, []string{
		"tests: the folder, which is for Rasa's tests", `the files without the field "nlu": data/stories.yml`,
		"data/nlu/lookups/b.YAML.gz: line 13: the regex of greet, which is no entity",
	}, data.Skipped)
	city, _ := data.Domain.Slot("city.to")
	_, isSlot := data.Domain.Slot("greet")
	testenv.Equal(t, []string{"Riga"}, city.Info().Examples)
	testenv.Equal(t, false, isSlot)

	testenv.Equal(t, rasaOutline, outline(testenv.Must(corpus.ReadRasaFS(project, "data/nlu/*", "r", nil)).Dialogs))
	testenv.Equal(t, rasaOutline, outline(testenv.Must(rasaOf(rasaIntents+rasaLists)).Dialogs))
	_, err := corpus.ReadRasaFS(project, "data/stories.yml", "r", nil)
	testenv.WantError(t, err, `"nlu"`)
	_, err = corpus.ReadRasaFS(project, "nothing/*", "r", nil)
	testenv.WantError(t, err, "nothing")
}

func TestARoundTripThroughRasaChangesNothing(t *testing.T) {
	data := testenv.Must(rasaOf(rasaIntents + rasaLists))
	again := testenv.Must(rasaOf(output(t, data.Write)))
	testenv.Equal(t, rasaOutline, outline(again.Dialogs))
	saved := func(d ontology.Domain) string {
		return output(t, func(w io.Writer) error { return ontology.Write(w, ontology.Domains{d}) })
	}
	testenv.Equal(t, saved(data.Domain), saved(again.Domain))

	// WriteRasa has only the dialogs, and groups them by intent.
	unordered := func(dialogs []dialog.Dialog) (lines []string) {
		for _, d := range dialogs {
			d.ID = ""
			lines = append(lines, outline([]dialog.Dialog{d}))
		}
		return slices.Sorted(slices.Values(lines))
	}
	file := output(t, func(w io.Writer) error { return corpus.WriteRasa(w, dialog.Stream(data.Dialogs...)) })
	testenv.Equal(t, unordered(data.Dialogs), unordered(testenv.Must(rasaOf(file)).Dialogs))
	testenv.Equal(t, true, strings.Contains(file, `[Oslo]{"entity":"city","role":"to"}`))
}

func TestSlipsInRasaFilesAreNamed(t *testing.T) {
	_, err := rasaOf(strings.Replace(rasaIntents, "examples: |", "examples: >", 1))
	testenv.WantError(t, err, "line 4", "joins the examples")
	for _, slip := range []string{"[1ST] (class)", "[1ST](class", `[1ST] {"entity": "class"}`, "[1ST]（class）"} {
		data := testenv.Must(rasaOf(strings.Replace(rasaIntents, "[1ST](class)", slip, 1)))
		testenv.Equal(t, 10, len(data.Dialogs))
		testenv.Equal(t, true, strings.HasPrefix(data.Skipped[0], "line 7: the example"))
	}
}

func TestTooManyRasaExamplesAreRefusedUnparsed(t *testing.T) {
	testenv.Allocates(t, 40<<20, func() {
		_, err := corpus.ReadRasa(testenv.Endless("nlu:\n- intent: a\n  examples: |\n", "    - one of very many sentences\n"), "r", nil)
		testenv.WantError(t, err, "500000", "MaxSentences")
	})
}

func BenchmarkReadRasa(b *testing.B) {
	for _, examples := range []int{10_000, 100_000} {
		file := []byte("nlu:\n")
		for i := range examples {
			if i%1000 == 0 {
				file = fmt.Appendf(file, "- intent: task%d\n  examples: |\n", i/1000)
			}
			if i%4 == 0 {
				file = fmt.Appendf(file, "    - could you send it on to [town %d](city) for me\n", i)
			} else {
				file = fmt.Appendf(file, "    - I would like to hear more of order %d\n", i)
			}
		}
		b.Run(fmt.Sprint(examples), func(b *testing.B) {
			var data corpus.Rasa
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			for b.Loop() {
				data = testenv.Must(corpus.ReadRasa(bytes.NewReader(file), "r", nil))
			}
			runtime.GC()
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(len(data.Dialogs)), "held-B/example")
		})
	}
}
