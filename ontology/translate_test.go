package ontology_test

import (
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestTranslate(t *testing.T) {
	domain := func(slots string) ontology.Domain { return testenv.Must(read("name: d\nslots: [" + slots + "]"))[0] }
	english := domain("{name: tea, values: [green, black]}")
	got := testenv.Must(ontology.Translate(english, domain("{name: Tee, values: [grün, schwarz]}"), "de"))
	want := domain("{name: tea, values: [green, black], wording: {de: {names: [Tee], values: {green: grün, black: schwarz}}}}")
	testenv.Equal(t, written(t, ontology.Domains{want}), written(t, ontology.Domains{got}))
	testenv.Equal(t, 0, len(english.Slots()[0].Info().Wording))
	_, err := ontology.Translate(english, domain("{name: Tee, values: [grün]}"), "de")
	testenv.WantError(t, err, "d/tea has 2 values", "Tee has 1")
}
