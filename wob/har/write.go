package har

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/wob/internal/params"
)

const (
	creator = "dialogkit"
	// HAR's own version is fixed, so that of what we put into it, such as pages as episodes, is the creator's.
	creatorVersion = 1
)

// The types of HAR 1.2, with the fields that it requires or that we read.
type (
	file[E any] struct {
		Log *harLog[E] `json:"log"`
	}
	harLog[E any] struct {
		Version string `json:"version"`
		Creator tool   `json:"creator"`
		Pages   []page `json:"pages"`
		Entries []E    `json:"entries"`
	}
	tool struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	}
	page struct {
		Started string   `json:"startedDateTime"`
		ID      string   `json:"id"`
		Title   string   `json:"title"`
		Timings struct{} `json:"pageTimings"`
	}
	entry struct {
		Page     string    `json:"pageref,omitempty"`
		Started  string    `json:"startedDateTime"`
		Time     float64   `json:"time"`
		Request  *request  `json:"request"`
		Response *response `json:"response"`
		Cache    struct{}  `json:"cache"`
		Timings  struct {
			Send    float64 `json:"send"`
			Wait    float64 `json:"wait"`
			Receive float64 `json:"receive"`
		} `json:"timings"`
	}
	message struct {
		HTTPVersion string   `json:"httpVersion"`
		Cookies     []cookie `json:"cookies"`
		Headers     []pair   `json:"headers"`
		HeadersSize int      `json:"headersSize"`
		BodySize    int      `json:"bodySize"`
	}
	request struct {
		Method string `json:"method"`
		URL    string `json:"url"`
		message
		Query []pair   `json:"queryString"`
		Post  *content `json:"postData,omitempty"`
	}
	response struct {
		Status     *int   `json:"status"`
		StatusText string `json:"statusText"`
		message
		Content     content `json:"content"`
		RedirectURL string  `json:"redirectURL"`
	}
	content struct {
		Size     *int    `json:"size,omitempty"`
		Type     string  `json:"mimeType"`
		Text     *string `json:"text,omitempty"`
		Encoding string  `json:"encoding,omitempty"`
		Params   []pair  `json:"params,omitempty"`
		File     string  `json:"_file,omitempty"` // Playwright's attachment
	}
	pair struct {
		Name  string  `json:"name"`
		Value anyText `json:"value"`
	}
)

// anyText is a string, or the text of any other JSON value: some tools put objects where HAR wants a string.
type anyText string

func (t *anyText) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || string(data) == "null" {
		return json.Unmarshal(data, (*string)(t))
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, data)
	*t = anyText(compact.String())
	return err
}

// Write writes an archive as HAR 1.2, with a page for each episode.
func Write(w io.Writer, a *Archive) error {
	log := harLog[entry]{Version: "1.2", Creator: tool{creator, strconv.Itoa(creatorVersion)}, Pages: []page{}, Entries: []entry{}}
	listed := map[string]bool{}
	for _, e := range a.Entries {
		name := cmp.Or(e.Page, unnamed)
		if !listed[name] {
			listed[name], log.Pages = true, append(log.Pages, page{Started: a.Date.Format(time.RFC3339Nano), ID: name, Title: e.URL})
		}
		log.Entries = append(log.Entries, stored(name, e))
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return encoder.Encode(file[entry]{&log})
}

const unnamed = "traffic"

func stored(page string, e Entry) entry {
	out := entry{
		Page: page, Started: e.Started.Format(time.RFC3339Nano),
		Request: &request{Method: e.Method, URL: e.URL, message: storedMessage(e.Request), Query: []pair{}},
		Response: &response{
			Status: &e.Status, StatusText: http.StatusText(e.Status), message: storedMessage(e.Response),
			Content: storedContent(e.Response), RedirectURL: e.Response.Header.Get("Location"),
		},
	}
	_, query, _ := strings.Cut(e.URL, "?")
	params.EditQuery(query, func(name, value string) string {
		out.Request.Query = append(out.Request.Query, pair{name, anyText(value)})
		return value
	})
	if len(e.Request.Body) > 0 {
		out.Request.Post = new(storedContent(e.Request))
		out.Request.Post.Size = nil
	}
	if e.NoBody {
		out.Response.Content.Size, out.Response.Content.Text = new(1), nil
	}
	return out
}

func storedMessage(m Message) message {
	out := message{HTTPVersion: "HTTP/1.1", Cookies: []cookie{}, Headers: []pair{}, HeadersSize: -1, BodySize: len(m.Body)}
	for _, name := range slices.Sorted(maps.Keys(m.Header)) {
		for _, value := range m.Header[name] {
			out.Headers = append(out.Headers, pair{name, anyText(value)})
		}
	}
	return out
}

// storedContent keeps a body as text only where every reader will take it for the same bytes.
func storedContent(m Message) content {
	out := content{Size: new(len(m.Body)), Type: m.Header.Get("Content-Type"), Text: new(string(m.Body))}
	if !isASCII(m.Body) && (!utf8.Valid(m.Body) || !saysUTF8(out.Type)) {
		out.Text, out.Encoding = new(base64.StdEncoding.EncodeToString(m.Body)), "base64"
	}
	return out
}

func isASCII(text []byte) bool {
	return !slices.ContainsFunc(text, func(b byte) bool { return b >= utf8.RuneSelf || b == 0 })
}

func saysUTF8(contentType string) bool {
	kind, options, _ := mime.ParseMediaType(contentType) // what is malformed says nothing
	return strings.EqualFold(options["charset"], "utf-8") || strings.HasSuffix(kind, "json")
}
