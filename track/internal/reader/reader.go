// Package reader says by rule what a user's message does. It is the one set of rules behind package
// parse, the matching trackers and the features of the learned one.
//
// It accounts for every word. Each pass marks the tokens that it explains, a value beside words that
// nothing explains is doubted, and a yes counts only if nothing is left over. [Reader.Read] lists the passes.
package reader

import (
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// Scores rank findings for a caller that asks about the doubtful ones. They are no probabilities.
const (
	certain  = 1.0
	likely   = 0.9
	unproven = 0.65 // good enough to search with, and otherwise doubtful
	doubtful = 0.5  // to be asked about
	hinted   = 0.25 // of an intent that the message may only talk about
)

// A Reader reads the users of some domains in one language. It is safe for concurrent use.
type Reader struct {
	*scan.Index
	tasks      map[taskName]*task
	onlyLine   []int // the line of the one task that has a list, if just one has
	vocabulary func() *vocabulary
}

type taskName struct{ domain, intent string }

// A task is an intent, with its slots by their places in the index.
type task struct {
	taskName
	transactional bool
	waiting       []int // the slots of the tasks that need this one done first
	slots, line   []int // line has those that each line of its list has, with the one that names it first
}

// New returns a reader in the language of index, which is that of domains.
func New(index *scan.Index, domains ontology.Domains, lessons Lessons) *Reader {
	r := &Reader{Index: index, tasks: map[taskName]*task{}}
	r.vocabulary = sync.OnceValue(func() *vocabulary { return newVocabulary(index, domains, lessons) })
	var lines [][]int
	for _, d := range domains {
		places := func(names []string) (slots []int) {
			for _, name := range names {
				place, _ := index.Place(ontology.Key{Domain: d.Name(), Slot: name}) // Check has found it
				slots = append(slots, place)
			}
			return slots
		}
		for _, intent := range d.Info().Intents {
			t := &task{taskName: taskName{d.Name(), intent.Name}, transactional: intent.Transactional}
			t.slots = places(slices.Concat(intent.Required, intent.Optional))
			for step := range intent.AllSteps() {
				if step.Kind == ontology.StepEach {
					t.line = places(step.Slots)
				}
			}
			r.tasks[t.taskName] = t
			if t.line != nil {
				lines = append(lines, t.line)
			}
		}
		r.linkNeeds(d)
	}
	if len(lines) == 1 {
		r.onlyLine = lines[0]
	}
	return r
}

// linkNeeds lets a user correct a task while they are signing in for it.
func (r *Reader) linkNeeds(d ontology.Domain) {
	for _, intent := range d.Info().Intents {
		for step := range intent.AllSteps() {
			if needed := r.tasks[taskName{d.Name(), step.Name}]; step.Kind == ontology.StepNeeds {
				needed.waiting = append(needed.waiting, r.tasks[taskName{d.Name(), intent.Name}].slots...)
			}
		}
	}
}

// Prepare does now what the first message would otherwise wait for.
func (r *Reader) Prepare() {
	r.vocabulary()
	r.Language().Values()
}

// A Finding is an action with at most one argument.
type Finding struct {
	Act   dialog.Act
	Key   ontology.Key // zero if it has no argument
	Slot  int          // the key's place in the index, or -1
	Value ontology.Value
	Role  dialog.Role
	Stretch
	Score float64

	worded bool // the stretch is the wording of the value
	joins  bool // it is a further argument of the action before it
}

// A Stretch is the tokens from Start up to End.
type Stretch struct{ Start, End int }

// A reading is one message being read.
type reading struct {
	*Reader
	Context
	message
	words    *vocabulary
	requests []request // the intents that the message names
	claims   []claim   // the values that it has, each with a slot
	found    []Finding
}

// Read says what the user does with an utterance of the reader's index. Words that it could not
// account for come last, as [dialog.ActUnread].
func (r *Reader) Read(u *scan.Utterance, c Context) []Finding {
	g := &reading{Reader: r, Context: c, words: r.vocabulary()}
	g.message = newMessage(u, g.words.known)

	g.readGreeting()
	g.claimMessages() // free text may hold any word, so it goes first
	g.matchRequests() // intents and questions, which decide whose slots the values go to
	if !g.isOutOfScope() {
		g.claimChoices()
		g.claimAddresses()
		g.claimNames()
		g.claimValues()
		g.claimRelatives()
		g.judgeClaims() // which are rejected or doubted
		g.reportLines()
		g.reportClaims()
		g.readIndifference()
		g.readSlotNames()
		g.readRefused()
	}
	g.reportRequests()
	g.readMoves()
	g.readAnswer()
	g.sortFindings()
	g.reportUnread()
	if c.Explanation != nil {
		*c.Explanation = g.explain()
	}
	return g.found
}

// Actions turns findings into actions, with their wording and span in u.
func Actions(u *scan.Utterance, found []Finding) dialog.Actions {
	actions := make(dialog.Actions, 0, len(found))
	for _, f := range found {
		var args []dialog.Arg
		if f.joins {
			last := actions[len(actions)-1]
			actions, args, f.Score = actions[:len(actions)-1], slices.Clip(last.Args()), min(f.Score, dialog.Score(last))
		}
		if f.Key.Slot != "" {
			arg := dialog.Arg{Key: f.Key, Value: f.Value, Role: f.Role}
			if f.worded {
				arg.Text, arg.Span = u.Wording(f.Start, f.End), u.Span(f.Start, f.End)
			}
			args = append(args, arg)
		}
		actions = append(actions, dialog.WithScore(dialog.NewAction(f.Act, args...), f.Score))
	}
	return actions
}

// add notes an act without an argument.
func (g *reading) add(act dialog.Act, at Stretch) {
	g.found = append(g.found, Finding{Act: act, Slot: -1, Stretch: at, Score: certain})
	g.use(at)
}

// addSlot notes an act about one of the domain's slots. The stretch is the wording of any value.
func (g *reading) addSlot(act dialog.Act, slot int, v ontology.Value, at Stretch, score float64) *Finding {
	g.found = append(g.found, Finding{
		Act: act, Key: g.Slots[slot].Key, Slot: slot, Value: v, Stretch: at, Score: score,
		worded: at.Start < at.End && !v.IsUnset(),
	})
	g.use(at)
	return &g.found[len(g.found)-1]
}

// addBuiltIn notes an act about a built-in slot.
func (g *reading) addBuiltIn(act dialog.Act, key ontology.Key, v ontology.Value, at Stretch, score float64) *Finding {
	slot, known := g.Place(key)
	if !known {
		slot = -1
	}
	g.found = append(g.found, Finding{Act: act, Key: key, Slot: slot, Value: v, Stretch: at, Score: score})
	return &g.found[len(g.found)-1]
}

// builtIn returns the key of a built-in slot in the first domain that is in play.
func (g *reading) builtIn(name string) ontology.Key {
	if len(g.Domains) > 0 {
		return ontology.Key{Domain: g.Domains[0], Slot: name}
	}
	return ontology.Key{Domain: g.Slots[0].Key.Domain, Slot: name}
}

func (g *reading) has(act dialog.Act, slot int) bool {
	return slices.ContainsFunc(g.found, func(f Finding) bool { return f.Act == act && f.Slot == slot })
}

// sortFindings puts them in the order of the words, and keeps the arguments of an action together.
func (g *reading) sortFindings() {
	var actions [][]Finding
	for i, f := range g.found {
		if f.joins {
			actions[len(actions)-1] = append(actions[len(actions)-1], f)
		} else {
			actions = append(actions, g.found[i:i+1:i+1])
		}
	}
	slices.SortStableFunc(actions, func(a, b []Finding) int { return a[0].Start - b[0].Start })
	g.found = slices.Concat(actions...)
}
