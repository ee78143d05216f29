package config

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

func addDream(r *Registry) {
	r.add(ResponseFormatter, "simple_formatter_service", fixed(part{}))
	AddResponseFormatter(r, "skill_with_attributes_formatter_service", skillHypotheses)
	AddResponseFormatter(r, "base_response_selector_formatter_service", func(result []json.RawMessage) (chat.Object, error) {
		return named(result, []string{"skill_name", "text", "confidence", "human_attributes", "bot_attributes", "attributes"}, 3, 5, 6)
	})
	r.add(Class, "PostAnnotatorSelectorConnector", connectorOf(1, postAnnotatorSelector))
	r.add(Class, "BatchConnector", batchConnector)
}

// skillHypotheses reads the fields of one hypothesis, or parallel lists of them.
func skillHypotheses(result []json.RawMessage) ([]chat.Object, error) {
	if len(result) < 2 || len(result) > 5 {
		return nil, fmt.Errorf("expected a list of 2 to 5 items, found %d", len(result))
	}
	rows := [][]json.RawMessage{result}
	if result[0][0] == '[' && result[1][0] == '[' {
		rows = nil
		for i, list := range result {
			column, err := wire.Decode[[]json.RawMessage](list)
			if i == 0 {
				rows = make([][]json.RawMessage, len(column))
			}
			if err != nil || len(column) != len(rows) {
				return nil, fmt.Errorf("item %d: expected a list of %d, one for each text", i, len(rows))
			}
			for k, field := range column {
				rows[k] = append(rows[k], field)
			}
		}
	}
	hypotheses := []chat.Object{}
	for _, row := range rows {
		if h, err := skillHypothesis(row); err != nil {
			return nil, err
		} else if h != nil {
			hypotheses = append(hypotheses, h)
		}
	}
	return hypotheses, nil
}

// skillHypothesis gives nil where the skill declines to answer.
func skillHypothesis(row []json.RawMessage) (chat.Object, error) {
	h, _ := named(row[:len(row)&^1], []string{"text", "confidence", "human_attributes", "bot_attributes"}, 2, 4)
	text, textErr := chat.Get[string](h, "text")
	confidence, err := chat.Get[float64](h, "confidence")
	if err = errors.Join(textErr, err); err != nil || text == "" || confidence <= 0 {
		return nil, err
	}
	if len(row)%2 == 1 {
		extra, err := wire.Decode[chat.Object](row[len(row)-1])
		if err != nil {
			return nil, fmt.Errorf("the last item: %w", err)
		}
		maps.Copy(h, extra)
	}
	return h, nil
}

func postAnnotatorSelector(args struct {
	Names []string `json:"annotator_names"`
}) (connector.Connector[*chat.Dialog, []string], error) {
	return connector.Func(func(_ context.Context, d *chat.Dialog) (_ []string, err error) {
		last := d.Answer
		if last == nil && len(d.History) > 0 && d.History[len(d.History)-1].Answer != nil {
			last, err = wire.Decode[*chat.Answer](d.History[len(d.History)-1].Answer)
		}
		if last == nil || err != nil {
			return []string{}, err
		}
		return slices.DeleteFunc(append([]string{}, args.Names...), func(name string) bool { return last.Annotations[name] != nil }), nil
	}), nil
}

func batchConnector(args chat.Object, http *connector.HTTPOptions) (part, error) {
	address, err := chat.Get[string](args, "url")
	if err != nil {
		return part{}, err
	}
	c, err := connector.Post[json.RawMessage, json.RawMessage](address, http)
	return part{window: pipeline.All, connector: erase(connector.Func(func(ctx context.Context, task json.RawMessage) (batch, error) {
		reply, err := c.Call(ctx, task)
		return batch{reply}, err
	}))}, err
}
