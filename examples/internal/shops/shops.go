// Package shops has the bundled domains that have steps, with their handlers.
package shops

import (
	_ "embed" // for the domain files

	"github.com/dialogkit/dialogkit/examples/internal/desk"
	"github.com/dialogkit/dialogkit/ontology"
)

var (
	//go:embed pizza.yaml
	pizzaFile string
	//go:embed bank.yaml
	bankFile string
)

// All returns the shops by name.
func All() map[string]desk.Shop {
	addresses := []string{"12 Mill Lane", "230 Park Avenue", "5 Elm Road, flat 2", "48b Station Street", "7 Rue Cler, 75007 Paris"}
	return map[string]desk.Shop{
		"pizza": {File: pizzaFile, Serve: servePizza, Values: map[string][]string{"address": addresses}},
		"bank":  {File: bankFile, Serve: serveBank, Values: map[string][]string{"pin": {thePIN}, "code": {theCode}, "payee": thePayees()}},
	}
}

// bind is [ontology.Bind] in a form that lets several errors be joined.
func bind[T any](handle *ontology.Typed[T], d ontology.Domain, slot string, c ontology.Codec[T]) (err error) {
	*handle, err = ontology.Bind(d, slot, c)
	return err
}

func dollars(n int64) ontology.Money { return ontology.Money{Minor: 100 * n, Currency: "USD"} }
