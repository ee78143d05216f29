package meaning_test

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/meaning"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestANameStandsInForWhatIsNotDeclared(t *testing.T) {
	d := testenv.Must(ontology.Read(strings.NewReader(`name: inn
slots:
  - {name: check_in, kind: date}
  - {name: check_out, kind: date}
  - {name: date_of_birth, kind: date, role: supplied}
  - {name: guests, kind: integer}
  - {name: hotel_name}
  - {name: name, role: supplied}
  - {name: payee, role: supplied}
  - {name: origin, role: supplied, means: address}
`), nil))[0]
	type defaults struct {
		Means ontology.Meaning
		Tense ontology.Tense
		After string
		Own   bool
	}
	got := map[string]defaults{}
	for _, s := range d.Slots() {
		info := meaning.Of(d, s)
		got[s.Key().Slot] = defaults{info.Means, info.Tense, info.After, meaning.IsOwn(d, s)}
	}
	testenv.Equal(t, defaults{Means: ontology.MeansFrom}, got["check_in"])
	testenv.Equal(t, defaults{Means: ontology.MeansTo, After: "check_in"}, got["check_out"])
	testenv.Equal(t, defaults{Tense: ontology.Past, Own: true}, got["date_of_birth"])
	testenv.Equal(t, defaults{Means: ontology.MeansPeople}, got["guests"])
	testenv.Equal(t, defaults{Means: ontology.MeansPerson, Own: true}, got["name"])
	testenv.Equal(t, defaults{Means: ontology.MeansRecipient}, got["payee"])
	testenv.Equal(t, defaults{Means: ontology.MeansAddress}, got["origin"])
	testenv.Equal(t, "", got["hotel_name"].Means)
}
