package track

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A profile is what a slot's declaration says of it. Among several domains, that is how slots
// learn from each other, and all that there is to know of a new one.
type profile struct {
	words     []string         // of its name
	traits    []linear.Feature // their hashes; nil if the model knows one domain
	described []linear.Feature // the stems that set it apart from its domain's other slots
	intents   map[string]*profile
	// transactional is that of an intent.
	transactional bool
	// isChosen is true of a slot that a transactional intent requires and no search takes, such as an item's name.
	isChosen   bool
	isRequired bool         // by a transactional intent
	kin        ontology.Key // zero if no trained slot is like it
	isNew      bool         // no training turn had its domain in play
}

const stemLength = 4

func newProfile(name, description string) *profile {
	p := &profile{}
	for _, token := range words.Split(nil, words.Spaced(name)) {
		if token.Class == words.Character {
			p.words = []string{name}
			break
		} else if token.Class == words.Word && token.Text != "of" {
			p.words = append(p.words, strings.TrimSuffix(token.Text, "s"))
		}
	}
	p.traits = []linear.Feature{}
	for _, word := range p.words {
		p.traits = append(p.traits, linear.Hash("trait").With(linear.Hash(word)))
	}
	for _, token := range words.Split(nil, words.Spaced(name)+" "+description) {
		if f := stem(token.Text, stemLength); len(token.Text) >= stemLength && !slices.Contains(p.described, f) {
			p.described = append(p.described, f)
		}
	}
	return p
}

// setApart drops the stems that many of a domain's profiles have.
func setApart(profiles []*profile) {
	counts := map[linear.Feature]int{}
	for _, p := range profiles {
		for _, f := range p.described {
			counts[f]++
		}
	}
	for _, p := range profiles {
		p.described = slices.DeleteFunc(p.described, func(f linear.Feature) bool { return counts[f] > max(len(profiles)/4, 1) })
	}
}

func profilesOf(sp *scan.Index, domains ontology.Domains, several bool) []*profile {
	profiles, byDomain := make([]*profile, len(sp.Slots)), map[string][]*profile{}
	for i, s := range sp.Slots {
		profiles[i] = newProfile(s.Key.Slot, s.Description)
		if byDomain[s.Key.Domain] = append(byDomain[s.Key.Domain], profiles[i]); !several {
			profiles[i].traits = nil
		}
		if !s.IsIntent() {
			profiles[i].noteIntents(domains, s.Key)
			continue
		}
		var own []*profile
		profiles[i].intents = map[string]*profile{}
		for _, name := range s.Values {
			intent := sp.IntentOf(s.Key.Domain, name)
			p := newProfile(name, intent.Description)
			p.transactional, profiles[i].intents[name], own = intent.Transactional, p, append(own, p)
		}
		setApart(own)
	}
	for _, own := range byDomain {
		setApart(own)
	}
	return profiles
}

func (p *profile) noteIntents(domains ontology.Domains, key ontology.Key) {
	d, _ := domains.Domain(key.Domain) // the key is one of theirs
	searched := false
	for _, intent := range d.Info().Intents {
		required := slices.Contains(intent.Required, key.Slot)
		p.isRequired = p.isRequired || intent.Transactional && required
		searched = searched || !intent.Transactional && (required || slices.Contains(intent.Optional, key.Slot))
	}
	p.isChosen = p.isRequired && !searched
}

// putStanding describes the part of the slot in focus in its domain's active intent.
func (e *evidence) putStanding(sheet *linear.Sheet, s *scan.Slot) {
	intent := e.spotter.IntentOf(s.Key.Domain, e.state.Intents[s.Key.Domain])
	begun := false
	for key := range e.state.Candidates {
		begun = begun || key.Domain == s.Key.Domain && !e.state.Value(key).IsUnset()
	}
	e.part = linear.Hash("part").If(intent.Name == "").If(intent.Transactional).If(begun).
		If(slices.Contains(intent.Required, s.Key.Slot)).If(slices.Contains(intent.Optional, s.Key.Slot))
	sheet.Put(e.part.With(e.status), e.systemActs.With(e.status))
}

// putOverlap describes how many of a description's stems the user said, and where the first stands.
func (e *evidence) putOverlap(sheet *linear.Sheet, described []linear.Feature) {
	count, first := 0, -1
	for _, f := range described {
		if at := slices.Index(e.stems[:min(len(e.stems), maxBagTokens)], f); at >= 0 {
			if count++; first < 0 {
				first = at
			}
		}
	}
	overlap := linear.Hash("overlap")
	if sheet.Put(overlap.With(linear.Feature(min(count, 3))).If(e.asked)); first >= 0 {
		negated := slices.ContainsFunc(e.user.Notes[max(first-5, 0):first], func(n scan.Note) bool { return n.Cue&(scan.Negation|scan.TightNo) != 0 })
		sheet.Put(overlap.If(negated), overlap.With(4).With(e.word(first-1)), overlap.With(5).With(e.word(first-2)), overlap.With(6).If(e.user.Has(scan.Question)))
	}
}

// describeListed describes one of a slot's few values, which may be meant without being said.
func (e *evidence) describeListed(sheet *linear.Sheet, p proposal, identity linear.Feature) {
	if !e.isNew {
		sheet.Use(e.grams, identity)
	} else if e.kin != 0 {
		sheet.Use(e.grams, linear.Hash("value").With(e.kin).With(linear.Hash(p.value.String())))
	}
	if e.traits == nil {
		return
	}
	item, own := p.value.String(), e.profiles[e.slot]
	salt := linear.Hash("listed").With(linear.Hash(strings.ToLower(item)))
	if intent := own.intents[item]; intent != nil {
		own, salt = intent, linear.Hash("intent").If(intent.transactional)
		sheet.Use(e.grams, salt)
		sheet.Use(e.situation, salt)
	}
	if e.spotter.Slots[e.slot].Parses() && p.mention == nil && !e.asked {
		return
	}
	e.putOverlap(sheet, own.described)
	if isFlagValue(p.value) && e.isSpokenOf(own) {
		// The other words tell a wish from a question, whatever the slot.
		sheet.Use(e.grams, salt.With(linear.Hash("spoken of")))
		e.putNameContext(sheet)
	}
	sheet.Use(sheet.Bag(linear.Hash("said").If(p.mention != nil).If(e.asked)), salt)
	if e.asked {
		sheet.Use(e.opening, salt)
	}
	for _, trait := range own.traits {
		sheet.Use(e.grams, salt.With(trait))
	}
}

// isSpokenOf reports whether the user has a word that sets a description apart.
func (e *evidence) isSpokenOf(p *profile) bool {
	return slices.ContainsFunc(p.described, func(f linear.Feature) bool { return slices.Contains(e.stems, f) })
}

// flagNames returns what users call a yes-or-no slot such as has_seating_outdoors: its name without the
// idle words, in either order.
func flagNames(s ontology.Slot) []string {
	isFlag := func(item string) bool { return isFlagValue(ontology.Of(item)) }
	all := strings.Fields(plain(s.Key().Slot))
	kept := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return scan.Builtin("en").Class(word)&scan.Idle != 0 })
	if !slices.ContainsFunc(s.Values(), isFlag) || len(kept) == len(all) || len(kept) == 0 {
		return nil
	}
	name := strings.Join(kept, " ")
	slices.Reverse(kept)
	return []string{name, strings.Join(kept, " ")}
}

// sharedWords counts the words that two slots' names have in common.
func sharedWords(a, b *profile) (count int) {
	for _, word := range a.words {
		if slices.Contains(b.words, word) {
			count++
		}
	}
	return count
}

func (e *evidence) describeCarrying(sheet *linear.Sheet, p proposal) {
	from, _ := e.spotter.Place(p.carried.Key)
	source, target := e.profiles[from], e.profiles[e.slot]
	shared := linear.Hash("carry")
	for _, trait := range source.traits {
		sheet.Put(trait)
	}
	likeness := linear.Hash("likeness").With(linear.Feature(sharedWords(source, target))).If(p.carried.Key.Slot == e.spotter.Slots[e.slot].Key.Slot)
	e.putReference(sheet, p.carried.Key.Domain)
	e.use(sheet, sheet.Bag(slotID(p.carried), likeness, likeness.With(e.part), likeness.With(e.status), likeness.If(e.asked)), shared)
	sheet.Use(e.grams, shared, shared.With(e.id))
	if e.memory.slots[e.slot].hasSource(p.carried.Key) && !e.isNew {
		sheet.Use(e.grams, shared.With(slotID(p.carried)))
	}
}

// putReference describes how the user refers to another domain, as in "from the hotel", and how long ago it was the topic.
func (e *evidence) putReference(sheet *linear.Sheet, domain string) {
	if e.topic == 0 {
		return
	}
	own := e.spotter.Slots[e.slot].Key.Domain
	earlier := slices.DeleteFunc(slices.Clone(e.state.Topics), func(d string) bool { return d == own })
	at, reference := nameIn(e.user, domain), linear.Hash("reference")
	age := reference.With(linear.Feature(min(slices.Index(earlier, domain), 2) + 1))
	sheet.Put(age, age.With(e.status), reference.If(at >= 0).With(e.status))
	for back := 1; at >= 0 && back <= 4; back++ {
		sheet.Put(reference.With(e.word(at-back)), reference.With(linear.Feature(back)).With(e.word(at-back)))
	}
}

func (m slotMemory) hasSource(key ontology.Key) bool { return slices.Contains(m.Sources, key) }
