package scan_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestFindsNamesAndValuesInEachLanguage(t *testing.T) {
	index := scan.New(testenv.Must(ontology.Read(strings.NewReader(`name: inn
slots:
  - {name: view, values: [sea, garden]}
  - {name: day, kind: date}
`), nil)), scan.Options{})
	wednesday := time.Date(2027, 3, 3, 10, 0, 0, 0, time.UTC)
	for _, c := range [][3]string{
		{"en", "a SEA view tomorrow", "view=sea view day=2027-03-04"},
		{"en", "not the garden", "!view=garden"},
		{"en", "a seat", ""},
		{"de", "morgen", "day=2027-03-04"},
		{"zh", "后天", "day=2027-03-05"},
	} {
		var got []string
		for _, m := range index.In(scan.Builtin(c[0])).Scan(c[1], wednesday, nil).Mentions {
			text := index.Slots[m.Slot].Key.Slot
			if !m.IsName() {
				text = fmt.Sprintf("%s=%s", text, m.Value)
			}
			if m.Negated != 0 {
				text = "!" + text
			}
			if m.IsFirm() {
				got = append(got, text)
			}
		}
		testenv.Equal(t, c[2], strings.Join(got, " "))
	}
}
