// Package script plays written conversations with a bot, as tests.
//
// A conversation starts with its domain and a title. Each further line has the user's text, "=>", and what must then hold:
//
//	pizza: a second thought about the size
//	two large pepperoni => items=[pepperoni, large, 2]; asks:delivery
//	pickup => read_back; says:$26.00
//	@wait 20m
//	yes => expired; read_back
//	yes => did:order; with:delivery=pickup
//
// [Test] plays a file or a folder of them under go test, and [Play] returns a report, which also lists the steps that no
// conversation reaches. [Draft] writes a conversation from a stored dialog. docs/conversations.md has the whole form.
package script
