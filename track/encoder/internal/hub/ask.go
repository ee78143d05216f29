package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
)

// A remoteFile is what the Hub says of a file.
type remoteFile struct {
	name, commit string
	etag         string // its SHA-256, or for a small file Git's hash
	size         int64  // 0 if it is not known
}

func (r *Repository) ask(ctx context.Context, client *http.Client, method, revision, name string) (*http.Response, error) {
	endpoint := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	address := endpoint + "/" + r.name + "/resolve/" + url.PathEscape(revision) + "/" + (&url.URL{Path: name}).EscapedPath()
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "identity") // so that the length is the file's
	if token := token(); token != "" {
		request.Header.Set("Authorization", "Bearer "+token) // net/http drops it on a redirect to another domain
	}
	return client.Do(request)
}

// describe asks about the commit once that is known, so that the files belong together even if the branch moves on.
func (r *Repository) describe(ctx context.Context, name string) (remoteFile, error) {
	client := *r.opts.Client
	client.CheckRedirect = stayOnHub
	response, err := r.ask(ctx, &client, http.MethodHead, cmp.Or(r.commit, r.opts.Revision), name)
	if err != nil {
		return remoteFile{}, fmt.Errorf("download: %w", err)
	}
	_ = response.Body.Close() // there is none
	if response.StatusCode >= http.StatusBadRequest {
		return remoteFile{}, r.refusal(response, name)
	}
	header := response.Header
	file := remoteFile{name: name, commit: cmp.Or(r.commit, header.Get("X-Repo-Commit"))}
	file.etag = strings.Trim(strings.TrimPrefix(cmp.Or(header.Get("X-Linked-Etag"), header.Get("ETag")), "W/"), `"`)
	if !isCommit(file.commit) || !matches(`^([0-9a-f]{40}|[0-9a-f]{64})$`, file.etag) {
		return remoteFile{}, fmt.Errorf("download: %s names no commit or no checksum", response.Request.URL.Host)
	}
	if size, err := strconv.ParseInt(header.Get("X-Linked-Size"), 10, 64); err == nil {
		file.size = size
	} else if response.StatusCode == http.StatusOK {
		file.size = max(0, response.ContentLength)
	}
	return file, nil
}

// stayOnHub stops at a redirect to the server that sends a large file: it is the Hub that names the checksum.
func stayOnHub(next *http.Request, before []*http.Request) error {
	const maxRedirects = 10
	if len(before) >= maxRedirects {
		return errors.New("too many redirects")
	}
	if next.Response.Header.Get("X-Repo-Commit") != "" && next.URL.Host != before[len(before)-1].URL.Host {
		return http.ErrUseLastResponse
	}
	return nil
}

func (r *Repository) refusal(response *http.Response, name string) error {
	switch status := response.StatusCode; {
	case status == http.StatusNotFound && r.commit != "":
		// An empty file says so to later runs, as it does for Python's clients. A read-only cache does without.
		_ = write(r.path(".no_exist", r.commit, name), "")
		return fs.ErrNotExist
	case status == http.StatusNotFound, status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fmt.Errorf("there is no such folder, and %w: check the name and revision, or set HF_TOKEN for a private model",
			unwelcome(response))
	}
	return fmt.Errorf("download: %w", unwelcome(response))
}

func unwelcome(response *http.Response) error {
	return fmt.Errorf("%s answers %s", response.Request.URL.Host, response.Status)
}
