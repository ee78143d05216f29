// Package ontology declares what a dialog is about: domains, their slots and intents, and
// the values that a slot can take.
//
// There is one untyped representation, [Value], which is stored and sent, and a thin generic
// layer over it, [Typed], which converts at the edge. A domain declared in Go with a [Builder]
// and a domain loaded with [Read] therefore share every tracker and metric; [Bind] gives a
// typed handle on a loaded slot.
//
// Domains and slots are immutable and safe for concurrent use. Do not change the slices
// and maps that their methods return.
package ontology
