package ontology_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/dialogkit/dialogkit/ontology"
)

func Example() {
	b := ontology.NewBuilder("cinema")
	seats := ontology.Number(b, "seats", 1, 8)
	ontology.Enum(b, "film", "comedy", "western")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	for _, slot := range domain.Slots() {
		fmt.Println(slot.Key(), slot.Info().Kind)
	}
	fmt.Println(seats.Decode(ontology.Of("3")))
	fmt.Println(seats.Check(seats.Encode(20)))
	// Output:
	// cinema/seats integer
	// cinema/film enum
	// 3 <nil>
	// slot cinema/seats: 20 is above the maximum, 8
}

func ExampleRead() {
	domains, err := ontology.Read(strings.NewReader(`
name: cinema
slots:
  - {name: film, values: [comedy, western]}
  - {name: start, kind: time}`), nil)
	if err != nil {
		log.Fatal(err)
	}
	showings, err := ontology.ReadTable(strings.NewReader("id,film,start\nA,comedy,17:00\nB,western,18:15\nC,comedy,20:30\n"), domains[0], nil)
	if err != nil {
		log.Fatal(err)
	}
	start, err := ontology.Bind(domains[0], "start", ontology.ClockCodec())
	if err != nil {
		log.Fatal(err)
	}
	evening := ontology.Ranges(start).Encode(ontology.AtLeast(ontology.Clock{Hour: 18}))
	rows, err := showings.Lookup(context.Background(), ontology.Query{Constraints: map[string]ontology.Value{"start": evening}})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range rows {
		fmt.Println(row.ID, row.Values["film"], row.Values["start"])
	}
	// Output:
	// B western 18:15
	// C comedy 20:30
}
