// Package slu understands single turns of a dialog. The name is the field's: spoken language understanding.
// It learns its words from what it is given, in any language, and reads Chinese by its characters.
//
// # Intents
//
// An [IntentModel] says which of a domain's intents a text asks for. It learns from two phrases an intent
// or from thousands of examples:
//
//	model, err := slu.TrainIntents(ctx, domain, examples, nil)
//	...
//	result, err := model.Classify(ctx, "could you renew my loan?")
//
// The result has a probability for each intent and for none, and a [Verdict]: one intent, two that are
// close, or none of them. [ReviewIntents] tells a domain's author which intents are confused, and which
// need examples.
//
// # Actions
//
// A [Model] turns a text into actions, with confidences and spans. It has three parts, trained together
// from labelled dialogs. An intent model chooses the intent. A tagger, which is a conditional random
// field, finds the values that stand in the text. A multi-label classifier finds the acts, requests and
// values that have no span. All can use the turn before.
//
// # Meaning
//
// Both models match words and runs of letters. With a [dialog.Encoder] in their options they also match
// meanings, so that "I'm starving" can ask for a restaurant.
package slu
