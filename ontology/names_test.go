package ontology_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestReadNames(t *testing.T) {
	b := ontology.NewBuilder("hotel")
	name := ontology.Text(b, "name")
	ontology.Text(b, "day")
	d := testenv.Must(b.Build())
	for _, file := range []string{
		"Name;rooms\nFir Court;3\nLarch;4\nLarch;5\n;6\n",
		`[{"name":"Fir Court","location":[52.2,0.1],"price":{"single":"50"}},{"name":"Larch","day":"?"}]`,
	} {
		for _, data := range testenv.Encodings([]byte(file)) {
			testenv.Equal(t, map[ontology.Key][]string{name.Key(): {"Fir Court", "Larch"}}, testenv.Must(ontology.ReadNames(bytes.NewReader(data), d, nil)))
		}
	}
	_, err := ontology.ReadNames(strings.NewReader(`[{"title":"Larch"}]`), d, nil)
	testenv.WantError(t, err, "no column", "name, day")
	_, err = ontology.ReadNames(strings.NewReader("name\nLarch\nPoplar\n"), d, &ontology.TableOptions{MaxRows: 1})
	testenv.WantError(t, err, "MaxRows")
}
