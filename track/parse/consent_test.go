package parse_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/parse"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

const consentDomain = `name: desk
slots:
  - {name: day, kind: date, role: supplied}
  - {name: name, role: supplied}
intents:
  - name: book
    transactional: true
    required: [day, name]
    phrases: {zh: [预订], es: [reservar], de: [buchen], fr: [réserver]}
`

// plainYeses are model-written. A space marks each place where a word can be put in, and is left out in Chinese.
func plainYeses() map[string][]string {
	return map[string][]string{
		"en": {"yes", "ok", "Yes , please .", "sure , go ahead", "that is correct , thank you", "sounds good to me", "yes , book it", "yes , Friday"},
		"zh": {"好 的", "是 的", "可 以", "没 问 题", "对 ， 谢 谢", "好 的 ， 确 认", "行 ！"},
		"es": {
			"sí", "si", "¡ Sí !", "claro", "dale", "vale , gracias", "si por favor", "sí , está bien", "de acuerdo", "claro que sí",
			"me parece perfecto", "sí , confirmo la reserva", "sí , el viernes", "sí sí", "todo correcto , adelante",
		},
		"de": {
			"ja", "Ja , bitte .", "gerne", "genau", "in Ordnung", "ja , das passt", "alles klar , vielen Dank", "klingt gut",
			"ja , machen Sie das", "ja , bitte buchen", "ja , Freitag", "das ist richtig",
		},
		"fr": {
			"oui", "Oui !", "d'accord", "oui , s'il vous plaît", "c'est parfait , merci beaucoup", "ça me va", "tout à fait", "bien sûr",
			"ok , allez-y", "je confirme la réservation", "oui , vendredi", "très bien",
		},
	}
}

// confirmer reports whether a text agrees to the read-back of a booking for Friday.
func confirmer(t *testing.T) func(t testenv.T, lang, text string) bool {
	reader, err := parse.New(testenv.Must(ontology.Read(strings.NewReader(consentDomain), nil)), nil)
	testenv.OK(t, err)
	day := dialog.Arg{Key: ontology.Key{Domain: "desk", Slot: "day"}, Value: ontology.Of("2027-03-05")}
	name := dialog.Arg{Key: ontology.Key{Domain: "desk", Slot: "name"}, Value: ontology.Of("Ada Quill")}
	turn := dialog.Turn{
		Time:     time.Date(2027, 3, 1, 7, 0, 0, 0, time.UTC),
		Previous: &dialog.Turn{Speaker: dialog.System, Actions: dialog.Actions{dialog.NewAction(dialog.ActReadBack, day, name)}},
		Scene:    &dialog.Scene{Intent: "book", State: dialog.Frame{}.With(day.Key, day.Value).With(name.Key, name.Value).WithIntent("desk", "book")},
	}
	return func(t testenv.T, lang, text string) bool {
		turn.Lang, turn.Text = lang, text
		reading, err := reader.Read(context.Background(), turn)
		testenv.OK(t, err)
		return reading.Actions.Has(dialog.ActConfirm)
	}
}

func TestAnUnknownWordEndsAYes(t *testing.T) {
	confirms := confirmer(t)
	for lang, yeses := range plainYeses() {
		// No language here has a word with these letters in a row.
		unknown, gap := rapid.StringMatching(`[bBdDkKpP][aiou][zx]q[aeiou][lmv]{1,2}[aou]`), " "
		if lang == "zh" {
			unknown, gap = rapid.OneOf(unknown, rapid.StringMatching(`[鼹鹬蝾螈犰狳]{1,3}`)), ""
		}
		t.Run(lang, func(t *testing.T) {
			for _, yes := range yeses {
				if text := strings.ReplaceAll(yes, " ", gap); !confirms(t, lang, text) {
					t.Errorf("%q is no yes", text)
				}
			}
			rapid.Check(t, func(t *rapid.T) {
				word := unknown.Draw(t, "word")
				parts := strings.Fields(rapid.SampledFrom(yeses).Draw(t, "yes"))
				for at := range len(parts) + 1 {
					if text := strings.Join(slices.Insert(slices.Clone(parts), at, word), gap); confirms(t, lang, text) {
						t.Fatalf("%q is still a yes", text)
					}
				}
			})
		})
	}
}
