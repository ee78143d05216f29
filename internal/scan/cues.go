package scan

import (
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/lexicon"
)

// A Cue is what a common word or phrase signals. Cues combine with |.
type Cue uint16

// The cues.
const (
	Negation     Cue = 1 << iota // rejects a value that follows within a few words
	TightNo                      // rejects only a value that follows at once
	LateNegation                 // rejects the value before it
	Indifference                 // anything will do
	Any                          // indifference, if a slot is named at once or was asked for
	Yes
	No
	Question
	Break   // starts a new clause
	Link    // stands between a slot's name and its value
	LeadIn  // comes before a bare answer
	Polite  // carries no content
	Neutral // only keeps a shorter cue from matching
	Or
)

func newCues() *lexicon.Lexicon[Cue] {
	cues := lexicon.New[Cue](false)
	for _, group := range []struct {
		cue     Cue
		phrases string
	}{
		{Negation, "not|dont|doesnt|isnt|cant|cannot|wont|never|neither|without|except|instead of|rather than|other than|anything but|" +
			"no more|hate|dislike|avoid|remove|drop|skip|tired of|不|不要|不是|不想|不用|不需要|别|除了|去掉|没有"},
		{TightNo, "no|non|无"},
		{LateNegation, "doesnt work|does not work|wont work|will not work|is no good|is wrong|不行|就算了|不要了"},
		{Indifference, "dont care|do not care|dont really care|dont mind|do not mind|doesnt matter|does not matter|doesnt really matter|" +
			"no matter|no preference|dont have a preference|not important|isnt important|not picky|not fussy|whatever|whichever|wherever|" +
			"whenever|up to you|随便|随意|都行|都可以|都好|无所谓|不限|没要求|没有要求|不在乎|不重要"},
		{Any, "any|anything|anywhere|anytime|either|任何|任意"},
		{Yes, "yes|yeah|yep|yup|sure|correct|right|exactly|ok|okay|of course|please do|sounds good|是的|对|好|好的|没错|可以|嗯|行|是|要|需要|有"},
		{No, "no|nope|nah|wrong|incorrect|not really|not right|not correct|不|不是|不对|不要|不用|不需要|不行|没有|错了"},
		{Question, "?|what|which|where|when|how|tell me|give me|can i have|can i get|may i have|could i have|could i get|" +
			"什么|多少|哪|几|吗|怎么|告诉我"},
		{Break, ",|.|;|!|?|。|、|but|however|though|actually|sorry|i mean|how about|what about|then|但是|不过|还是|而是"},
		{Link, "is|s|was|are|will be|should be|would be|:|=|是|叫|为"},
		{LeadIn, "it is|it s|its|this is|that is|that s|i am|i m|call me|under|make it|um|uh|well|oh|我叫|我是|叫|是|就"},
		{Polite, "please|thanks|thank you|hello|hi|bye|goodbye|谢谢|你好|再见|吧|啊|呢"},
		{Neutral, "if not|why not|or not|not sure|dont know|do not know|no problem|no idea|no thanks|right now|不错|不知道|有没有|是不是|要不|特别|别的"},
		{Or, "or|nor|和|或|或者"},
		{No, "no thanks"},
		{Yes, "why not|no problem"},
	} {
		for phrase := range strings.SplitSeq(group.phrases, "|") {
			cues.Add(phrase, group.cue)
		}
	}
	return cues
}

// markCues gives each token the cues of the longest phrase over it, and its clause.
// A value's own words signal nothing: "No Doubt" is a band.
func (sp *Index) markCues(u *Utterance) {
	found := sp.cues.Find(make([]lexicon.Match[Cue], 0, 16), u.Tokens)
	u.Notes = make([]Note, len(u.Tokens))
	for i, m := range u.Mentions {
		for at := m.Start; at < m.End && m.IsFirm(); at++ {
			if u.Notes[at].Mention == nil || u.Notes[at].Mention.IsName() {
				u.Notes[at].Mention = &u.Mentions[i]
			}
		}
	}
	clause := 0
	for at := 0; at < len(u.Tokens); {
		end, cue := at+1, Cue(0)
		for ; len(found) > 0 && found[0].Start <= at; found = found[1:] {
			if m := found[0]; m.Start == at && m.End > end {
				end, cue = m.End, m.Entry
			} else if m.Start == at && m.End == end {
				cue |= m.Entry
			}
		}
		if m := u.Notes[at].Mention; m != nil && m.Quality == lexicon.Exact && m.Start <= at && m.End >= end && m.End-m.Start > end-at {
			cue = 0
		}
		for i := at; i < end; i++ {
			u.Notes[i].Cue, u.Notes[i].Clause = cue, clause
		}
		if at = end; cue&Break != 0 {
			clause++
		}
	}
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

// Has reports whether any token carries one of cues.
func (u *Utterance) Has(cues Cue) bool {
	for _, note := range u.Notes {
		if note.Cue&cues != 0 {
			return true
		}
	}
	return false
}
