package main

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/amqp"
	"github.com/dialogkit/dialogkit/connector/pipeline/config"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
)

//go:embed demo.yaml
var demo string

type split struct {
	Text  string   `json:"text"`
	Words []string `json:"words"`
}

func splitWords(_ context.Context, text string) (split, error) {
	return split{text, strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })}, nil
}

func (j *job) load() (loaded *config.Config, registry *config.Registry, err error) {
	registry = &config.Registry{}
	if j.config == "" {
		config.AddClass(registry, "WordsConnector", func(struct{}) (connector.Connector[string, split], error) { return connector.Func(splitWords), nil })
		loaded, err = config.Read(strings.NewReader(demo), nil)
	} else {
		loaded, err = corpora.ReadFile(j.config, func(r io.Reader) (*config.Config, error) { return config.Read(r, nil) })
	}
	if err == nil && j.bindings != "" {
		_, err = corpora.ReadFile(j.bindings, func(r io.Reader) (bool, error) { return true, registry.Read(r, nil) })
	}
	if err != nil {
		return nil, nil, err
	}
	for _, warning := range loaded.Warnings {
		j.log.Warn(warning)
	}
	return loaded, registry, nil
}

func addAMQP(registry *config.Registry, broker *amqp.Client) {
	config.AddProtocol(registry, "AMQP", func(args struct {
		Service string `json:"service_name"`
	}) (connector.Connector[json.RawMessage, json.RawMessage], error) {
		if broker == nil {
			return nil, errors.New("-amqp must give the broker's URL")
		}
		return amqp.Service[json.RawMessage, json.RawMessage](broker, args.Service), nil
	})
}

func (j *job) printGraph(loaded *config.Config) error {
	name, _, _ := strings.Cut(filepath.Base(cmp.Or(j.config, "demo")), ".")
	return cli.JSON(j.stdout, struct {
		Config string `json:"config"`
		config.Graph
	}{name, loaded.Graph()})
}

func (j *job) printNeeds(needs []config.Need) error {
	needs = slices.DeleteFunc(needs, func(n config.Need) bool { return j.broker != "" && n.Kind == config.Protocol && n.Name == "AMQP" })
	if j.json {
		return cli.JSON(j.stdout, map[string][]config.Need{"needs": append([]config.Need{}, needs...)})
	}
	rows := [][]string{{fmt.Sprintf("Names that nothing stands for: %d", len(needs))}, nil}
	for _, need := range needs {
		rows = append(rows, []string{string(need.Kind), need.Name, strings.Join(need.Services, ", ")})
	}
	return cli.Table(j.stdout, rows...)
}
