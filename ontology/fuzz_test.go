package ontology_test

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// Domains that were read can be written, and read back the same.
func FuzzRead(f *testing.F) {
	f.Add(string(clinicFile()))
	f.Add(cafe)
	f.Add(`{"informable": {"food": ["thai"], "request": ["phone"]}, "requestable": ["phone", "food"]}`)
	f.Add(`{"hotel-semi-area": ["north"], "hotel-book-stay": ["1"]}`)
	f.Add(`[{"service_name": "a", "slots": [{"name": "b", "is_categorical": true, "possible_values": ["1"]}], "intents": [{"name": "c", "optional_slots": {"b": "1"}}]}]`)
	f.Add(`{"name": "k", "db_size": 9, "usr_slots": [["a", "b", ["c"]]], "sys_slots": [["d", "e", ["f"]]], "nlg_spec": {"a": {"inform": ["%s."], "request": ["A?"]}}}`)
	f.Fuzz(func(t *testing.T, file string) {
		domains, err := read(file)
		if err != nil {
			return
		}
		again, err := read(written(t, domains))
		testenv.OK(t, err)
		testenv.Equal(t, written(t, domains), written(t, again))
	})
}

// Every row that was read is sound, and is found by its own values.
func FuzzReadTable(f *testing.F) {
	f.Add(cleanRooms)
	f.Add("Rooms;;\r\nRoom Type;Floor;Extras;Rate\r\nSingle;1;\"Bath, Desk\";1.080,50\r\n")
	f.Add(`[{"room_type": "single", "floor": 1, "extras": ["bath"], "rate": null}, {}]`)
	d := rooms()
	f.Fuzz(func(t *testing.T, file string) {
		table, err := ontology.ReadTable(strings.NewReader(file), d, &ontology.TableOptions{SkipUnknown: true})
		if err != nil {
			return
		}
		for _, row := range testenv.Must(table.Lookup(t.Context(), ontology.Query{Limit: 5})) {
			found, err := table.Lookup(t.Context(), ontology.Query{Constraints: row.Values})
			testenv.OK(t, err)
			testenv.Equal(t, true, len(found) > 0)
		}
	})
}
