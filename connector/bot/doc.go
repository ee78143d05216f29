// Package bot makes a working bot from a domain and its inventory, with no training data.
//
// A [Bot] holds no conversation: each [Request] brings the session that the last [Reply] returned.
// [Bot.Respond] has no side effects. When the user has agreed to a task, [Bot.Fulfil] gives it to
// the intent's [Handler], with a key that stays the same however often that turn is retried.
// [Bot.Call] does both, and [Bot.Services] puts them in a pipeline, which stores the sessions.
package bot
