// Package bottest sends simulated users to any bot, in text, and says why those that failed did.
//
// A user has a goal drawn from the domain and its database, reads each reply, and corrects the wrong
// values that they see. Goals follow a task's steps: lines, branches, sub-tasks and a sign-in.
//
// A task succeeds if the ledger of what the bot's handlers were given has it once, and as the user wanted it.
// An effect that is wrong, repeated or unasked for is counted apart, as a wrong act. A search has no handler,
// and is judged by the row that the bot last named, as is any task if there is no ledger.
//
// [Require] does it all in a test. [Tester.Run] gives the [Report], and [Tester.Talk] one conversation.
package bottest
