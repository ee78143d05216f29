package parse

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/reader"
)

// Lessons are what labelled turns have taught beyond the domains' own wording: sentences, the words around
// a slot's values, and synonyms. They survive JSON, and changes to the domains. The zero Lessons are none.
type Lessons struct{ taught reader.Lessons }

const lessonsVersion = 1

type savedLessons struct {
	Version int `json:"version"`
	reader.Lessons
}

// MarshalJSON implements [json.Marshaler].
func (l Lessons) MarshalJSON() ([]byte, error) {
	return textio.Marshal(savedLessons{lessonsVersion, l.taught})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (l *Lessons) UnmarshalJSON(data []byte) error {
	saved := savedLessons{Version: lessonsVersion}
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	if err := textio.CheckVersion("file of lessons", saved.Version, lessonsVersion); err != nil {
		return err
	}
	l.taught = saved.Lessons
	return nil
}

// Learn takes in users' turns, each with the actions that its text expresses.
func Learn(domains ontology.Domains, turns []dialog.Turn) (Lessons, error) {
	if err := domains.Check(); err != nil || len(turns) == 0 {
		return Lessons{}, err
	}
	l := learner{index: scan.New(domains, scan.Options{Tolerant: true}), seen: map[reader.Saying]bool{}}
	l.Surroundings, l.Synonyms = map[string][]ontology.Key{}, map[ontology.Key]map[string][]string{}
	for _, t := range turns {
		if err := t.Check(); err != nil {
			return Lessons{}, err
		}
		l.learn(t)
	}
	return Lessons{l.Lessons}, nil
}

type learner struct {
	reader.Lessons
	index *scan.Index
	seen  map[reader.Saying]bool
}

func (l *learner) learn(t dialog.Turn) {
	index := l.index.In(scan.Builtin(t.Lang))
	u := index.Scan(t.Text, t.Time, nil)
	rest := []rune(t.Text)
	for arg := range t.Actions.Args(dialog.ActInform, dialog.ActYesNoQuestion) {
		start, end, found := locate(u, index, arg)
		if arg.IsBuiltIn() || !found {
			continue
		}
		for _, run := range reader.Surroundings(index.Language(), u.Tokens[:start], u.Tokens[end:]) {
			if !slices.Contains(l.Surroundings[run], arg.Key) {
				l.Surroundings[run] = append(l.Surroundings[run], arg.Key)
			}
		}
		l.learnSynonym(u, arg, start, end)
		for at := u.Tokens[start].Start; at < u.Tokens[end-1].End; at++ {
			rest[at] = ' '
		}
	}
	s := sayingOf(t.Actions)
	s.Text = strings.Join(strings.Fields(string(rest)), " ")
	if s.Act != "" && s.Text != "" && !l.seen[s] {
		l.seen[s], l.Sayings = true, append(l.Sayings, s)
	}
}

func locate(u *scan.Utterance, index *scan.Index, arg dialog.Arg) (start, end int, ok bool) {
	if start, end, ok = u.Covering(arg.Span); ok || len(arg.Value.Items()) == 0 {
		return start, end, ok
	}
	for _, m := range u.Mentions {
		if m.Value == arg.Value && index.Slots[m.Slot].Key == arg.Key && m.IsFirm() {
			return m.Start, m.End, true
		}
	}
	return u.Find(arg.Value.Items()[0])
}

// learnSynonym keeps the wording of a listed value, unless the domain has it already.
func (l *learner) learnSynonym(u *scan.Utterance, arg dialog.Arg, start, end int) {
	slot, known := l.index.Place(arg.Key)
	item, single := arg.Value.One()
	isFound := func(m scan.Mention) bool {
		return m.Slot == slot && m.Value == arg.Value && m.Start < end && m.End > start && m.Quality <= lexicon.Near
	}
	if !known || !single || l.index.Slots[slot].Values == nil || l.index.Slots[slot].Parses() || slices.ContainsFunc(u.Mentions, isFound) {
		return
	}
	if l.Synonyms[arg.Key] == nil {
		l.Synonyms[arg.Key] = map[string][]string{}
	}
	if wording := u.Wording(start, end); !slices.Contains(l.Synonyms[arg.Key][item], wording) {
		l.Synonyms[arg.Key][item] = append(l.Synonyms[arg.Key][item], wording)
	}
}

// sayingOf labels a sentence by the first action that does more than give a value.
func sayingOf(actions dialog.Actions) reader.Saying {
	for _, a := range actions {
		var arg dialog.Arg
		if args := a.Args(); len(args) > 0 {
			arg = args[0]
		}
		item, _ := arg.Value.One()
		switch act := a.Act(); {
		case arg.Key.Slot == dialog.SlotPurpose && act == dialog.ActInform, arg.Key.Slot == dialog.SlotAnswer:
			return reader.Saying{Act: act, Key: arg.Key, Value: item}
		case act == dialog.ActRequest, act == dialog.ActYesNoQuestion && arg.Text == "":
			return reader.Saying{Act: dialog.ActRequest, Key: arg.Key}
		case len(a.Args()) == 0 && packKeys()[act] != "":
			return reader.Saying{Act: act}
		}
	}
	return reader.Saying{}
}

// packKeys says under which key of a pack a taught sentence stands, if it has an act alone.
func packKeys() map[dialog.Act]string {
	return map[dialog.Act]string{
		dialog.ActConfirm: "yes", dialog.ActDisconfirm: "no", dialog.ActGreet: "hello", dialog.ActGoodbye: "bye",
		dialog.ActThank: "thanks", dialog.ActDrop: "drop", dialog.ActAskPerson: "person", dialog.ActAskHelp: "help",
		dialog.ActChat: "chat", dialog.ActMoreRequest: "filler", dialog.ActSatisfy: "enough", dialog.ActNewSearch: "other",
	}
}

// stockPhrases returns those sentences as a pack lists them. They count word for word, as a clause of their own.
func (l Lessons) stockPhrases() map[string][]string {
	phrases := map[string][]string{}
	for _, s := range l.taught.Sayings {
		if key := packKeys()[s.Act]; key != "" && s.Key.Slot == "" {
			phrases[key+".alone"] = append(phrases[key+".alone"], template.Escape(strings.Trim(s.Text, sentenceMarks)))
		}
	}
	return phrases
}
