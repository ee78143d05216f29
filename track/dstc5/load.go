package dstc5

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// DatasetOptions are the settings of [ReadDataset]. Nil or zero means the default.
type DatasetOptions struct {
	Task Task // Main
	Role Role // needed for any other task
	// These spare the time of reading what is not needed.
	SkipLabels, SkipTranslations, SkipAlignments bool
}

// ReadDataset reads a dataset: the flist NAME.flist among lists, and the folders that it names under root.
// A JSON list of names joins several. Labels and translations may be absent. For SAP, SLG and E2E
// it reads the converters' files, or where those are absent converts the log and labels itself.
func ReadDataset(lists, root fs.FS, name string, opts *DatasetOptions) (*Dataset, error) {
	o := *cmp.Or(opts, &DatasetOptions{})
	d := &Dataset{Names: []string{name}}
	var err error
	if d.Task, err = ParseTask(string(cmp.Or(o.Task, Main))); err == nil && d.Task != Main {
		d.Role, err = ParseRole(string(o.Role))
	}
	if err != nil {
		return nil, err
	}
	if strings.Contains(name, "[") && (json.Unmarshal([]byte(name), &d.Names) != nil || len(d.Names) == 0) {
		return nil, fmt.Errorf(`expected a dataset's name or a list such as ["a","b"], found %q`, name)
	}
	folders, err := readLists(lists, d.Names)
	if err != nil {
		return nil, err
	}
	o.Task, o.Role = d.Task, d.Role
	for _, folder := range folders {
		s, err := loader{o, root, folder}.session()
		if err != nil {
			return nil, err
		}
		d.Sessions = append(d.Sessions, s)
	}
	return d, nil
}

func readLists(lists fs.FS, names []string) (folders []string, err error) {
	for _, name := range names {
		file, err := lists.Open(name + ".flist")
		if err != nil {
			return nil, fmt.Errorf("dataset %s: %w", name, err)
		}
		data, err := textio.ReadAll(file, textio.MaxDocumentBytes)
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, fmt.Errorf("%s.flist: %w", name, err)
		}
		for i, line := range strings.Split(string(data), "\n") {
			switch folder := path.Clean(strings.TrimSpace(line)); {
			case strings.TrimSpace(line) == "":
			case slices.Contains(folders, folder):
				return nil, fmt.Errorf("%s.flist: line %d: the dialog %s is listed twice", name, i+1, folder)
			default:
				folders = append(folders, folder)
			}
		}
	}
	if folders == nil {
		return nil, fmt.Errorf("%s.flist lists no dialog", names[0])
	}
	return folders, nil
}

type loader struct {
	DatasetOptions
	root   fs.FS
	folder string
}

// A sessionFile is what all of a dialog's files have in common.
type sessionFile[U any] struct {
	ID         *int   `json:"session_id"`
	Lang       string `json:"lang,omitempty"`
	Target     string `json:"lang_tgt,omitempty"`
	Role       string `json:"roletype,omitempty"`
	Utterances []U    `json:"utterances"`
}

type indexed struct {
	Index *int `json:"utter_index"`
}

func (i indexed) index() *int { return i.Index }

// readFile puts the utterances in order, and keeps the last of two with one index.
func readFile[U interface{ index() *int }](l loader, name string) (file sessionFile[U], err error) {
	name = path.Join(l.folder, name)
	opened, err := l.root.Open(name)
	if err != nil {
		return file, err
	}
	data, err := textio.ReadAll(opened, textio.MaxRecordBytes)
	if err = errors.Join(err, opened.Close()); err == nil {
		err = textio.DecodeJSON(textio.Record{Data: data, Line: 1}, textio.MaxDepth, &file)
	}
	if err != nil {
		return file, fmt.Errorf("%s: %w", name, err)
	}
	if file.ID == nil || file.Utterances == nil {
		return file, fmt.Errorf(`%s: expected the fields "session_id" and "utterances"`, name)
	}
	if at := slices.IndexFunc(file.Utterances, func(u U) bool { return u.index() == nil }); at >= 0 {
		return file, fmt.Errorf(`%s: utterances[%d]: the field "utter_index" is missing`, name, at)
	}
	byIndex := func(a, b U) int { return *a.index() - *b.index() }
	if !slices.IsSortedFunc(file.Utterances, byIndex) {
		slices.SortStableFunc(file.Utterances, byIndex)
	}
	slices.Reverse(file.Utterances)
	file.Utterances = slices.CompactFunc(file.Utterances, func(a, b U) bool { return byIndex(a, b) == 0 })
	slices.Reverse(file.Utterances)
	return file, nil
}

// join adds a file that may be absent to the session's utterances, by their index.
func join[U interface{ index() *int }](l loader, s Session, name string, add func(*Utterance, U, sessionFile[U])) error {
	file, err := readFile[U](l, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for i := 0; err == nil && i < len(file.Utterances); i++ {
		if at, found := slices.BinarySearchFunc(s.Utterances, *file.Utterances[i].index(), func(u Utterance, index int) int { return u.Index - index }); found {
			add(&s.Utterances[at], file.Utterances[i], file)
		}
	}
	return err
}

func (l loader) session() (s Session, err error) {
	converted := l.Task != Main && l.Task != SLU
	if converted {
		s, err = l.converted()
	}
	if !converted || errors.Is(err, fs.ErrNotExist) {
		if s, err = l.log(); err == nil && (converted || !l.SkipLabels) {
			err = l.addLabels(s)
		}
		if err == nil && converted {
			err = s.findMentions(false)
		}
	}
	if err == nil && !l.SkipTranslations {
		err = l.addTranslations(&s)
	}
	return s, err
}

type loggedUtterance struct {
	indexed
	Speaker    string  `json:"speaker"`
	Transcript *string `json:"transcript"`
	Segment    struct {
		Topic string `json:"topic"`
		BIO   string `json:"target_bio"`
	} `json:"segment_info"`
}

func langOf(code string) string { return strings.Replace(code, "cn", "zh", 1) }

func (l loader) log() (Session, error) {
	file, err := readFile[loggedUtterance](l, "log.json")
	if err != nil {
		return Session{}, err
	}
	s := Session{*file.ID, langOf(file.Lang), make([]Utterance, len(file.Utterances))}
	for i, u := range file.Utterances {
		speaker, err := ParseRole(u.Speaker)
		if err == nil && u.Transcript == nil {
			err = errors.New(`the field "transcript" is missing`)
		}
		if bio := u.Segment.BIO; err == nil && bio != "B" && bio != "I" && bio != "O" && (l.Task == Main || bio != "") {
			err = fmt.Errorf("segment_info.target_bio is %q; expected B, I or O", bio)
		}
		if err != nil {
			return s, fmt.Errorf("%s/log.json: %w", l.folder, inUtterance(s.ID, *u.Index, err))
		}
		s.Utterances[i] = Utterance{Index: *u.Index, Speaker: speaker, Transcript: *u.Transcript, Topic: u.Segment.Topic, BIO: u.Segment.BIO}
	}
	return s, nil
}

type frameLabel struct {
	indexed
	Frame map[string][]string `json:"frame_label"`
}

type pilotLabel struct {
	frameLabel
	Acts   []SpeechAct `json:"speech_act"`
	Tagged []string    `json:"semantic_tagged"`
}

func (l loader) addLabels(s Session) error {
	if l.Task == Main {
		return join(l, s, "label.json", func(u *Utterance, label frameLabel, _ sessionFile[frameLabel]) { u.Frame = label.Frame })
	}
	return join(l, s, "label.json", func(u *Utterance, label pilotLabel, _ sessionFile[pilotLabel]) {
		u.Frame, u.Acts, u.Tagged = label.Frame, normalised(label.Acts), label.Tagged
	})
}

func normalised(acts []SpeechAct) []SpeechAct {
	for i, a := range acts {
		acts[i] = SpeechAct{cmp.Or(strings.ToUpper(strings.TrimSpace(a.Act)), none), []string{}}
		for _, attribute := range a.Attributes {
			acts[i].Attributes = append(acts[i].Attributes, cmp.Or(strings.TrimSpace(attribute), none))
		}
	}
	return acts
}

type translated[A any] struct {
	indexed
	Hypotheses []struct {
		Text      string `json:"hyp"`
		Alignment A      `json:"align"`
	} `json:"translated"`
}

type link dialog.Link

func (l *link) UnmarshalJSON(data []byte) error {
	if pair := [2]any{&l.Word, &l.Targets}; json.Unmarshal(data, &pair) != nil {
		return fmt.Errorf(`field "align": expected [word, [indices]], found %.60s`, data)
	}
	return nil
}

type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

func (l loader) addTranslations(s *Session) error {
	if l.SkipAlignments {
		return joinTranslations(l, s, func(skipped) []dialog.Link { return nil })
	}
	return joinTranslations(l, s, func(links []link) []dialog.Link {
		alignment := make([]dialog.Link, len(links))
		for i, own := range links {
			alignment[i] = dialog.Link(own)
		}
		return alignment
	})
}

func joinTranslations[A any](l loader, s *Session, convert func(A) []dialog.Link) error {
	return join(l, *s, "translations.json", func(u *Utterance, t translated[A], file sessionFile[translated[A]]) {
		s.Lang = cmp.Or(s.Lang, map[string]string{"en": "zh", "cn": "en"}[file.Target])
		for _, h := range t.Hypotheses {
			u.Translations = append(u.Translations, dialog.Translation{Text: h.Text, Lang: langOf(file.Target), Alignment: convert(h.Alignment)})
		}
	})
}
