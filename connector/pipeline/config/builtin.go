package config

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

// builtIn returns the classes and formatters of DeepPavlov Agent, and the common ones of Dream.
func builtIn() *Registry {
	r := &Registry{}
	addClasses(r)
	addDialogFormatters(r)
	addResponseFormatters(r)
	addDream(r)
	return r
}

func addClasses(r *Registry) {
	r.add(Class, "ConfidenceResponseSelectorConnector", connectorOf(0, func(struct{}) (connector.Connector[*chat.Dialog, chat.Hypothesis], error) {
		return connector.ConfidenceSelector(), nil
	}))
	r.add(Class, "PredefinedTextConnector", connectorOf(0, func(args struct {
		Text        *string     `json:"response_text"`
		Annotations chat.Object `json:"annotations"`
	}) (connector.Connector[json.RawMessage, chat.Object], error) {
		out, err := chat.Set(nil, "text", args.Text)
		if args.Text == nil {
			err = errors.New("response_text is missing")
		}
		annotations, _ := args.Annotations.MarshalJSON() // it cannot fail
		return connector.PredefinedOutput[json.RawMessage](out.With("annotations", annotations)), err
	}))
	r.add(Class, "PredefinedOutputConnector", connectorOf(0, func(args chat.Object) (_ connector.Connector[json.RawMessage, json.RawMessage], err error) {
		if args["output"] == nil {
			err = errors.New("output is missing")
		}
		return connector.PredefinedOutput[json.RawMessage](args["output"]), err
	}))
}

func addDialogFormatters(r *Registry) {
	for name, key := range map[string]string{"base_last_utterances_formatter_in": "x", "chitchat_formatter_in": "q", "odqa_formatter_in": "question_raw"} {
		addFixed(r, name, pipeline.Format(0, func(d *chat.Dialog) map[string][]string { return map[string][]string{key: {d.LastText()}} }))
	}
	addFixed(r, "base_hypotheses_formatter_in", pipeline.Formatter[map[string][]string]{Tasks: func(_ context.Context, d *chat.Dialog) (tasks []map[string][]string, _ error) {
		for _, h := range d.Message.Hypotheses {
			tasks = append(tasks, map[string][]string{"x": {h.Text}})
		}
		return tasks, nil
	}})
	addFixed(r, "all_hypotheses_formatter_in", pipeline.Format(0, func(d *chat.Dialog) map[string][]chat.Hypothesis {
		return map[string][]chat.Hypothesis{"hypotheses": append([]chat.Hypothesis{}, d.Message.Hypotheses...)}
	}))
	addFixed(r, "chitchat_example_formatter_in", pipeline.Formatter[exampleTask]{Window: pipeline.All, Tasks: exampleTasks})
}

func addFixed[In any](r *Registry, name string, f pipeline.Formatter[In]) {
	r.add(DialogFormatter, name, fixed(part{formatter: encoded(f)}))
}

type exampleTask struct {
	Utterances  [1]string       `json:"utterances"`
	Annotations [1]chat.Object  `json:"annotations"`
	Histories   [1][]string     `json:"u_histories"`
	Dialogs     [1]*chat.Dialog `json:"dialogs"`
}

func exampleTasks(_ context.Context, d *chat.Dialog) ([]exampleTask, error) {
	var texts []string
	for _, e := range d.History {
		message, answer, err := e.Decode()
		if err != nil {
			return nil, err
		}
		texts = append(texts, message.Text, answer.Text)
	}
	texts, annotations := append(texts, d.Message.Text), d.Message.Annotations
	if d.Answer != nil {
		texts, annotations = append(texts, d.Answer.Text), d.Answer.Annotations
	}
	return []exampleTask{{[1]string{d.LastText()}, [1]chat.Object{annotations}, [1][]string{texts}, [1]*chat.Dialog{d}}}, nil
}

func addResponseFormatters(r *Registry) {
	r.add(ResponseFormatter, "sentiment_formatter_out", fixed(part{}))
	AddResponseFormatter(r, "ner_formatter_out", func(result []json.RawMessage) (chat.Object, error) {
		return named(result, []string{"tokens", "tags"}, 2)
	})
	AddResponseFormatter(r, "chitchat_example_formatter_out", func(result []json.RawMessage) ([]chat.Object, error) {
		hypothesis, err := named(result, []string{"text", "confidence", "name"}, 3)
		return []chat.Object{hypothesis}, err
	})
	AddResponseFormatter(r, "add_confidence_formatter_out", func(result []json.RawMessage) ([]chat.Object, error) {
		hypothesis, err := named(result[:min(len(result), 1)], []string{"text"}, 1)
		return []chat.Object{hypothesis.With("confidence", json.RawMessage("0.5"))}, err
	})
	AddResponseFormatter(r, "chitchat_odqa_formatter_out", func(result []json.RawMessage) ([]string, error) {
		first, err := named(result[:min(len(result), 1)], []string{"class"}, 1)
		if class, _ := chat.Get[string](first, "class"); class == "speech" || class == "negative" {
			return []string{"chitchat"}, nil
		}
		return []string{"odqa"}, err
	})
}

// named gives the items of a list, which has one of some lengths, their keys.
func named(items []json.RawMessage, keys []string, lengths ...int) (chat.Object, error) {
	if !slices.Contains(lengths, len(items)) {
		return nil, fmt.Errorf("expected a list whose length is one of %v, found %d items", lengths, len(items))
	}
	object := make(chat.Object, len(items))
	for i, item := range items {
		object[keys[i]] = item
	}
	return object, nil
}
