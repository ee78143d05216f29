package ontology_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"net/netip"
	"os"
	"strings"
	"time"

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

// Each kind of slot has its own Go type, and stores its values as text.
func ExampleBuilder_kinds() {
	b := ontology.NewBuilder("hotel")
	pets := ontology.Bool(b, "pets")
	extras := ontology.Set(b, "extras", "cot", "parking")
	guests := ontology.Multi(b, ontology.Text(b, "guests", "Ada Okoye"))
	voucher := ontology.Pattern(b, "voucher", `[A-Z]{2}\d{4}`)
	arrival := ontology.TimeOfDay(b, "arrival")
	stay := ontology.Days(b, "stay")
	deposit := ontology.Amount(b, "deposit", "EUR")
	if _, err := b.Build(); err != nil {
		log.Fatal(err)
	}
	first := ontology.Day{Year: 2027, Month: time.March, Day: 14}
	fifty, err := ontology.ParseMoney("50 EUR")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pets.Encode(true), arrival.Encode(ontology.Clock{Hour: 15, Minute: 30}), deposit.Encode(fifty))
	fmt.Println(extras.Encode([]string{"cot", "parking"}).Items(), guests.Encode([]string{"Ada"}).Items())
	fmt.Println(stay.Encode(ontology.Period{First: first, Last: first.AddDays(2)}))
	fmt.Println(voucher.Check(ontology.Of("AB1234")), voucher.Check(ontology.DontCare()))
	// Output:
	// true 15:30 50.00 EUR
	// [cot parking] [Ada]
	// 2027-03-14/2027-03-16
	// <nil> <nil>
}

// The builder also says how people speak of a slot, and which values make sense.
func ExampleBuilder_meanings() {
	b := ontology.NewBuilder("hotel")
	view := ontology.Enum(b, "view", "sea", "garden")
	ontology.AddSynonyms(b, view, "sea", "en", "ocean", "waterfront")

	arrive, leave := ontology.Date(b, "arrive"), ontology.Date(b, "leave")
	b.SetTense(ontology.Future, arrive, leave)
	ontology.SetAfter(b, leave, arrive)
	desk := ontology.TimeOfDay(b, "desk")
	ontology.SetBounds(b, desk, ontology.Clock{Hour: 14}, ontology.Clock{Hour: 22})

	booker := ontology.Text(b, "booker")
	b.SetRole(ontology.Supplied, booker)
	b.SetMeaning(booker, ontology.MeansPerson)
	b.AddAnswer(ontology.Answer{
		Name:      "breakfast",
		Questions: map[string][]string{"en": {"when is breakfast"}},
		Text:      map[string]string{"en": "From seven to ten."},
	})
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	if slot, ok := domain.Slot("leave"); ok {
		fmt.Println(slot.Info().Tense, "and after", slot.Info().After)
	}
	fmt.Println(desk.Check(ontology.Of("09:00")))
	// Output:
	// future and after arrive
	// slot hotel/desk: 09:00 is below the minimum, 14:00
}

func ExampleCustom() {
	b := ontology.NewBuilder("network")
	codec := ontology.Codec[netip.Addr]{Format: netip.Addr.String, Parse: netip.ParseAddr}
	host := ontology.Custom(b, "host", codec, netip.MustParseAddr("192.0.2.1"))
	address, err := host.Decode(ontology.Of("192.0.2.7"))
	fmt.Println(address.Is4(), err)
	// Output: true <nil>
}

func ExampleBind() {
	domains, err := ontology.Read(strings.NewReader(`
name: hotel
slots:
  - {name: pets, kind: bool}
  - {name: arrive, kind: date}`), nil)
	if err != nil {
		log.Fatal(err)
	}
	pets, err := ontology.Bind(domains[0], "pets", ontology.BoolCodec())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pets.Decode(ontology.Of("true")))
	_, err = ontology.Bind(domains[0], "pets", ontology.DayCodec())
	fmt.Println("a date fits:", err == nil)
	// Output:
	// true <nil>
	// a date fits: false
}

func ExampleRanges() {
	b := ontology.NewBuilder("hotel")
	stars := ontology.Number(b, "stars", 1, 5)
	four := stars.Encode(4)
	for _, r := range []ontology.Range[int]{ontology.Above(3), ontology.Below(4), ontology.AtMost(4), ontology.Between(2, 3)} {
		wish := ontology.Ranges(stars).Encode(r)
		// Contains asks of Go values what Fits asks of stored ones.
		fmt.Println(wish, r.Contains(4, cmp.Compare), ontology.Fits(stars, four, wish))
	}
	// Output:
	// >3 true true
	// <4 false false
	// <=4 true true
	// >=2, <=3 false false
}

func ExampleNewTable() {
	b := ontology.NewBuilder("cinema")
	film := ontology.Enum(b, "film", "comedy", "western")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	showings, err := ontology.NewTable(domain, []ontology.Row{
		{ID: "early", Values: map[string]ontology.Value{"film": film.Encode("comedy")}},
		{ID: "late", Values: map[string]ontology.Value{"film": film.Encode("western")}},
	})
	if err != nil {
		log.Fatal(err)
	}
	query := ontology.Query{Constraints: map[string]ontology.Value{"film": film.Encode("western")}}
	fmt.Println(showings.Lookup(context.Background(), query))
	// Output: [{late map[film:western]}] <nil>
}

// A simulated user of your own can make up its goal this way.
func ExampleDrawValue() {
	b := ontology.NewBuilder("ferry")
	from, to := ontology.Enum(b, "from", "Oban", "Wick"), ontology.Enum(b, "to", "Oban", "Wick")
	b.SetDiffersFrom(to, from)
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	random, goal := rand.New(rand.NewPCG(1, 2)), map[string]ontology.Value{"from": from.Encode("Oban")}
	for goal["to"].IsUnset() {
		v, err := ontology.DrawValue(to, random, ontology.DayOf(time.Now()))
		if err != nil {
			log.Fatal(err)
		}
		if !ontology.Clashes(domain, goal, "to", v) {
			goal["to"] = v
		}
	}
	fmt.Println(goal)
	// Output: map[from:Oban to:Wick]
}

func ExampleWrite() {
	b := ontology.NewBuilder("cinema")
	ontology.Date(b, "day")
	domain, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	if err := ontology.Write(os.Stdout, ontology.Domains{domain}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "version": 1,
	//   "domains": [
	//     {
	//       "name": "cinema",
	//       "slots": [
	//         {
	//           "name": "day",
	//           "kind": "date"
	//         }
	//       ]
	//     }
	//   ]
	// }
}
