// Package dialog has the types that every other package speaks: actions, turns, states and
// labelled dialogs, and the contracts for understanding, tracking, deciding and generating.
//
// Nothing that implements a contract holds a conversation. State goes in and comes out, and
// survives a JSON round trip, so one instance serves every goroutine, and any replica of a
// service can take the next turn.
package dialog
