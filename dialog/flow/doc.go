// Package flow leads tasks. It is a pure step function: from a [Stack] of tasks, the tracked state and a turn's
// actions it gives the next stack, the things to say, and at most one [Request] to the application.
// It reads no text, does no I/O, and knows the time only from its input.
//
// A task's steps are declared in a domain file, or with this package's functions, which the compiler checks:
//
//	b.AddIntent(flow.New("order",
//		flow.Each("items", flow.Collect(product, size, quantity)),
//		flow.Collect(delivery),
//		flow.If(flow.Is(delivery, Courier), flow.Collect(address)),
//		flow.Call("price", total),
//		flow.Confirm(),
//		flow.Do("order"),
//	))
//
// Package bot runs an [Engine] for you. To run one yourself, answer its requests until it has none:
//
//	out := engine.Step(stack, input)
//	for out.Request != nil {
//		out = engine.Resume(out, answer(out.Request))
//	}
//
// Each turn first passes the repairs, such as correcting, cancelling and asking for a person, which apply to every
// task. Then the steps of the task in hand are walked from the top, so the order of the answers cannot matter.
package flow
