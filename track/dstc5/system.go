package dstc5

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/slu"
)

// A System is our entry for one task and role. Get one from [Train] or [Load]. It is safe for
// concurrent use.
//
//   - Main: [track.Learned], on the transcript and all its translations.
//   - SLU: [slu.Model], on English. Tags on a translation are projected back to the transcript.
//   - SAP: [policy.Predictor], on the other role's latest acts and the semantic tags.
//   - SLG: [nlg.Learned], in Chinese. E2E gives it the acts that SAP predicts.
type System struct {
	task     Task
	role     Role
	ontology *Ontology

	tracker      *track.Learned
	understander *slu.Model
	predictor    *policy.Predictor
	generator    *nlg.Learned
	// wordable are the acts that the generator was shown.
	wordable []dialog.Act
}

// TrainOptions are the settings of [Train]. Nil or zero means the default.
type TrainOptions struct {
	// Seed orders the examples. The same seed and data give the same system.
	Seed uint64
	// Encoder lets the main task's tracker match by meaning too. For the Chinese transcripts it must be multilingual.
	Encoder dialog.Encoder
	// Progress is called after each pass of each model, from the goroutine that called Train.
	Progress func(done, total int)
}

// Train learns a system for the task and role that the dataset was loaded for.
func Train(ctx context.Context, o *Ontology, d *Dataset, opts *TrainOptions) (*System, error) {
	s, settings := &System{task: d.Task, role: d.Role, ontology: o}, *cmp.Or(opts, &TrainOptions{})
	var err error
	switch d.Task {
	case Main:
		err = s.trainTracker(ctx, d, settings)
	case SLU:
		err = s.trainUnderstander(ctx, d, settings)
	case SAP, E2E:
		err = s.trainPredictor(ctx, d, settings)
	default:
	}
	if err == nil && d.Task.filedAs() == SLG {
		err = s.trainGenerator(ctx, d, settings)
	}
	if err != nil {
		return nil, fmt.Errorf("train on %s: %w", d.Names[0], err)
	}
	return s, nil
}

func (s *System) trainTracker(ctx context.Context, d *Dataset, opts TrainOptions) error {
	domains, err := s.ontology.Domains()
	if err != nil {
		return err
	}
	dialogs := make([]dialog.Dialog, len(d.Sessions))
	for i, session := range d.Sessions {
		dialogs[i] = session.Dialog(s.ontology)
	}
	spreadLabels(domains, dialogs)
	// There are few dialogs, and long ones. Training holds out whole dialogs, so give it the segments.
	var segments []dialog.Dialog
	for _, whole := range dialogs {
		for i, t := range whole.Turns {
			if i == 0 || t.NewSegment {
				segments = append(segments, dialog.Dialog{ID: whole.ID, Turns: whole.Turns[i:i]})
			}
			last := &segments[len(segments)-1]
			last.Turns = last.Turns[:len(last.Turns)+1]
		}
	}
	s.tracker, err = track.Train(ctx, domains, dialog.Stream(segments...), &track.TrainOptions{
		Options: track.Options{Encoder: opts.Encoder}, Seed: opts.Seed, Progress: opts.Progress,
	})
	return err
}

// Run answers a dataset that was loaded for the system's task and role. It sees no label of that task.
func (s *System) Run(ctx context.Context, d *Dataset, opts *RunOptions) (*Output, error) {
	if d.Task != s.task || d.Role != s.role {
		return nil, fmt.Errorf("the system is for %s %s, and the dataset for %s %s", s.task, s.role, d.Task, d.Role)
	}
	if s.task == Main {
		return Track(ctx, s.tracker, s.ontology, d, opts)
	}
	return answerAll(ctx, d, cmp.Or(opts, &RunOptions{}), func(ctx context.Context, session Session) (answers []Answer, err error) {
		for i, u := range session.Utterances {
			if u.Speaker != s.role {
				continue
			}
			a := Answer{Index: u.Index}
			if err := s.answer(ctx, session, i, &a); err != nil {
				return nil, inUtterance(session.ID, u.Index, err)
			}
			answers = append(answers, a)
		}
		return answers, nil
	})
}

func (s *System) answer(ctx context.Context, session Session, i int, a *Answer) (err error) {
	acts := session.Utterances[i].Acts
	switch s.task {
	case SLU:
		return s.understand(ctx, session, i, a)
	case SAP:
		a.Acts, err = s.predict(ctx, session, i)
		return err
	case E2E:
		if acts, err = s.predict(ctx, session, i); err != nil {
			return err
		}
	default:
	}
	text, err := s.generate(ctx, acts, session.Utterances[i].Mentions)
	a.Generated = &text
	return err
}

const (
	modelKind    = "dstc5"
	modelVersion = 1
)

type savedSystem struct {
	Task     Task         `json:"task"`
	Role     Role         `json:"role,omitempty"`
	Wordable []dialog.Act `json:"wordable,omitempty"`
	// Parts are the files of the models, by their package.
	Parts map[string][]byte `json:"parts"`
}

// Save writes the system. It does not hold the ontology.
func (s *System) Save(w io.Writer) (err error) {
	saved := savedSystem{s.task, s.role, s.wordable, map[string][]byte{}}
	add := func(name string, present bool, save func(io.Writer) error) {
		var part bytes.Buffer
		if present && err == nil {
			err = save(&part)
			saved.Parts[name] = part.Bytes()
		}
	}
	add("track", s.tracker != nil, s.tracker.Save)
	add("slu", s.understander != nil, s.understander.Save)
	add("policy", s.predictor != nil, s.predictor.Save)
	add("nlg", s.generator != nil, s.generator.Save)
	if err != nil {
		return err
	}
	return modelfile.Write(w, modelKind, modelVersion, saved)
}

// LoadOptions are the settings of [Load]. Nil or zero means the default.
type LoadOptions struct {
	MaxModelBytes int // once unzipped; 256 MiB
	// Encoder is the one that the system was trained with, if it had one.
	Encoder dialog.Encoder
}

// Load reads a system that [System.Save] wrote.
func Load(r io.Reader, o *Ontology, opts *LoadOptions) (*System, error) {
	var saved savedSystem
	opts = cmp.Or(opts, &LoadOptions{})
	limit := cmp.Or(opts.MaxModelBytes, modelfile.MaxBytes)
	err := modelfile.Read(r, modelKind, modelVersion, limit, &saved)
	s := &System{task: saved.Task, role: saved.Role, ontology: o, wordable: saved.Wordable}
	if err == nil {
		err = s.loadParts(limit, opts.Encoder, func(name string) io.Reader { return bytes.NewReader(saved.Parts[name]) })
	}
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	return s, nil
}

func (s *System) loadParts(limit int, encoder dialog.Encoder, part func(string) io.Reader) (err error) {
	switch s.task {
	case Main:
		domains, err := s.ontology.Domains()
		if err == nil {
			s.tracker, err = track.Load(part("track"), domains, &track.Options{MaxModelBytes: limit, Encoder: encoder})
		}
		return err
	case SLU:
		s.understander, err = slu.Load(part("slu"), nil, &slu.Options{MaxModelBytes: limit})
	case SAP, E2E:
		opts := predictorOptions()
		opts.MaxModelBytes = limit
		s.predictor, err = policy.LoadPredictor(part("policy"), nil, opts)
	case SLG:
	default:
		return modelfile.Damaged(fmt.Errorf("it is for the task %q", s.task))
	}
	if err == nil && s.task.filedAs() == SLG {
		s.generator, err = nlg.Load(part("nlg"), &nlg.LoadOptions{MaxModelBytes: limit})
	}
	return err
}
