package encoder_test

import (
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track/encoder"
)

const commit = "0123456789abcdef0123456789abcdef01234567"

// A mockHub answers as the Hub does: it redirects to itself for a small file, and to another server for the weights.
type mockHub struct {
	files    fstest.MapFS
	home     string
	requests atomic.Int32
	token    atomic.Pointer[string]
	send     func(w http.ResponseWriter, r *http.Request, weights []byte)
}

func sendWhole(w http.ResponseWriter, _ *http.Request, weights []byte) { _, _ = w.Write(weights) }

func startHub(t *testing.T) *mockHub {
	h := &mockHub{files: tiny().Files(), home: t.TempDir(), send: sendWhole}
	delete(h.files, "sentence_bert_config.json") // to have a file that is asked for and missing
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.send(w, r, h.files[weightsFile].Data)
	}))
	t.Cleanup(storage.Close)
	mux := http.NewServeMux()
	mux.HandleFunc("/acme/tiny/resolve/{revision}/{file...}", func(w http.ResponseWriter, r *http.Request) {
		h.requests.Add(1)
		h.token.Store(new(r.Header.Get("Authorization")))
		name, revision := r.PathValue("file"), r.PathValue("revision")
		file, ok := h.files[name]
		w.Header().Set("X-Repo-Commit", commit)
		switch {
		case !ok || revision != "main" && revision != commit:
			http.NotFound(w, r)
		case name == weightsFile:
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(file.Data)))
			w.Header().Set("X-Linked-Size", strconv.Itoa(len(file.Data)))
			http.Redirect(w, r, storage.URL, http.StatusFound)
		default:
			http.Redirect(w, r, "/small/"+name, http.StatusTemporaryRedirect)
		}
	})
	mux.HandleFunc("/small/{file...}", func(w http.ResponseWriter, r *http.Request) {
		data := h.files[r.PathValue("file")].Data
		w.Header().Set("X-Repo-Commit", commit)
		w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data))))
		w.Header().Set("Content-Length", strconv.Itoa(len(data)))
		_, _ = w.Write(data)
	})
	hub := httptest.NewServer(mux)
	t.Cleanup(hub.Close)
	for _, variable := range strings.Fields(`HF_HUB_CACHE HUGGINGFACE_HUB_CACHE HF_HUB_OFFLINE TRANSFORMERS_OFFLINE
		HF_TOKEN HF_TOKEN_PATH HF_HUB_DISABLE_IMPLICIT_TOKEN HF_HUB_DOWNLOAD_TIMEOUT`) {
		t.Setenv(variable, "")
	}
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("HF_HOME", h.home)
	return h
}

func (h *mockHub) cached(parts ...string) string {
	return filepath.Join(h.home, "hub", "models--acme--tiny", filepath.Join(parts...))
}

func TestDownloadsOnceIntoTheUsualCache(t *testing.T) {
	h := startHub(t)
	progress := map[string][2]int64{}
	first, err := encoder.Open(t.Context(), "acme/tiny", &encoder.Options{
		Progress: func(file string, done, total int64) { progress[file] = [2]int64{done, total} },
	})
	testenv.OK(t, err)
	testenv.Equal(t, open(t, h.files, nil).ID(), first.ID())
	testenv.Equal(t, commit, string(testenv.Must(os.ReadFile(h.cached("refs", "main")))))
	for name, file := range h.files {
		testenv.Equal(t, file.Data, testenv.Must(os.ReadFile(h.cached("snapshots", commit, name))))
		testenv.Equal(t, [2]int64{int64(len(file.Data)), int64(len(file.Data))}, progress[name])
	}
	requests := h.requests.Load()
	for _, opts := range []*encoder.Options{nil, {Offline: true}, {Revision: commit}} {
		testenv.Equal(t, first.ID(), testenv.Must(encoder.Open(t.Context(), "acme/tiny", opts)).ID())
	}
	testenv.Equal(t, requests, h.requests.Load())

	testenv.OK(t, os.Truncate(h.cached("snapshots", commit, weightsFile), 50_000))
	_, err = encoder.Open(t.Context(), "acme/tiny", nil)
	testenv.WantError(t, err, weightsFile, "cut short", h.cached())
}

func TestSeveralMayDownloadAtOnce(t *testing.T) {
	startHub(t)
	errs := make([]error, 4)
	var openers sync.WaitGroup
	for i := range errs {
		openers.Go(func() { _, errs[i] = encoder.Open(t.Context(), "acme/tiny", nil) })
	}
	openers.Wait()
	testenv.OK(t, errors.Join(errs...))
}

func TestAFailedDownloadLeavesNothingBehind(t *testing.T) {
	for want, send := range map[string]func(http.ResponseWriter, *http.Request, []byte){
		"checksum":  func(w http.ResponseWriter, r *http.Request, data []byte) { sendWhole(w, r, make([]byte, len(data))) },
		"broke off": func(w http.ResponseWriter, r *http.Request, data []byte) { sendWhole(w, r, data[:100]) },
		"503":       func(w http.ResponseWriter, _ *http.Request, _ []byte) { w.WriteHeader(http.StatusServiceUnavailable) },
	} {
		t.Run(want, func(t *testing.T) {
			h := startHub(t)
			h.send = send
			_, err := encoder.Open(t.Context(), "acme/tiny", nil)
			testenv.WantError(t, err, weightsFile, want)
			testenv.Equal(t, len(h.files)-1, len(testenv.Must(os.ReadDir(h.cached("blobs")))))
			h.send = sendWhole
			testenv.Must(encoder.Open(t.Context(), "acme/tiny", nil))
		})
	}
}

func TestAStalledDownloadEnds(t *testing.T) {
	h := startHub(t)
	h.send = func(_ http.ResponseWriter, r *http.Request, _ []byte) { <-r.Context().Done() }
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.2")
	_, err := encoder.Open(t.Context(), "acme/tiny", nil)
	testenv.WantError(t, err, "nothing came for 200ms")
}

func TestOfflineAsksNobody(t *testing.T) {
	h := startHub(t)
	_, byOption := encoder.Open(t.Context(), "acme/tiny", &encoder.Options{Offline: true})
	t.Setenv("HF_HUB_OFFLINE", "true")
	_, byVariable := encoder.Open(t.Context(), "acme/tiny", nil)
	if !errors.Is(byOption, encoder.ErrNotCached) || !errors.Is(byVariable, encoder.ErrNotCached) || h.requests.Load() > 0 {
		t.Errorf("got %v and %v after %d requests", byOption, byVariable, h.requests.Load())
	}
}

func TestNamesThatTheHubLacks(t *testing.T) {
	startHub(t)
	_, err := encoder.Open(t.Context(), "acme/tinny", nil)
	testenv.WantError(t, err, "acme/tinny", "404", "check the name")
	_, err = encoder.Open(t.Context(), "acme/tiny", &encoder.Options{Revision: "v2"})
	testenv.WantError(t, err, "404", "revision")
	_, err = encoder.Open(t.Context(), "acme/tiny", &encoder.Options{Revision: "../v2"})
	testenv.WantError(t, err, "not a branch")
}

func TestTheWeightsOfAnUnknownModelAreNotDownloaded(t *testing.T) {
	h := startHub(t)
	replace(h.files, "config.json", `"bert"`, `"t5"`)
	_, err := encoder.Open(t.Context(), "acme/tiny", nil)
	testenv.WantError(t, err, `"t5"`)
	testenv.Equal(t, 1, len(testenv.Must(os.ReadDir(h.cached("blobs")))))
}

func TestFollowsTheUsualVariables(t *testing.T) {
	h := startHub(t)
	testenv.OK(t, os.WriteFile(filepath.Join(h.home, "token"), []byte("saved\n"), 0o600))
	for variable, want := range map[string]string{"": "Bearer saved", "given": "Bearer given"} {
		cache := t.TempDir()
		t.Setenv("HF_HUB_CACHE", cache)
		t.Setenv("HF_TOKEN", variable)
		testenv.Must(encoder.Open(t.Context(), "acme/tiny", nil))
		testenv.Equal(t, want, *h.token.Load())
		testenv.Must(os.Stat(filepath.Join(cache, "models--acme--tiny", "refs", "main")))
	}
}
