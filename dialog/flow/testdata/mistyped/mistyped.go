// Package mistyped must fail to compile at each line that is marked, and at no other.
package mistyped

import (
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/ontology"
)

type way string

type size string

var (
	b     = ontology.NewBuilder("shop")
	ways  = ontology.Enum[way](b, "way", "pickup", "courier")
	count = ontology.Number(b, "count", 1, 9)

	_ = flow.Is(ways, way("pickup"))
	_ = flow.Is(ways, size("large")) // wrong
	_ = flow.Is(count, 2)
	_ = flow.Is(count, "two") // wrong
	_ = flow.In(count, ontology.Above(2))
	_ = flow.In(count, ontology.Above("two")) // wrong
	_ = flow.Default(count, 1)
	_ = flow.Default(count, true) // wrong
	_ = flow.Choose(ways, ontology.Set[way](b, "ways"))
	_ = flow.Choose(ways, ontology.Set[size](b, "sizes")) // wrong
)
