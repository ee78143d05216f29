package nlg

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
)

// Saved weights belong to these very features. Changing one calls for a new model version.

// The token 0 starts and ends every sentence.
const edge = 0

// A sentence expresses at most this many items, which are bits of a draft.
const maxItems = 16

// A draft is the start of a sentence.
type draft struct {
	tokens   []int32
	pending  uint32 // the items yet to be said
	last     int    // the item said last, from 1
	since    int    // tokens since then
	sentence int    // full stops so far
	score    float64
}

// A composer has what the drafts of one meaning share.
type composer struct {
	*Learned
	meaning
	setting     linear.Feature
	ids, valued []linear.Feature // by item

	features []linear.Feature
	choices  []int32
	scores   []float32
	chances  []float64
}

func (c *composer) begin(m meaning, speaker linear.Feature) draft {
	c.meaning, c.setting, c.ids, c.valued = m, speaker, c.ids[:0], c.valued[:0]
	for _, act := range m.acts {
		c.setting += linear.Hash(string(act)).With(1)
	}
	d := draft{tokens: []int32{edge}}
	for i, it := range m.items {
		c.ids, c.valued = append(c.ids, it.id()), append(c.valued, it.id().With(linear.Hash(strings.ToLower(it.text))))
		if it.stance == verbatim || len(c.Guard.Keywords[it.key]) > 0 {
			d.pending |= 1 << i
		} else {
			c.setting += it.id().With(2)
		}
	}
	if c.scores == nil {
		c.scores = make([]float32, len(c.Tokens))
	}
	return d
}

// fulfils returns the pending item that a token says, or -1.
func (c *composer) fulfils(d draft, token int32) int {
	word, lowest := c.plain[token], maxItems
	for i, it := range c.items {
		if d.pending&(1<<i) != 0 && it.repeats {
			lowest = min(lowest, it.rank)
		}
	}
	for i, it := range c.items {
		switch {
		case d.pending&(1<<i) == 0, it.repeats && it.rank > lowest:
		case it.stance == verbatim && c.slots[token] == it.key && isPlaceholder(word):
			return i
		case it.stance != verbatim && slices.Contains(c.Guard.Keywords[it.key], word) && (d.last == 0 || c.items[d.last-1].key != it.key || d.since >= mentionReach):
			return i
		}
	}
	return -1
}

func (c *composer) extend(d draft, token int32) draft {
	if i := c.fulfils(d, token); i >= 0 {
		d.pending, d.last, d.since = d.pending&^(1<<i), i+1, 0
	} else {
		d.since++
	}
	if strings.ContainsAny(c.plain[token], ".?!。？！") && !isPlaceholder(c.plain[token]) {
		d.sentence++
	}
	d.tokens = append(slices.Clip(d.tokens), token)
	return d
}

// choose lists what may follow: a token that followed the last in training, or a pending value.
func (c *composer) choose(d draft) {
	c.choices = c.choices[:0]
	for _, token := range c.Followers[d.tokens[len(d.tokens)-1]] {
		if token == edge && d.pending == 0 || token != edge && !isPlaceholder(c.plain[token]) {
			c.choices = append(c.choices, token)
		}
	}
	for i, it := range c.items {
		for _, token := range c.placeholders[it.key] {
			if d.pending&(1<<i) != 0 && c.fulfils(d, token) == i {
				c.choices = append(c.choices, token)
			}
		}
	}
}

func (c *composer) describe(d draft) {
	type f = linear.Feature
	var history [4]f // the last token, the last two, and so on
	for back, joint := 0, f(0); back < len(history); back++ {
		joint = joint.With(f(d.tokens[max(len(d.tokens)-1-back, 0)]) + 1)
		history[back] = joint
	}
	one, two := history[0], history[1]
	var last, lastValue, rest f
	if d.last > 0 {
		last, lastValue = c.ids[d.last-1], c.valued[d.last-1]
	}
	c.features = append(c.features[:0], history[:]...)
	count := f(0)
	for i, id := range c.ids {
		if d.pending&(1<<i) == 0 {
			c.features = append(c.features, id.With(1), id.With(1).With(one))
			continue
		}
		count, rest = count+1, rest+id.With(3)
		c.features = append(c.features, id, id.With(one), id.With(two), c.valued[i].With(one))
	}
	count, stage := count.With(4), f(min(d.sentence, 3)).With(f(min(d.since, 8)))
	c.features = append(c.features, c.setting, c.setting.With(one), c.setting.With(two), c.setting.With(history[2]), c.setting.With(count).With(one),
		count.With(one), count.With(two), rest.With(one), rest.With(two), last.With(5).With(one), last.With(5).With(two), lastValue.With(6).With(one),
		last.With(rest).With(one), stage.With(one), stage.With(count).With(last), f(min(d.sentence, 3)).With(count).With(two))
}

// predict gives the chance of each choice.
func (c *composer) predict(weights linear.Scorer, features []linear.Feature) {
	for _, token := range c.choices {
		c.scores[token] = 0
	}
	weights.Add(c.scores, features, c.choices)
	c.chances = c.chances[:0]
	for _, token := range c.choices {
		c.chances = append(c.chances, float64(c.scores[token]))
	}
	if len(c.chances) > 0 {
		linear.Softmax(c.chances)
	}
}
