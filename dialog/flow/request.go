package flow

import (
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Request is something that the engine needs of the application before the turn can go on.
type Request struct {
	Kind Kind
	Name string // of a call or a handler
	// Order is the task as far as it has come. Only that of [Handle] has a key, and only that of a
	// [Read] which checks a secret has the secret.
	Order Order
	Query Query // of [Lookup]
}

// A Kind says what a request is for. Only [Handle] may have an effect.
type Kind string

// The kinds of request, with the fields of a [Response] that answer each.
const (
	Read     Kind = "read"     // run the call Name: Value
	Validate Kind = "validate" // check each of the order's values
	Lookup   Kind = "lookup"   // find an item: Row and Closest
	Decide   Kind = "decide"   // let a policy go on: Say, and Row if it offers one
	Handle   Kind = "handle"   // give the order to the handler Name: Text, Remember, Next and HandOff
)

// A Response answers a [Request].
type Response struct {
	// Failed says that there is no answer. After a [Handle] with an effect, the outcome is then unknown.
	Failed bool
	// Refused turns the task down, or only its value for Slot if that is named. Text is the reason.
	Refused bool
	Slot    string
	Text    string // said to the user as it is
	HandOff bool   // a person is to take over

	Value    ontology.Value
	Row      *ontology.Row
	Closest  bool // the row does not meet all constraints
	Say      dialog.Actions
	Remember map[string]ontology.Value // for later tasks
	Next     string                    // an intent to start
}
