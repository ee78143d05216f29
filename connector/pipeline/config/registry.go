package config

import (
	"context"
	"encoding/json"
	"io"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// A Kind is a sort of name that a config uses.
type Kind string

// The kinds.
const (
	Class             Kind = "class"
	DialogFormatter   Kind = "dialog formatter"
	ResponseFormatter Kind = "response formatter"
	Protocol          Kind = "protocol" // one other than http and python, such as AMQP
)

// A Registry says what stands for the names in a config. A name matches with its module, as in
// "state_formatters.dp_formatters:last_utt_dialog", or else without. The registry's own come first,
// then the config's, then the built-in ones. The zero Registry is ready to use.
type Registry struct {
	// HTTP has the settings of every HTTP connector. Without a client, they share one from [connector.NewHTTPClient].
	HTTP connector.HTTPOptions

	makers map[name]maker
}

type name struct {
	kind Kind
	text string
}

// A maker builds what a name stands for.
type maker func(args chat.Object, http *connector.HTTPOptions) (part, error)

// A part is a formatter of the dialog, or else anything that is called with a task or a reply.
type part struct {
	formatter pipeline.Formatter[payload]
	connector connector.Connector[payload, json.RawMessage]
	// window is how many turns a connector needs where its service has no formatter.
	window int
}

// A payload is JSON, or a dialog that nobody has needed as JSON yet.
type payload struct {
	data   json.RawMessage
	dialog *chat.Dialog
}

func (p payload) json() json.RawMessage {
	if p.dialog != nil {
		p.data, _ = p.dialog.MarshalJSON() // it cannot fail
	}
	return p.data
}

func (r *Registry) add(kind Kind, text string, m maker) {
	if r.makers == nil {
		r.makers = map[name]maker{}
	}
	r.makers[name{kind, text}] = m
}

func erase[In, Out any](c connector.Connector[In, Out]) connector.Connector[payload, json.RawMessage] {
	return connector.Func(func(ctx context.Context, p payload) (data json.RawMessage, err error) {
		in, typed := any(p.dialog).(In)
		if _, untyped := any(&in).(*any); p.dialog == nil || !typed || untyped {
			if in, err = wire.Decode[In](p.json()); err != nil {
				return nil, err
			}
		}
		out, err := c.Call(ctx, in)
		if err != nil {
			return nil, err
		}
		return encode(out)
	})
}

// encode checks the JSON that the application's code returns, since it is passed on unread.
func encode[T any](v T) (json.RawMessage, error) { return textio.Marshal(v) }

// connectorOf returns the maker of a connector that has arguments of the type Args.
func connectorOf[Args, In, Out any](window int, build func(Args) (connector.Connector[In, Out], error)) maker {
	return func(args chat.Object, _ *connector.HTTPOptions) (part, error) {
		c, err := withArguments(args, build)
		return part{connector: erase(c), window: window}, err
	}
}

func withArguments[Args, T any](args chat.Object, build func(Args) (T, error)) (made T, err error) {
	data, _ := args.MarshalJSON() // it cannot fail
	typed, err := wire.Decode[Args](data)
	if err != nil {
		return made, err
	}
	return build(typed)
}

// AddClass registers a connector under a Python class's name. The connector's other keys in the config
// are decoded into Args, the task into In, and Out is the result. A service without a formatter gives it
// the whole dialog, which costs least as a *[chat.Dialog].
func AddClass[Args, In, Out any](r *Registry, name string, build func(Args) (connector.Connector[In, Out], error)) {
	r.add(Class, name, connectorOf(pipeline.All, build))
}

// AddProtocol registers the connectors of a protocol, such as AMQP. Their keys are decoded into Args;
// service_name is by default the name of the shared connector, or the label of the service.
func AddProtocol[Args any](r *Registry, name string, build func(Args) (connector.Connector[json.RawMessage, json.RawMessage], error)) {
	r.add(Protocol, name, connectorOf(pipeline.All, build))
}

// AddDialogFormatter registers a formatter. The keys beside its name in the config are decoded into Args.
func AddDialogFormatter[Args, In any](r *Registry, name string, build func(Args) (pipeline.Formatter[In], error)) {
	r.add(DialogFormatter, name, func(args chat.Object, _ *connector.HTTPOptions) (part, error) {
		f, err := withArguments(args, build)
		return part{formatter: encoded(f)}, err
	})
}

func encoded[In any](f pipeline.Formatter[In]) pipeline.Formatter[payload] {
	return pipeline.Formatter[payload]{Window: f.Window, Tasks: func(ctx context.Context, d *chat.Dialog) ([]payload, error) {
		ins, err := f.Tasks(ctx, d)
		tasks := make([]payload, len(ins))
		for i := 0; i < len(ins) && err == nil; i++ {
			if tasks[i].dialog, _ = any(ins[i]).(*chat.Dialog); tasks[i].dialog == nil {
				tasks[i].data, err = encode(ins[i])
			}
		}
		return tasks, err
	}}
}

// AddResponseFormatter registers a function that reshapes a service's result.
func AddResponseFormatter[In, Out any](r *Registry, name string, format func(In) (Out, error)) {
	r.add(ResponseFormatter, name, connectorOf(0, func(struct{}) (connector.Connector[In, Out], error) {
		return connector.Func(func(_ context.Context, in In) (Out, error) { return format(in) }), nil
	}))
}

// AddURL has a server stand for a name, such as one that wraps the Python code. A class is called as any
// HTTP service is. A dialog formatter is posted the whole dialog, and replies with the list of tasks.
// A response formatter is posted the result, and replies with the new one.
func (r *Registry) AddURL(kind Kind, name, address string) {
	r.add(kind, name, atURL(kind, address, pipeline.All))
}

func atURL(kind Kind, address string, window int) maker {
	return func(_ chat.Object, http *connector.HTTPOptions) (part, error) {
		switch kind {
		case DialogFormatter:
			c, err := connector.Post[*chat.Dialog, []json.RawMessage](address, http)
			return part{formatter: encoded(pipeline.Formatter[json.RawMessage]{Window: window, Tasks: func(ctx context.Context, d *chat.Dialog) ([]json.RawMessage, error) {
				return c.Call(ctx, d)
			}})}, err
		case ResponseFormatter:
			c, err := connector.Post[json.RawMessage, json.RawMessage](address, http)
			return part{connector: relay(c)}, err
		default:
			c, err := connector.HTTP[json.RawMessage, json.RawMessage](address, http)
			return part{connector: relay(c), window: window}, err
		}
	}
}

// Read adds the sections classes, dialog_formatters and response_formatters of a file, so that a config
// can be used unchanged.
func (r *Registry) Read(file io.Reader, opts *ReadOptions) error {
	root, err := readTree(file, opts)
	var read Registry
	if err == nil {
		read.declare(root.Only("version", "classes", "dialog_formatters", "response_formatters"))
		if version := root.Field("version"); version.Exists() {
			version.Fail(textio.CheckVersion("file", version.Int(), 1))
		}
		err = root.Err()
	}
	if err != nil {
		return textio.InFile(file, err)
	}
	for n, m := range read.makers {
		r.add(n.kind, n.text, m)
	}
	return nil
}
