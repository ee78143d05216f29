// Package bot makes a working bot from a domain and its inventory, with no training data.
//
// It only joins other packages. Every turn takes the one road that turn.go shows, and each stage can be your own:
//
//	understand (track/parse, track/slu) -> track (track) -> flow (dialog/flow) -> word (nlg)
//
// A [Bot] holds no conversation: each [Request] brings the session that the last [Reply] returned.
// [Bot.Respond] has no side effects. When the user has agreed to a task, [Bot.Fulfil] gives it to
// its [Handler], with a key that stays the same however often those values are tried.
// [Bot.Call] does both, and [Bot.Services] puts them in a pipeline, which stores the sessions.
package bot
