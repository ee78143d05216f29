// Package params reads and rewrites the key-value pairs that a request carries: in its query, a form or JSON.
package params

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/valyala/fastjson"
)

// An Edit sees a pair, and returns its new value.
type Edit func(name, value string) string

// ReadBody returns a request's body, and leaves it to be read again.
func ReadBody(r *http.Request) ([]byte, error) {
	if r.Body == nil {
		return nil, nil
	}
	body, err := io.ReadAll(r.Body)
	err = errors.Join(err, r.Body.Close())
	r.Body = io.NopCloser(bytes.NewReader(body))
	return body, err
}

// Of returns the pairs of a query and a body. A name in JSON is a path such as trip.stops.0.
// A body that holds no pairs comes back as the rest.
func Of(query, contentType string, body []byte) (pairs url.Values, rest []byte) {
	pairs = url.Values{}
	collect := func(name, value string) string {
		pairs.Add(name, value)
		return value
	}
	EditQuery(query, collect)
	if _, ok := EditBody(contentType, body, collect); !ok {
		rest = body
	}
	return pairs, rest
}

// EditQuery edits a query or a form, and leaves what is not changed as it was spelt.
func EditQuery(query string, edit Edit) string {
	unescape := func(s string) string {
		if plain, err := url.QueryUnescape(s); err == nil {
			return plain
		}
		return s
	}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		if name, value, _ := strings.Cut(pair, "="); pair != "" {
			if edited := edit(unescape(name), unescape(value)); edited != unescape(value) {
				pairs[i] = name + "=" + url.QueryEscape(edited)
			}
		}
	}
	return strings.Join(pairs, "&")
}

// EditBody edits a body, and reports whether it is one that holds pairs.
func EditBody(contentType string, body []byte, edit Edit) ([]byte, bool) {
	kind, options, _ := mime.ParseMediaType(contentType) // without a type, it may still be JSON
	trimmed := bytes.TrimSpace(body)
	switch {
	case len(trimmed) > 0 && (trimmed[0] == '{' || trimmed[0] == '[') && json.Valid(body):
		return editJSON(body, edit)
	case kind == "application/x-www-form-urlencoded":
		return []byte(EditQuery(string(body), edit)), true
	case kind == "multipart/form-data":
		return editParts(body, options["boundary"], edit)
	}
	return body, false
}

func editJSON(body []byte, edit Edit) ([]byte, bool) {
	root, err := fastjson.ParseBytes(body)
	if err != nil {
		return body, false
	}
	changed := false
	var walk func(path string, v *fastjson.Value) *fastjson.Value
	walk = func(path string, v *fastjson.Value) *fastjson.Value {
		var value string
		switch v.Type() {
		case fastjson.TypeObject:
			v.GetObject().Visit(func(key []byte, member *fastjson.Value) {
				if edited := walk(path+"."+string(key), member); edited != member {
					v.Set(string(key), edited)
				}
			})
			return v
		case fastjson.TypeArray:
			for i, item := range v.GetArray() {
				v.SetArrayItem(i, walk(path+"."+strconv.Itoa(i), item))
			}
			return v
		case fastjson.TypeString:
			value = string(v.GetStringBytes())
		default:
			value = v.String()
		}
		if edited := edit(path[1:], value); edited != value && (v.Type() == fastjson.TypeString || v.Type() == fastjson.TypeNumber) {
			changed = true
			return new(fastjson.Arena).NewString(edited)
		}
		return v
	}
	if walk("", root); changed {
		return root.MarshalTo(nil), true
	}
	return body, true
}

func editParts(body []byte, boundary string, edit Edit) ([]byte, bool) {
	var edited bytes.Buffer
	reader, writer := multipart.NewReader(bytes.NewReader(body), boundary), multipart.NewWriter(&edited)
	if writer.SetBoundary(boundary) != nil {
		return body, false
	}
	for {
		part, err := reader.NextRawPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body that was cut short
			_ = writer.Close() // into memory
			return edited.Bytes(), true
		}
		if err != nil {
			return body, false
		}
		value, err := io.ReadAll(part)
		if err != nil {
			return body, false
		}
		into, _ := writer.CreatePart(part.Header) // into memory
		_, _ = io.WriteString(into, edit(part.FormName(), string(value)))
	}
}

// Leaf returns the last name in a path such as trip.stops.0, or in trip[stops][].
func Leaf(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
	for i := len(parts) - 1; i >= 0; i-- {
		if _, err := strconv.Atoi(parts[i]); err != nil {
			return parts[i]
		}
	}
	return name
}

// EscapeStrays escapes each % of a URL's path that starts no escape. Browsers leave those, and [url.Parse] refuses them.
func EscapeStrays(address string) string {
	end := strings.IndexAny(address+"?", "?#")
	parts := strings.Split(address[:end], "%")
	for i, part := range parts[1:] {
		if _, err := url.PathUnescape("%" + part[:min(len(part), 2)]); err != nil {
			parts[i+1] = "25" + part
		}
	}
	return strings.Join(parts, "%") + address[end:]
}
