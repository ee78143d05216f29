package scan

// A Cue is what a stock phrase signals, in any domain. Cues combine with |. Stored models have
// the numbers of the first fourteen, so a new cue goes at the end.
type Cue uint64

// The cues. The English pack shows the phrases of each.
const (
	Negation Cue = 1 << iota
	TightNo
	LateNegation
	Indifference
	Any
	Yes
	No
	Question
	Break
	Link
	LeadIn
	Polite
	Neutral
	Or

	And
	But
	Condition
	Delay
	Unable
	AnyTime
	QuestionOpening
	ItemQuestion
	Allowed
	Route
	Filler
	Naming
	Introduction
	Restart
	Person
	Drop
	Other
	Later
	Earlier
	Soonest
	JustMe
	Repeat
	Help
	Resume
	Thanks
	Hello
	Bye
	Enough
	Chat
	Correction
	Change
	Swap
	Add
	Remove
	More
	Fewer
	Undo
	Past
	Since
)

// cueKeys are the keys of a pack that list cues. Each may also end in .alone.
func cueKeys() map[string]Cue {
	return map[string]Cue{
		"negation": Negation, "negation.tight": TightNo, "negation.after": LateNegation, "unable": Unable,
		"indifference": Indifference, "any": Any, "any.time": AnyTime, "yes": Yes, "no": No, "neutral": Neutral,
		"question": Question, "question.opening": QuestionOpening, "question.item": ItemQuestion, "question.allowed": Allowed,
		"break": Break, "link": Link, "lead_in": LeadIn, "polite": Polite, "or": Or, "and": And, "but": But,
		"condition": Condition, "delay": Delay, "route": Route, "filler": Filler, "naming": Naming, "introduction": Introduction,
		"restart": Restart, "person": Person, "drop": Drop, "other": Other, "later": Later, "earlier": Earlier,
		"soonest": Soonest, "just_me": JustMe, "repeat": Repeat, "help": Help, "resume": Resume, "thanks": Thanks,
		"hello": Hello, "bye": Bye, "enough": Enough, "chat": Chat, "correction": Correction, "change": Change,
		"swap": Swap, "add": Add, "remove": Remove, "more": More, "fewer": Fewer, "undo": Undo, "past": Past, "since": Since,
	}
}

// A Class is a kind of single word. Classes combine with |.
type Class uint16

// The classes. The English and Chinese packs show the words of each.
const (
	Idle Class = 1 << iota
	Assent
	Harmless
	Common
	Asking
	Article
	Possessive
	Preposition
	Particle
	Title
	Street
	Dwelling
	Surname
	NotInName
	AlsoName
	Measure
)

func classKeys() map[string]Class {
	return map[string]Class{
		"word.idle": Idle, "word.assent": Assent, "word.harmless": Harmless, "word.common": Common, "word.asking": Asking,
		"word.article": Article, "word.possessive": Possessive, "word.preposition": Preposition, "word.particle": Particle,
		"word.title": Title, "word.street": Street, "word.dwelling": Dwelling, "word.surname": Surname, "word.not_in_name": NotInName,
		"word.also_name": AlsoName, "word.measure": Measure,
	}
}

// Has reports whether any token carries one of cues.
func (u *Utterance) Has(cues Cue) bool {
	for _, note := range u.Notes {
		if note.Cue&cues != 0 {
			return true
		}
	}
	return false
}

// negation looks back from a mention to the start of its clause, or to another value.
func (u *Utterance) negation(m *Mention) Cue {
	if m.End < len(u.Notes) && u.Notes[m.End].Cue&LateNegation != 0 {
		return Negation
	}
	for at := m.Start - 1; at >= max(m.Start-4, 0) && u.Notes[at].Clause == u.Notes[m.Start].Clause; at-- {
		note := u.Notes[at]
		switch {
		case note.Cue&Negation != 0:
			return Negation
		case note.Cue&TightNo != 0 && at == m.Start-1:
			return TightNo
		case note.Mention != nil && !note.Mention.IsName() && u.Notes[at+1].Cue&Or != 0:
			return note.Mention.Negated
		case note.Mention != nil:
			return 0
		}
	}
	return 0
}
