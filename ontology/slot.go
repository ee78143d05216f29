package ontology

// A Slot is one thing that a dialog can settle or ask about. Its methods may be called
// concurrently, and callers do not change what they return.
type Slot interface {
	Key() Key
	// Values lists the items of a closed slot. It is nil for an open one.
	Values() []string
	// Check says why the slot cannot hold v. Unset and don't-care always pass.
	Check(v Value) error
	Info() SlotInfo
}

// SlotInfo describes a slot. The zero SlotInfo is a single-valued constraint of a custom kind.
type SlotInfo struct {
	Kind        Kind
	Description string
	Role        Role
	Multi       bool               // it may hold several items at once
	Min, Max    string             // inclusive bounds of an ordered slot; "" is none
	Pattern     string             // the regular expression that a whole item of KindPattern matches
	Examples    []string           // some items of an open slot
	Wording     map[string]Wording // by language, such as "en"
	// DiffersFrom names another slot that never has the same value, as a trip's origin and destination.
	DiffersFrom string
	// Sensitive has a bot mask the slot's values in traces, logs and exports.
	Sensitive bool
	// Secret has a bot give the value to the call that checks it, and never say, log or store it.
	Secret bool
	// Lasts has a bot keep the value for the user's later tasks. Any other belongs to its task.
	Lasts    bool
	Means    Meaning
	Tense    Tense
	After    string // names another slot whose value comes before this one's
	Currency string // of KindMoney, such as "USD"
}

// Wording is how one language speaks of a slot.
type Wording struct {
	Names     []string            // of the slot itself, best first
	Values    map[string][]string // each item's synonyms or translations, best first
	Templates Templates
}

// A Kind is the type of a slot's items.
type Kind string

// The kinds, with the form in which their items are stored.
const (
	KindCustom  Kind = ""        // whatever the slot's own Check accepts
	KindEnum    Kind = "enum"    // one of Values
	KindInteger Kind = "integer" // -12
	KindNumber  Kind = "number"  // 0.5
	KindBool    Kind = "bool"    // true or false
	KindText    Kind = "text"    // any text
	KindPattern Kind = "pattern" // text that matches Pattern
	KindDate    Kind = "date"    // 2026-03-14
	KindTime    Kind = "time"    // 15:30
	KindMoney   Kind = "money"   // 12.50 USD
	KindPeriod  Kind = "period"  // 2027-02-01/2027-02-28
)

// Ordered reports whether items of the kind have an order, so that a slot can hold a [Range].
func (k Kind) Ordered() bool {
	return k == KindInteger || k == KindNumber || k == KindDate || k == KindTime || k == KindMoney
}

// A Role says what the user can do with a slot. Roles combine with |. Zero means Constraint.
type Role uint8

// The roles.
const (
	Constraint  Role = 1 << iota // the user narrows the search with it: a cuisine
	Supplied                     // the user gives it, and it narrows nothing: their name
	Requestable                  // the user can ask for it: an address
)

// Has reports whether r includes any of roles.
func (r Role) Has(roles Role) bool {
	if r == 0 {
		r = Constraint
	}
	return r&roles != 0
}

// Informable reports whether the user can give the slot a value, so that it is part of the state.
func (r Role) Informable() bool { return r.Has(Constraint | Supplied) }

// Templates are sentences by what they do, such as "user.inform". Package nlg has the keys and the syntax.
type Templates map[string][]string
