package inventory_test

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/internal/inventory"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestFindRelaxesTheTimeBeforeTheDay(t *testing.T) {
	const domain = "name: salon\nslots: [{name: day, kind: date}, {name: time, kind: time}]"
	const rows = "id,day,time\na,2027-03-02,09:00\nb,2027-03-02,14:00\nc,2027-03-05,15:00\n"
	d := testenv.Must(ontology.Read(strings.NewReader(domain), nil))[0]
	table := testenv.Must(ontology.ReadTable(strings.NewReader(rows), d, nil))
	for _, c := range []struct {
		day, time, id string
		closest       bool
	}{
		{"2027-03-02", "09:00", "a", false},
		{"2027-03-02", "15:00", "b", true},
		{"2027-03-06", "15:00", "c", true},
	} {
		q := flow.Query{Slots: d.Slots(), Constraints: map[string]ontology.Value{"day": ontology.Of(c.day), "time": ontology.Of(c.time)}}
		row, closest, err := inventory.Find(t.Context(), table, q)
		testenv.OK(t, err)
		testenv.Equal(t, c.id, row.ID)
		testenv.Equal(t, c.closest, closest)
	}
}
