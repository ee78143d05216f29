package track

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// Where turns do not name their domains, a classifier says which of them a turn is about. "For three on
// Friday" then goes to the hotel or to the train, and the other domains' slots need not be weighed.

// A topic is a domain with the probability that a turn is about it.
type topic struct {
	domain      string
	probability float64
}

const (
	leastTopic = 0.01 // a less likely domain is passed over, unless it was the last turn's
	firmTopic  = 0.4  // a likelier one has been talked about
)

// layTopics lays a yes-or-no choice for each domain.
func (b *board) layTopics(l *Learned, sc *scene, user *scan.Utterance) {
	b.sheet.Reset()
	b.Learned, b.scene, b.hearing = l, sc, &hearing{user: user}
	b.takeWords()
	for _, token := range sc.system.Tokens[:min(len(sc.system.Tokens), maxBagTokens)] {
		b.sheet.Put(stem(token.Text, 6))
	}
	system := b.sheet.Bag()
	for _, d := range l.rules.domains {
		name, shared := d.Name(), linear.Hash("topic")
		age := linear.Hash("age").With(linear.Feature(min(slices.Index(sc.state.Topics, name), 2) + 1))
		naming := linear.Hash("naming").If(nameIn(user, name) >= 0).If(nameIn(sc.system, name) >= 0)
		for _, m := range user.Mentions {
			if m.IsFirm() && l.spotter.Slots[m.Slot].Key.Domain == name {
				b.sheet.Put(linear.Hash("mention").If(m.IsName()), slotID(&l.spotter.Slots[m.Slot]).If(m.IsName()))
			}
		}
		b.sheet.Choice()
		b.sheet.Option(0)
		b.sheet.Option(0)
		b.sheet.Use(b.sheet.Bag(age, naming, age.With(naming), age.If(sc.state.Topics == nil)), shared, shared.With(linear.Hash(name)))
		b.sheet.Use(b.grams, shared.With(linear.Hash(name)), shared.With(age))
		b.sheet.Use(system, linear.Hash("system").With(linear.Hash(name)), linear.Hash("system").With(age))
	}
}

// nameIn returns the last token that starts with a domain's name, or -1.
func nameIn(u *scan.Utterance, domain string) int {
	for at, token := range slices.Backward(u.Tokens) {
		if len(token.Text) >= len(domain) && strings.EqualFold(token.Text[:len(domain)], domain) {
			return at
		}
	}
	return -1
}

// narrow leaves in a scene the domains that its turn may be about.
func (l *Learned) narrow(b *board, sc *scene, user *scan.Utterance) {
	if l.topics == nil || len(sc.turn.Domains) > 0 {
		return
	}
	b.layTopics(l, sc, user)
	b.probabilities = l.topics.Probabilities(b.probabilities[:0], &b.sheet, 1)
	for i, d := range l.rules.domains {
		sc.topics = append(sc.topics, topic{d.Name(), b.probabilities[2*i+1]})
	}
	slices.SortStableFunc(sc.topics, func(a, b topic) int { return cmp.Compare(b.probability, a.probability) })
	for rank, t := range sc.topics {
		if rank == 0 || t.probability >= leastTopic || slices.Index(sc.state.Topics, t.domain) == 0 {
			sc.turn.Domains = append(sc.turn.Domains, t.domain)
		}
	}
}

// topicsAfter returns [State].Topics as the scene's turn leaves them.
func (sc *scene) topicsAfter() []string {
	recent := sc.state.Topics
	for _, t := range slices.Backward(sc.topics) {
		if t.probability >= firmTopic {
			recent = toFront(recent, t.domain)
		}
	}
	return recent
}

func toFront(domains []string, domain string) []string {
	if slices.Index(domains, domain) == 0 {
		return domains
	}
	return append([]string{domain}, slices.DeleteFunc(slices.Clone(domains), func(d string) bool { return d == domain })...)
}

// topicOf describes how likely the scene's turn is about a domain. It is 0 if the turn came with its domains.
func (sc *scene) topicOf(domain string) linear.Feature {
	for rank, t := range sc.topics {
		if t.domain == domain {
			return linear.Hash("topic").With(level(t.probability, 0.03, 0.15, 0.5, 0.9)).If(rank == 0)
		}
	}
	return 0
}

// level counts the steps that x has reached.
func level(x float64, steps ...float64) (count linear.Feature) {
	for _, step := range steps {
		if x >= step {
			count++
		}
	}
	return count
}

// labelledTopics returns the domains in which the labels say that a turn did something.
func (ex *example) labelledTopics(sp *scan.Index, domains ontology.Domains) (topics []string) {
	for _, a := range ex.meant {
		for _, arg := range a.Args() {
			if slices.ContainsFunc(domains, func(d ontology.Domain) bool { return d.Name() == arg.Key.Domain }) {
				topics = toFront(topics, arg.Key.Domain)
			}
		}
	}
	for _, given := range newsOf(sp, ex.before, ex.after) {
		if domain := sp.Slots[given.slot].Key.Domain; !slices.Contains(topics, domain) {
			topics = append(topics, domain)
		}
	}
	return topics
}

// trainTopics returns nil if there is one domain, or if all turns name theirs.
func (l *Learned) trainTopics(ctx context.Context, examples []*example, seed uint64) (*linear.Model, error) {
	var sheets []*linear.Sheet
	var b board
	for _, ex := range examples {
		if !l.several || len(ex.turn.Domains) > 0 || ex.about == nil {
			continue
		}
		b.layTopics(l, &scene{state: State{Topics: ex.lastAbout}, system: ex.system.said}, ex.user.said)
		for i, d := range l.rules.domains {
			if slices.Contains(ex.about, d.Name()) {
				b.sheet.MarkRight(2*i + 1)
			} else {
				b.sheet.MarkRight(2 * i)
			}
		}
		sheets = append(sheets, b.sheet.Clone())
	}
	const least = 200 // fewer turns would pass over domains that they should not
	if len(sheets) < least {
		return nil, nil
	}
	return linear.Train(ctx, sheets, linear.Settings{Epochs: 5, Rate: 0.1, Damping: 0.5, Decay: 0.001, Prune: 0.01, Seed: seed})
}
