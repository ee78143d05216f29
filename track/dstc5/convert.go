package dstc5

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/python/pytext"
)

type convertedUtterance struct {
	indexed
	Speaker    string      `json:"speaker,omitempty"`
	Transcript *string     `json:"transcript,omitempty"`
	Acts       []SpeechAct `json:"speech_act,omitzero"`
	Mentions   []Mention   `json:"semantic_tags,omitzero"`
}

func convertedName(task Task, role Role, part string) string {
	return strings.ToLower(fmt.Sprintf("%s.%s.%s.json", task.filedAs(), role, part))
}

func (l loader) converted() (Session, error) {
	name := convertedName(l.Task, l.Role, "in")
	file, err := readFile[convertedUtterance](l, name)
	if err != nil {
		return Session{}, err
	}
	s := Session{ID: *file.ID, Utterances: make([]Utterance, len(file.Utterances))}
	for i, u := range file.Utterances {
		speaker, err := ParseRole(u.Speaker)
		if err != nil {
			return s, fmt.Errorf("%s/%s: %w", l.folder, name, inUtterance(s.ID, *u.Index, err))
		}
		s.Utterances[i] = Utterance{Index: *u.Index, Speaker: speaker, Transcript: *cmp.Or(u.Transcript, new("")), Acts: u.Acts, Mentions: u.Mentions, untranscribed: u.Transcript == nil}
	}
	if l.SkipLabels {
		return s, nil
	}
	return s, join(l, s, convertedName(l.Task, l.Role, "label"), func(u *Utterance, label convertedUtterance, _ sessionFile[convertedUtterance]) {
		if label.Transcript != nil {
			u.Transcript, u.untranscribed = *label.Transcript, false
		}
		if label.Acts != nil {
			u.Acts = label.Acts
		}
	})
}

func (s Session) findMentions(corrected bool) error {
	for i, u := range s.Utterances {
		if u.Tagged == nil || u.Acts == nil {
			return inUtterance(s.ID, u.Index, errors.New("it has no speech_act and semantic_tagged labels to convert"))
		}
		mentions := []Mention{}
		for k, piece := range u.Tagged {
			runs, err := parseTagged(piece)
			if err != nil {
				return inUtterance(s.ID, u.Index, err)
			}
			runs = slices.DeleteFunc(runs, func(r run) bool { return len(pytext.Fields(r.text())) == 0 })
			for at, r := range runs {
				if r.tag == "" {
					continue
				}
				m := Mention{r.tag, r.attributes, strings.Join(pytext.Fields(strings.Join(r.parts, " ")), " ")}
				if mentions = append(mentions, m); !corrected && at == len(runs)-1 && k < len(u.Tagged)-1 {
					mentions = append(mentions, m)
				}
			}
		}
		s.Utterances[i].Mentions = mentions
	}
	return nil
}

// ConvertOptions are the settings of [Convert]. Nil or zero means the default.
type ConvertOptions struct {
	// Corrected lists a span once. The official converters repeat one that ends a sub-utterance.
	Corrected bool
}

// Convert returns the input and label files of SAP or SLG for both roles, by their paths under the
// data's root. The dataset must have been loaded for SLU, with its labels.
func Convert(d *Dataset, task Task, opts *ConvertOptions) (map[string][]byte, error) {
	if task != SAP && task.filedAs() != SLG {
		return nil, fmt.Errorf("only SAP and SLG have files of their own, and not %s", task)
	}
	files := map[string][]byte{}
	for _, s := range d.Sessions {
		s.Utterances = slices.Clone(s.Utterances)
		if err := s.findMentions(cmp.Or(opts, &ConvertOptions{}).Corrected); err != nil {
			return nil, err
		}
		for _, role := range []Role{Guide, Tourist} {
			for part, utterances := range s.convert(task, role) {
				data, err := textio.Marshal(sessionFile[convertedUtterance]{ID: &s.ID, Role: role.title(), Utterances: utterances})
				if err != nil {
					return nil, err
				}
				files[fmt.Sprintf("%03d/%s", s.ID, convertedName(task, role, part))] = append(data, '\n')
			}
		}
	}
	return files, nil
}

func (s Session) convert(task Task, role Role) map[string][]convertedUtterance {
	inputs, labels := []convertedUtterance{}, []convertedUtterance{}
	for _, u := range s.Utterances {
		in := convertedUtterance{indexed{&u.Index}, u.Speaker.title(), &u.Transcript, u.Acts, u.Mentions}
		switch {
		case u.Speaker != role:
		case task == SAP:
			in.Transcript, in.Acts, labels = nil, nil, append(labels, convertedUtterance{indexed: in.indexed, Acts: u.Acts})
		default:
			in.Transcript, labels = nil, append(labels, convertedUtterance{indexed: in.indexed, Transcript: &u.Transcript})
		}
		inputs = append(inputs, in)
	}
	return map[string][]convertedUtterance{"in": inputs, "label": labels}
}
