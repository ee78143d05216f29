// Package nlg turns actions into text, with the wording and the span of every value.
//
// A template is text with {placeholders}, (one|other) alternatives and [optional] parts. An
// alternative, or a whole template, may end in a weight such as *3. A backslash escapes a character.
//
// Templates are filed under keys of the form speaker.act, speaker.act.variant or
// speaker.act=value. For each action the most specific one wins: the slot's
// [ontology.Wording], then the domain's templates, then the [Phrases] of the language.
// [BuiltinPhrases] lists every key. {value} is the value, {slot} the slot's name, and
// {description} its description.
package nlg
