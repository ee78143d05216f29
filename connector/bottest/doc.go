// Package bottest sends simulated users to any bot, in text, and says why those that failed did.
//
// A user has a goal drawn from the domain and its database, reads each reply, and corrects the wrong
// values that they see. A dialog succeeds if the row or task that the bot commits to meets that goal.
// [Require] does it all in a test. [Tester.Run] gives the [Report], and [Tester.Talk] one conversation.
package bottest
