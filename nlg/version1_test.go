package nlg_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/nlg"
)

const version1Model = "testdata/v1/kennel.model"

func TestVersion1ModelOpensWhole(t *testing.T) {
	loaded := testenv.Must(nlg.Load(testenv.Open(t, version1Model), nil))
	testenv.SavesAs(t, version1Model, loaded.Save)
	testenv.Equal(t, "Fido is not good with cats.", testenv.Must(loaded.Generate(t.Context(), telling("", arg("name", "Fido"), arg("cats", "false")), 0)).Text)
}

// No model drops a value.
func FuzzLoad(f *testing.F) {
	testenv.FuzzModel(f, version1Model, func(t *testing.T, file io.Reader) {
		loaded, err := nlg.Load(file, nil)
		if err != nil {
			return
		}
		if said, err := loaded.Generate(t.Context(), telling("", arg("name", "Fido"), arg("colour", "grey"), arg("cats", "false")), 0); err == nil {
			testenv.Equal(t, true, strings.Contains(said.Text, "Fido") && strings.Contains(said.Text, "grey"))
		}
	})
}

// With any phrases that are accepted, a value's span is where its wording stands.
func FuzzReadPhrases(f *testing.F) {
	f.Add(string(testenv.Must(os.ReadFile("testdata/v1/phrases.yaml"))))
	f.Add(`templates: {value.date: ["{day}.{month}"], system.inform: ["(So|[Well,]) {value}*2"]}`)
	f.Fuzz(func(t *testing.T, file string) {
		phrases, err := nlg.ReadPhrases(strings.NewReader(file))
		if err != nil {
			return
		}
		g, err := shop(t, "", &nlg.Options{Phrases: map[string]nlg.Phrases{"en": phrases}})
		if err != nil {
			return
		}
		said, _ := g.Generate(t.Context(), telling("", arg("day", "2027-03-14"), arg("extras", "bag", "box"), arg("time", "15:30")), 1)
		for _, a := range said.Actions {
			for _, arg := range a.Args() {
				testenv.Equal(t, arg.Text, arg.Span.In(said.Text))
			}
		}
	})
}
