// Package ontology declares what a dialog is about. A [Domain] is a subject, such as a cinema's
// bookings. It has slots, which are the things to settle, such as the film, and intents, which are the
// things that a user can want done. Every other package starts from a domain.
//
// # Declaring a domain in Go
//
// Each function that adds a slot to a [Builder] returns a [Typed] handle, which knows the Go type
// of the slot's values:
//
//	b := ontology.NewBuilder("cinema")
//	film := ontology.Enum(b, "film", "comedy", "western") // a Typed[string]
//	seats := ontology.Number(b, "seats", 1, 8)            // a Typed[int]
//	b.AddIntent(ontology.Intent{Name: "book", Required: []string{"film", "seats"}})
//	domain, err := b.Build()
//
// The other kinds of slot are [Set], [Bool], [Text], [Pattern], [Date], [TimeOfDay], [Amount], [Days]
// and [Custom]. The builder's methods add how people speak of a slot, and how a bot treats it.
//
// # Loading one from a file
//
// [Read] loads the same from YAML or JSON, and [Write] saves it. [Bind] gives a loaded slot its
// handle, and fails at once if the type does not fit:
//
//	domains, err := ontology.Read(file, nil)
//	seats, err := ontology.Bind(domains[0], "seats", ontology.NumberCodec[int]())
//
// # Values
//
// Whatever its kind, a slot holds a [Value], which is the form that is stored and sent. It is unset,
// [DontCare], or a list of texts, called items. A handle converts at the edge of your program, and
// [Ranges] gives one for values such as "at least four":
//
//	n, err := seats.Decode(ontology.Of("3"))
//	many := ontology.Ranges(seats).Encode(ontology.AtLeast(4))
//
// # The database
//
// A [Database] holds the things that users choose among, such as showings. Implement its one method over
// your inventory, or load a [Table] from a spreadsheet:
//
//	showings, err := ontology.ReadTable(file, domain, nil)
//	rows, err := showings.Lookup(ctx, ontology.Query{Constraints: map[string]ontology.Value{"seats": many}})
//
// Domains and slots are immutable and safe for concurrent use. Do not change the slices and maps that
// their methods return. The manual's page is docs/domains.md.
package ontology
