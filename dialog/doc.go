// Package dialog has the types that every other package speaks: actions, turns, states and labelled
// dialogs, and the interfaces of the parts that work on them.
//
// # Turns and actions
//
// A [Turn] is one message. What it does is a list of [Actions], each an [Act] with arguments, such as
// inform(cinema/seats=2). With a slot's handle from package ontology, the compiler checks the value:
//
//	turn := dialog.UserTurn("Two seats. When does it start?", dialog.Inform(seats, 2), dialog.Request(start))
//	n, status := dialog.GetArg(turn.Actions, dialog.ActInform, seats) // 2, dialog.Filled
//
// Most programs need only [ActInform], [ActRequest], [ActConfirm] and [ActDisconfirm]. The other acts
// are what the bot and the simulator say, for a program that words or tests their turns.
//
// # States
//
// A [State] is what is known so far. A [Frame] has one value for each slot, and a [Belief] several
// candidates with scores. [Get] reads either, and its [Status] tells a value from "nothing was said"
// and from "anything will do":
//
//	state := dialog.Set(dialog.Frame{}, seats, 2)
//	if n, status := dialog.Get(state, seats); status == dialog.Filled {
//		fmt.Println(n, "seats")
//	}
//
// # The parts of a dialog system
//
// Each part is a small interface, which you can implement or take from another package:
//
//	Understander  text to actions              track/parse, track/slu
//	Tracker       a turn to the next state     track
//	Policy        a state to the next actions  dialog/policy
//	Generator     actions to text              nlg
//
// No part holds a conversation. State goes in and comes out, so one instance serves every goroutine,
// and any replica of a service can take the next turn:
//
//	state, err := dialog.UnmarshalState(tracker, stored)
//	state, err = tracker.Update(ctx, state, turn)
//	stored, err = dialog.MarshalState(state)
//
// # Labelled dialogs
//
// A [Dialog] is a recorded conversation, whose turns may have [Labels]: the right actions and state.
// A corpus, which is a collection of dialogs, is passed as an iterator. Package dialog/corpus reads one
// from files, [Stream] makes one from a slice, and [Collect] reads one into memory.
package dialog
