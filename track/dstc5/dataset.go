package dstc5

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Dataset is the dialogs that some flists name, read for one task.
type Dataset struct {
	Names    []string // of the flists
	Task     Task
	Role     Role // empty for the main task
	Sessions []Session
}

// A Session is one dialog.
type Session struct {
	ID         int
	Lang       string // en or zh, if the files say
	Utterances []Utterance
}

// An Utterance has what its files give. A label that they lack is nil.
type Utterance struct {
	Index      int
	Speaker    Role
	Transcript string
	Topic      string
	// BIO is B where a segment opens, I within it, and O outside any.
	BIO          string
	Translations []dialog.Translation

	Frame    map[string][]string
	Acts     []SpeechAct
	Tagged   []string  // by sub-utterance
	Mentions []Mention // only for SAP, SLG and E2E

	untranscribed bool // the files of SLG lack its label
}

// A SpeechAct is a category, such as QST, with attributes, such as WHERE.
type SpeechAct struct {
	Act        string   `json:"act"`
	Attributes []string `json:"attributes"`
}

// A Mention is a tagged span.
type Mention struct {
	Tag        string            `json:"main"`
	Attributes map[string]string `json:"attributes"`
	Text       string            `json:"mention"`
}

// scored returns the utterances that the dataset's task is about.
func (d *Dataset) scored(s Session) []Utterance {
	if d.Task == Main {
		return s.Utterances
	}
	return slices.DeleteFunc(slices.Clone(s.Utterances), func(u Utterance) bool { return u.Speaker != d.Role })
}

// Dialog returns the session as the main task sees it, with a turn for each utterance.
//
// Both roles speak of the frame, so both are the user, and Name tells them apart. A turn's domain is
// its topic. One whose topic the ontology lacks, such as an opening, is the system's. Within a
// segment each turn is labelled with the frame of the whole segment.
func (s Session) Dialog(o *Ontology) dialog.Dialog {
	d := dialog.Dialog{ID: strconv.Itoa(s.ID), Turns: make([]dialog.LabelledTurn, len(s.Utterances))}
	for i, u := range s.Utterances {
		t := &d.Turns[i]
		t.Turn = dialog.Turn{Speaker: dialog.System, Name: string(u.Speaker), Text: u.Transcript, Lang: s.Lang, Translations: u.Translations, NewSegment: u.BIO == "B"}
		if _, tracked := o.topics[u.Topic]; tracked {
			t.Speaker, t.Domains = dialog.User, []string{u.Topic}
		}
		if u.BIO != "O" && u.Frame != nil {
			t.Labels.State = frameOf(u.Topic, u.Frame)
		}
	}
	return d
}

func frameOf(topic string, slots map[string][]string) *dialog.Frame {
	f := &dialog.Frame{}
	if len(slots) > 0 {
		f.Values = make(map[ontology.Key]ontology.Value, len(slots))
	}
	for slot, values := range slots {
		f.Values[ontology.Key{Domain: topic, Slot: slot}] = ontology.Of(values...)
	}
	return f
}

// SpeechActs returns the session for models of understanding: the given role is the user, and each
// turn is labelled with actions. A speech act has an argument for each attribute. A semantic tag is
// the act "tag" with a span, whose domain is the tag and whose slot its category. A turn's text is
// its tagged text without the markup, if it has any.
func (s Session) SpeechActs(user Role) (dialog.Dialog, error) {
	d := dialog.Dialog{ID: strconv.Itoa(s.ID), Turns: make([]dialog.LabelledTurn, len(s.Utterances))}
	for i, u := range s.Utterances {
		t := &d.Turns[i]
		t.Turn = dialog.Turn{Speaker: dialog.System, Name: string(u.Speaker), Text: u.Transcript, Lang: s.Lang, Translations: u.Translations}
		if u.Speaker == user {
			t.Speaker = dialog.User
		}
		for _, act := range u.Acts {
			var args []dialog.Arg
			for _, attribute := range act.Attributes {
				args = append(args, dialog.Arg{Key: ontology.Key{Slot: attribute}})
			}
			t.Labels.Actions = append(t.Labels.Actions, dialog.NewAction(dialog.Act(act.Act), args...))
		}
		if u.Tagged == nil {
			continue
		}
		runs, err := parseTagged(strings.Join(u.Tagged, " "))
		if err != nil {
			return d, inUtterance(s.ID, u.Index, err)
		}
		text, tags := spansOf(runs)
		t.Text, t.Labels.Actions = text, append(t.Labels.Actions, tags...)
	}
	return d, nil
}
