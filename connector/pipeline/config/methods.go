package config

import (
	"encoding/json"
	"errors"

	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

// methods returns the state manager methods by name.
func methods() map[string]pipeline.Effect[json.RawMessage] {
	return map[string]pipeline.Effect[json.RawMessage]{
		"add_annotation":              pipeline.AddAnnotation[json.RawMessage],
		"add_annotation_prev_bot_utt": pipeline.AddPreviousAnnotation[json.RawMessage],
		"add_annotation_and_reset_human_attributes_for_first_turn": pipeline.AddAnnotationAndResetHuman[json.RawMessage],

		"add_hypothesis":                  decoded(pipeline.AddHypotheses),
		"add_hypothesis_annotation":       pipeline.AddHypothesisAnnotation[json.RawMessage],
		"add_hypothesis_annotation_batch": decoded(addBatch),
		"add_text":                        decoded(pipeline.SetText),
		"update_attributes":               decoded(pipeline.UpdateAttributes),

		"add_bot_utterance":                       decoded(pipeline.AddAnswer),
		"add_bot_utterance_last_chance":           decoded(pipeline.AddLastChance),
		"add_bot_utterance_last_chance_overwrite": decoded(pipeline.OverwriteLastChance),
		"add_failure_bot_utterance":               decoded(pipeline.AddFailure),

		// The pipeline does these itself, at the start and the end of every turn.
		"add_human_utterance": pipeline.Ignore[json.RawMessage],
		"save_dialog":         pipeline.Ignore[json.RawMessage],
	}
}

func decoded[T any](effect func(T) (pipeline.Change, error)) pipeline.Effect[json.RawMessage] {
	return func(result json.RawMessage) (pipeline.Change, error) {
		v, err := wire.Decode[T](result)
		if err == nil && string(result) == "null" {
			err = errors.New("the result is null")
		}
		if err != nil {
			return pipeline.Change{}, err
		}
		return effect(v)
	}
}

type batch struct {
	Batch json.RawMessage `json:"batch"`
}

func addBatch(b batch) (pipeline.Change, error) {
	values, err := wire.Decode[[]json.RawMessage](b.Batch)
	if err != nil {
		return pipeline.Change{}, errors.New(`expected a list under the key "batch"`)
	}
	return pipeline.AddHypothesisAnnotations(values)
}
