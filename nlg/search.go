package nlg

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
)

const (
	maxSentenceTokens = 120
	width             = 6   // of the beam, for each number of items said
	bonus             = 0.2 // for each token, against the model's taste for short sentences
	margin            = 5   // a whole draft this far below the best, in nats, is dropped
	writers           = 4
	draws             = 60
)

// search keeps the best drafts for each number of items said, since saying one costs probability.
func (p *page) search(ctx context.Context, m meaning) (whole []draft) {
	beam := []draft{p.begin(m, p.speaker)}
	type step struct {
		from  int
		token int32
		score float64
	}
	var steps []step
	best := math.Inf(-1)
	for len(beam) > 0 && len(beam[0].tokens) <= maxSentenceTokens && ctx.Err() == nil {
		steps = steps[:0]
		for from, d := range beam {
			p.choose(d)
			p.describe(d)
			p.predict(p.Weights, p.features)
			for k, token := range p.choices {
				score := d.score + math.Log(p.chances[k]) + bonus
				switch {
				case p.chances[k] < 0.002 && !isPlaceholder(p.plain[token]), score < best-margin:
				case token != edge:
					steps = append(steps, step{from, token, score})
				case p.Guard.passes(m, p.wordsOf(d)):
					d.score = score
					whole, best = append(whole, d), max(best, score)
				}
			}
		}
		slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.score, a.score) })
		var next []draft
		var kept [maxItems + 1]int
		for _, s := range steps {
			d := beam[s.from]
			left := bits.OnesCount32(d.pending)
			if kept[left] == width && (left == 0 || kept[left-1] == width) || !p.Guard.allows(m, p.plain[s.token]) || repeats(d.tokens, s.token) {
				continue
			}
			if p.fulfils(d, s.token) >= 0 {
				left--
			}
			if kept[left] < width {
				kept[left]++
				d.score = s.score
				next = append(next, p.extend(d, s.token))
			}
		}
		beam = next
	}
	return slices.DeleteFunc(whole, func(d draft) bool { return d.score < best-margin })
}

func (p *page) wordsOf(d draft) []string {
	plain := make([]string, len(d.tokens)-1)
	for i, token := range d.tokens[1:] {
		plain[i] = p.plain[token]
	}
	return plain
}

// repeats reports whether a token would end a run of six for the second time, as in a loop.
func repeats(tokens []int32, next int32) bool {
	const run = 5
	for at := run; at < len(tokens); at++ {
		if tokens[at] == next && slices.Equal(tokens[at-run:at], tokens[len(tokens)-run:]) {
			return true
		}
	}
	return false
}

// A gram is a run of up to four tokens.
type gram [4]int32

func gramsOf(tokens []int32) (grams []gram) {
	for end := 2; end <= len(tokens); end++ {
		var g gram
		for n := 0; n < len(g) && end-1-n > 0; n++ {
			g[n] = tokens[end-1-n]
			grams = append(grams, g)
		}
	}
	return grams
}

// mostTypical returns the draft whose runs of words are likeliest to be in what a few writers would
// say, going by sentences drawn from the model. The likeliest sentence is often a terse oddity.
func (p *page) mostTypical(drafts []draft) draft {
	if len(drafts) == 1 {
		return drafts[0]
	}
	counts := map[gram]float64{}
	for range draws {
		grams := gramsOf(p.draw().tokens)
		slices.SortFunc(grams, func(a, b gram) int { return slices.Compare(a[:], b[:]) })
		for _, g := range slices.Compact(grams) {
			counts[g]++
		}
	}
	for i, d := range drafts {
		grams, expected, seen := gramsOf(d.tokens), 0.0, map[gram]bool{}
		for _, g := range grams {
			if !seen[g] {
				expected += 1 - math.Pow(1-counts[g]/draws, writers)
			}
			seen[g] = true
		}
		drafts[i].score = expected/float64(len(grams)+10) + 0.002*d.score
	}
	return slices.MaxFunc(drafts, func(a, b draft) int { return cmp.Compare(a.score, b.score) })
}

func (p *page) draw() draft {
	d := p.begin(p.meaning, p.speaker)
	for len(d.tokens) < maxSentenceTokens {
		p.choose(d)
		p.describe(d)
		p.predict(p.Weights, p.features)
		left := p.uniform()
		k := slices.IndexFunc(p.chances, func(chance float64) bool {
			left -= chance
			return left < 0
		})
		if k < 0 || p.choices[k] == edge {
			break
		}
		d = p.extend(d, p.choices[k])
	}
	return d
}
