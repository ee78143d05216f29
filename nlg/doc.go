// Package nlg turns actions into text. The name is the field's: natural language generation. It has two
// implementations of [dialog.Generator], which both say where each value stands in the text.
//
// # Templates
//
// [Templates] speaks for the user and the system, in five languages, and needs only a domain:
//
//	templates, err := nlg.NewTemplates(ontology.Domains{domain}, nil)
//	turn, err := templates.Generate(ctx, dialog.SystemTurn("", dialog.Request(film)), seed)
//	fmt.Println(turn.Text) // such as "Which film would you like?"
//
// To make it sound right, give the domain sentences of its own:
//
//	b.AddSlotTemplates(film, "en", "system.explicit_confirm", "So you (fancy|want) a {value}[, then]?")
//
// A template is text with {placeholders}, (one|other) alternatives and [optional] parts. {value} is the
// value, {slot} the slot's name, and {description} its description. An alternative, or a whole template,
// may end in a weight such as *3, and a backslash escapes a character.
//
// A template's key is speaker.act, speaker.act.variant or speaker.act=value. For each action the most
// specific one wins: the slot's [ontology.Wording], then the domain's templates, then the [Phrases] of the
// language. [BuiltinPhrases] lists every key, and [Options] takes phrases that replace them.
//
// # The learned generator
//
// [Train] learns to write from dialogs whose turns have both actions and text:
//
//	learned, err := nlg.Train(ctx, corpus, &nlg.TrainOptions{Speaker: dialog.System})
//	turn, err := learned.Generate(ctx, dialog.SystemTurn("", dialog.Inform(film, "western")), 0)
//
// [Learned.Save] and [Load] keep it in a file. The manual's page is docs/generation.md.
package nlg
