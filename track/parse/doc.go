// Package parse reads a user's words by rule. Its [Reader] is the [dialog.Understander] behind the bot and
// the matching trackers, and works alone:
//
//	reader, err := parse.New(domains, nil)
//	reading, err := reader.Read(ctx, dialog.UserTurn("a table for four, not on Friday"))
//
// It finds the domain's values and synonyms, numbers, amounts, dates and times, gives each to a slot, and reads
// yes, no and corrections against the turn before. It accounts for every word: [Reading.Unread] has those that
// it could not use, a value beside them gets a low score, and a yes beside them is only a [dialog.ActHedge].
//
// English, Chinese, Spanish, German and French are built in. A [Language] extends one or adds another,
// a [Recogniser] finds a slot's values in a way of your own, and [Learn] takes in labelled examples.
package parse
