package config

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
)

// A connectorSpec is a connector as the file has it: HTTP's, or else one that a registry must know.
type connectorSpec struct {
	name    name
	args    chat.Object
	timeout time.Duration

	urls      []string // one for each worker
	batchSize int      // 0 for the single connector
}

const maxWorkers = 1024

func (c *Config) readConnector(n tree.Node, key string) *connectorSpec {
	spec := &connectorSpec{args: arguments(n, "protocol", "class_name")}
	seconds := n.Field("timeout").Float()
	if spec.timeout = time.Duration(seconds * float64(time.Second)); seconds < 0 || seconds > 1e9 {
		n.Field("timeout").Fail(errors.New("expected seconds, or 0 for no timeout"))
	}
	switch protocol := n.Field("protocol").Required().Text(); strings.ToLower(protocol) {
	case "python":
		c.checkSpelling(n, []string{"class_name", "timeout"})
		spec.name = name{Class, n.Field("class_name").Required().Text()}
	case "http":
		c.checkKeys(n, httpKeys())
		spec.readHTTP(n)
	default:
		c.checkSpelling(n, []string{"protocol", "timeout"})
		if spec.name = (name{Protocol, protocol}); spec.args["service_name"] == nil {
			spec.args["service_name"] = textio.AppendString(nil, key)
		}
	}
	return spec
}

func (s *connectorSpec) readHTTP(n tree.Node) {
	size, workers := n.Field("batch_size").Int(), n.Field("num_workers").Int()
	if size < 0 || workers < 0 || workers > maxWorkers {
		n.Fail(errors.New("expected a batch_size from 1, and num_workers from 1 to 1024"))
		return
	}
	if s.urls = n.Field("urllist").Texts(); size > 1 || workers > 0 || s.urls != nil {
		s.batchSize = cmp.Or(size, 1)
	}
	if s.urls == nil {
		s.urls = slices.Repeat([]string{n.Field("url").Required().Text()}, cmp.Or(workers, 1))
	}
}

func (s *connectorSpec) makeHTTP(http *connector.HTTPOptions) (part, error) {
	if s.batchSize == 0 {
		c, err := singleHTTP(s.urls[0], http)
		return part{connector: c, window: pipeline.All}, err
	}
	replicas := make([]connector.Connector[[]json.RawMessage, []json.RawMessage], len(s.urls))
	for i, address := range s.urls {
		var err error
		if replicas[i], err = connector.HTTPBatch[json.RawMessage, json.RawMessage](address, http); err != nil {
			return part{}, err
		}
	}
	return part{connector: relay(connector.Batch(&connector.BatchOptions{MaxSize: s.batchSize}, replicas[0], replicas[1:]...)), window: pipeline.All}, nil
}

// singleHTTP hands a dialog over as it is, since that is sent without a copy.
func singleHTTP(address string, opts *connector.HTTPOptions) (connector.Connector[payload, json.RawMessage], error) {
	ofJSON, err := connector.HTTP[json.RawMessage, json.RawMessage](address, opts)
	if err != nil {
		return nil, err
	}
	ofDialog, err := connector.HTTP[*chat.Dialog, json.RawMessage](address, opts)
	return connector.Func(func(ctx context.Context, p payload) (json.RawMessage, error) {
		if p.dialog != nil {
			return ofDialog.Call(ctx, p.dialog)
		}
		return ofJSON.Call(ctx, p.json())
	}), err
}

// relay is erase for a connector whose results are known to be JSON.
func relay(c connector.Connector[json.RawMessage, json.RawMessage]) connector.Connector[payload, json.RawMessage] {
	return connector.Func(func(ctx context.Context, p payload) (json.RawMessage, error) { return c.Call(ctx, p.json()) })
}
