package nlg

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// Learned is a [dialog.Generator] trained on pairs of actions and text. Get one from [Train] or
// [Load]. It is safe for concurrent use.
//
// It writes word by word, with a model that knows what is yet to be said, so it also words
// combinations that training lacked. Each value stands in the text exactly once, as the argument's
// Text or else as it is stored, and no other value of training and no other number does. For true,
// false, don't-care and a request, the sentence has a word that names the slot, and a classifier must
// read it back rightly. What it cannot word it states plainly, as in "colour: red."
type Learned struct {
	languageModel
	plain        []string       // by token
	slots        []ontology.Key // by token, for a placeholder
	placeholders map[ontology.Key][]int32
}

type languageModel struct {
	Acts      []dialog.Act   `json:"acts"`
	Tokens    []string       `json:"tokens"`
	Followers [][]int32      `json:"followers"` // by token
	Guard     *guard         `json:"guard"`
	Weights   *linear.Matrix `json:"weights"`
}

var _ dialog.Generator = (*Learned)(nil)

func (l *Learned) index() {
	l.plain, l.slots, l.placeholders = bareAll(l.Tokens), make([]ontology.Key, len(l.Tokens)), map[ontology.Key][]int32{}
	for token, word := range l.plain {
		if isPlaceholder(word) {
			l.slots[token] = ontology.ParseKey(word[1:])
			l.placeholders[l.slots[token]] = append(l.placeholders[l.slots[token]], int32(token))
		}
	}
}

// Generate implements [dialog.Generator]. It gives its best sentence, whatever the seed.
// An act that training lacked is an error.
func (l *Learned) Generate(ctx context.Context, turn dialog.Turn, _ uint64) (dialog.Turn, error) {
	if err := turn.Check(); err != nil {
		return turn, err
	}
	m := meaningOf(turn.Actions)
	for _, act := range m.acts {
		if !slices.Contains(l.Acts, act) {
			return turn, suggest.Unknown("act", string(act), l.Acts)
		}
	}
	p := page{composer: composer{Learned: l}, speaker: linear.Hash(string(turn.Speaker)), args: make([][]dialog.Arg, len(turn.Actions))}
	for i, a := range turn.Actions {
		p.args[i] = slices.Clone(a.Args())
		for k := range p.args[i] {
			p.args[i][k].Text, p.args[i][k].Span = "", dialog.Span{}
		}
	}
	if len(m.acts) > 0 {
		p.say(ctx, m)
	}
	if err := ctx.Err(); err != nil {
		return turn, err
	}
	turn.Text, turn.Actions = string(p.text), slices.Clone(turn.Actions)
	for i, a := range turn.Actions {
		turn.Actions[i] = dialog.WithScore(dialog.NewAction(a.Act(), p.args[i]...), dialog.Score(a))
	}
	return turn, nil
}

// A page is a turn being written.
type page struct {
	composer
	writer
	speaker linear.Feature
	args    [][]dialog.Arg // by action
}

func (p *page) canWord(it item) bool {
	if it.stance == verbatim {
		return p.placeholders[it.key] != nil
	}
	keywords, known := p.Guard.Keywords[it.key]
	return len(keywords) > 0 || known && it.stance == asked
}

// say words as much as it can in one go, and states the rest. Two sentences for one act could mean
// something else: "no cafe is cheap" and "no cafe is near" say more than "no cafe is both".
func (p *page) say(ctx context.Context, m meaning) {
	worded := slices.DeleteFunc(slices.Clone(m.items), func(it item) bool { return !p.canWord(it) })
	for worded = worded[:min(len(worded), maxItems)]; len(worded) > 0 || len(m.items) == 0; {
		if drafts := p.search(ctx, m.with(worded)); drafts != nil {
			p.spell(p.mostTypical(drafts))
			break
		}
		if len(worded) == 0 {
			p.write(words.Spaced(string(m.acts[0])) + ".")
			return
		}
		// A stance is harder to word than a value.
		hardest := len(worded) - 1
		for i, it := range worded {
			if it.stance != verbatim {
				hardest = i
			}
		}
		worded = slices.Delete(worded, hardest, hardest+1)
	}
	p.state(slices.DeleteFunc(slices.Clone(m.items), func(it item) bool { return slices.Contains(worded, it) }))
}

func (m meaning) with(items []item) meaning {
	m.items = slices.Clone(items)
	m.rankItems()
	return m
}

func (p *page) startSentence() {
	if last, _ := utf8.DecodeLastRune(p.text); p.length > 0 && !unicode.IsPunct(last) {
		p.write(". ")
	} else if p.length > 0 && last < utf8.RuneSelf {
		p.write(" ")
	}
}

func (p *page) writeValue(it item) {
	from, arg := p.mark(), &p.args[it.action][it.arg]
	p.write(it.text)
	arg.Text, arg.Span = p.since(from)
}

func (p *page) state(items []item) {
	for _, it := range items {
		p.startSentence()
		if p.write(words.Spaced(strings.TrimPrefix(it.key.Slot, "#"))); it.stance == verbatim {
			p.write(": ")
			p.writeValue(it)
		}
		p.write([stances]string{".", ": yes.", ": no.", ": any.", ": none.", "?"}[it.stance])
	}
}

func (p *page) spell(best draft) {
	d := p.begin(p.meaning, p.speaker)
	for _, token := range best.tokens[1:] {
		if d = p.extend(d, token); !isPlaceholder(p.plain[token]) {
			p.write(p.Tokens[token])
			continue
		}
		before, _ := utf8.DecodeLastRune(p.text)
		first, _ := utf8.DecodeRuneInString(p.items[d.last-1].text)
		if p.length > 0 && (p.Tokens[token][0] == ' ' || inWord(before) && inWord(first)) {
			p.write(" ")
		}
		p.writeValue(p.items[d.last-1])
	}
}
