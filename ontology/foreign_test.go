package ontology_test

import (
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestSchemasAndOntologiesOfCorpora(t *testing.T) {
	for file, ours := range map[string]string{
		`[{"service_name": "Inns_1", "description": "Beds", "slots": [
			{"name": "city", "description": "Where", "is_categorical": false, "possible_values": ["Oslo"]},
			{"name": "beds", "is_categorical": true, "possible_values": ["1", "2", "2"]}, {"name": "pets", "is_categorical": true, "possible_values": ["True"]}, {"name": "fee"}],
		  "intents": [{"name": "Book", "is_transactional": true, "required_slots": ["city"], "optional_slots": {"beds": "1", "pets": "dontcare"}}]}]`: `
name: Inns_1
description: Beds
slots:
  - {name: city, description: Where, examples: [Oslo], role: [constraint, requestable]}
  - {name: beds, values: [1, 2], role: [constraint, requestable]}
  - {name: pets, values: [True], role: [constraint, requestable]}
  - {name: fee, role: requestable}
intents: [{name: Book, required: [city], optional: [beds, pets], defaults: {beds: 1}, transactional: true}]`,
		`{"hotel-book-stay": ["1", "2|3", "dontcare"], "出租车-预订时间": ["09:00", "10:15", "中午"], "hotel-semi-name": []}`: `
domains:
  - {name: hotel, slots: [{name: stay, values: [1]}, {name: name}]}
  - {name: 出租车, slots: [{name: 时间, kind: time}]}`,
	} {
		testenv.Equal(t, written(t, testenv.Must(read(ours))), written(t, testenv.Must(read(file))))
	}
}
