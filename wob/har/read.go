package har

import (
	"archive/zip"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/wob/internal/params"
)

// ReadOptions are the settings of [Read]. Nil or zero means the default.
type ReadOptions struct {
	MaxBytes int // of the file, and of all bodies, after decompression; 256 MiB
	MaxDepth int // of nesting; 200
	// Attachments holds the bodies that Playwright saves as files of their own. [ReadFile] sets it.
	Attachments fs.FS
}

// ReadFile reads a HAR file with any attachments beside it, or a .zip of both as Playwright saves it.
func ReadFile(path string, opts *ReadOptions) (_ *Archive, err error) {
	settings := *cmp.Or(opts, &ReadOptions{})
	var f fs.File
	if strings.EqualFold(filepath.Ext(path), ".zip") {
		zipped, err := zip.OpenReader(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		defer func() { _ = zipped.Close() }() // only read
		names, _ := fs.Glob(zipped, "*.har")  // the pattern is valid
		if len(names) != 1 {
			return nil, fmt.Errorf("%s: expected one .har file in it, found %d", path, len(names))
		}
		settings.Attachments = zipped
		f, err = zipped.Open(names[0])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	} else {
		if f, err = os.Open(path); err != nil {
			return nil, err
		}
		settings.Attachments = os.DirFS(filepath.Dir(path))
	}
	defer func() { _ = f.Close() }() // only read
	a, err := read(f, settings)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return a, nil
}

// Read reads a HAR file, gzipped or not. An error names the entry. Entries that are not HTTP, such as
// WebSockets and data: URLs, are left out. The entries of another tool's file make up one episode.
func Read(r io.Reader, opts *ReadOptions) (*Archive, error) {
	a, err := read(r, *cmp.Or(opts, &ReadOptions{}))
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	return a, nil
}

func read(r io.Reader, opts ReadOptions) (*Archive, error) {
	limit := cmp.Or(opts.MaxBytes, textio.MaxRecordBytes)
	data, err := textio.ReadAll(r, limit)
	if err != nil {
		return nil, err
	}
	var f file[json.RawMessage]
	if err := textio.DecodeJSON(textio.Record{Data: data, Line: 1}, cmp.Or(opts.MaxDepth, textio.MaxDepth), &f); err != nil {
		return nil, err
	}
	if f.Log == nil || f.Log.Entries == nil {
		return nil, errors.New(`expected a HAR file, which has "log" and in it "entries"`)
	}
	if major, _, _ := strings.Cut(f.Log.Version, "."); major != "1" && major != "" {
		return nil, fmt.Errorf("the file is HAR %.20s; expected 1.2", f.Log.Version)
	}
	if f.Log.Creator.Name == creator {
		version, _ := strconv.Atoi(f.Log.Creator.Version) // 0 is refused
		if err := textio.CheckVersion("archive's creator", version, creatorVersion); err != nil {
			return nil, err
		}
	}
	a, total := &Archive{}, 0
	for i, raw := range f.Log.Entries {
		var in entry
		e, err := Entry{}, textio.Reword(json.Unmarshal(raw, &in))
		if err == nil {
			e, err = in.restore(opts.Attachments)
		}
		if total += len(e.Request.Body) + len(e.Response.Body); total > limit {
			err = textio.TooLarge("the archive", limit, "MaxBytes")
		}
		if err != nil {
			return nil, fmt.Errorf("entry %d%s: %w", i+1, in.label(), err)
		}
		if f.Log.Creator.Name == creator {
			e.Page = in.Page
		}
		if e.URL != "" {
			a.Entries = append(a.Entries, e)
		}
	}
	if len(a.Entries) > 0 {
		a.Date = a.Entries[0].Started
	}
	if len(f.Log.Pages) > 0 {
		if a.Date, err = parseTime(f.Log.Pages[0].Started); err != nil {
			return nil, fmt.Errorf("page 1: %w", err)
		}
	}
	return a, nil
}

func parseTime(text string) (time.Time, error) {
	for _, layout := range []string{time.RFC3339Nano, "2006-01-02T15:04:05.999999999Z0700", "2006-01-02T15:04:05.999999999"} {
		if t, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return t.UTC(), nil
		}
	}
	if text == "" {
		return time.Time{}, nil
	}
	return time.Time{}, fmt.Errorf("startedDateTime is %.40q; expected a time such as 2027-03-01T09:00:00Z", text)
}

func (in entry) label() string {
	if in.Request == nil || in.Request.URL == "" {
		return ""
	}
	return fmt.Sprintf(" (%.20s %.200s)", in.Request.Method, in.Request.URL)
}

// restore returns the zero Entry for one that is not HTTP.
func (in entry) restore(attachments fs.FS) (e Entry, err error) {
	switch {
	case in.Request == nil || in.Request.Method == "" || in.Request.URL == "":
		return e, errors.New(`expected a "request" with a method and a URL`)
	case in.Response == nil || in.Response.Status == nil:
		return e, errors.New(`expected a "response" with a status`)
	}
	address, _, _ := strings.Cut(params.EscapeStrays(in.Request.URL), "#")
	if scheme, _, ok := strings.Cut(address, ":"); ok && !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") {
		return e, nil
	}
	if u, err := url.Parse(address); err != nil || u.Host == "" {
		return e, errors.New("expected a whole, well-formed URL")
	}
	e = Entry{Method: in.Request.Method, URL: address, Status: max(*in.Response.Status, 0)}
	if e.Status != 0 && (e.Status < 100 || e.Status > 999) {
		return e, fmt.Errorf("the status is %d; expected 100 to 999, or 0 for a failure", e.Status)
	}
	if e.Started, err = parseTime(in.Started); err != nil {
		return e, err
	}
	if e.Request, err = restoreMessage(in.Request.Headers, *cmp.Or(in.Request.Post, &content{}), attachments); err != nil {
		return e, fmt.Errorf("postData: %w", err)
	}
	body := in.Response.Content
	if e.Response, err = restoreMessage(in.Response.Headers, body, attachments); err == nil {
		err = e.Response.unpack()
	}
	if err != nil {
		return e, fmt.Errorf("content: %w", err)
	}
	e.mend(*in.Response)
	return e, nil
}

// mend turns what a browser's tools note of an answer back into one that can be served.
func (e *Entry) mend(in response) {
	header, body := e.Response.Header, in.Content
	if in.RedirectURL != "" && header.Get("Location") == "" {
		header.Set("Location", in.RedirectURL)
	}
	cached := e.Status == http.StatusNotModified
	if cached {
		e.Status = http.StatusOK // the body is the cache's, which a replay does not have
	}
	if e.Status/100 == 2 && e.Method != http.MethodHead && e.lacksBody(body, cached) {
		e.NoBody, e.Response.Body = true, nil
	}
	restoreCookies(header, in.Cookies)
	// Text has been turned into UTF-8, whatever the page says of itself.
	if kind := header.Get("Content-Type"); body.Encoding == "" && body.File == "" && !isASCII(e.Response.Body) && !saysUTF8(kind) && kind != "" {
		kind, _, _ = strings.Cut(kind, ";")
		header.Set("Content-Type", kind+"; charset=utf-8")
	}
}

// lacksBody reports whether the tool left an answer's body out, or kept only its start.
func (e *Entry) lacksBody(noted content, cached bool) bool {
	const firefoxLimit, byteOrderMark = 1 << 20, 3
	kept, size := len(e.Response.Body), *cmp.Or(noted.Size, new(int))
	if kept == 0 {
		unnoted := noted.Size == nil && noted.Text == nil && noted.File == "" && e.Status == http.StatusOK
		return size > 0 || cached || unnoted
	}
	// Text that was sent in UTF-16 is stored in fewer bytes.
	if strings.Contains(strings.ToLower(e.Response.Header.Get("Content-Type")), "utf-16") {
		return false
	}
	missing := size - kept
	return missing > byteOrderMark && (missing > size/3 || kept >= firefoxLimit)
}

func restoreMessage(headers []pair, body content, attachments fs.FS) (m Message, err error) {
	m.Header = http.Header{}
	for _, h := range headers {
		// HTTP/2's pseudo-headers start with a colon. Chrome joins repeated headers with newlines.
		for value := range strings.SplitSeq(string(h.Value), "\n") {
			if !strings.HasPrefix(h.Name, ":") {
				m.Header.Add(h.Name, value)
			}
		}
	}
	if m.Header.Get("Content-Type") == "" && strings.Contains(body.Type, "/") {
		m.Header.Set("Content-Type", body.Type)
	}
	text := *cmp.Or(body.Text, new(string))
	switch {
	case body.File != "":
		m.Body, err = readAttachment(attachments, body.File)
	case body.Encoding == "base64":
		m.Body, err = base64.StdEncoding.DecodeString(text)
	case body.Encoding != "" && !strings.HasPrefix(strings.ToLower(body.Encoding), "utf"):
		err = fmt.Errorf("the encoding is %.20q; expected base64 or none", body.Encoding)
	case text != "":
		m.Body = []byte(text)
	case len(body.Params) > 0:
		form := url.Values{}
		for _, p := range body.Params {
			form.Add(p.Name, string(p.Value))
		}
		m.Body = []byte(form.Encode())
		m.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	return m, err
}

func readAttachment(attachments fs.FS, name string) ([]byte, error) {
	if attachments == nil {
		return nil, fmt.Errorf("the body is in the file %q, and no Attachments were given", name)
	}
	f, err := attachments.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // only read
	return readLimited(f)
}
