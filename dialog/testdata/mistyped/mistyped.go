// Package mistyped must fail to compile on the marked lines, and on no others.
package mistyped

import (
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

type (
	cuisine string
	city    string
)

func _(b *ontology.Builder, st dialog.State) {
	guests, food := ontology.Number(b, "guests", 1, 9), ontology.Enum[cuisine](b, "food", "thai")
	dialog.Inform(guests, 4)
	dialog.Inform(guests, "four") // refused
	dialog.Inform(guests, 4.5)    // refused
	dialog.Inform(food, cuisine("thai"))
	dialog.Inform(food, city("oslo")) // refused
	dialog.Inform(ontology.Ranges(guests), ontology.AtLeast(4))
	dialog.Inform(guests, ontology.AtLeast(4))     // refused
	dialog.Inform(ontology.Date(b, "day"), "2027") // refused
	var _, _ any = dialog.Get(st, guests)
	var name string
	name, _ = dialog.Get(st, guests) // refused
	_ = name
}
