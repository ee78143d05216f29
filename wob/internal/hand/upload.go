package hand

import (
	"context"
	"io/fs"
	"mime"
	"path"
	"strings"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
)

// maxUploadBytes keeps the files of one action, in base64, within a message to the browser.
const maxUploadBytes = 32 << 20

type file struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Data []byte `json:"data"`
}

// upload hands the page the files' contents and never their paths, so it works with a remote browser too.
func (m *move) upload(ctx context.Context, a wob.Action) error {
	files, err := m.load(strings.Split(a.Text, "\n"))
	if err != nil {
		return err
	}
	if err := m.run(ctx, "forgetChooser", a.Ref, ""); err != nil {
		return err
	}
	if a.Kind == wob.KindUploadAt {
		err = m.perform(ctx, wob.Click(a.At))
	} else {
		err = m.click(ctx, wob.ClickElement(a.Ref))
	}
	if err == nil {
		_, err = call(ctx, m.Hand, "choose", a.Ref, files)
	}
	return err
}

func (m *move) load(names []string) (files []file, _ error) {
	if m.Files == nil {
		return nil, browser.Misfit("the task has no files to upload")
	}
	var total int64
	for _, name := range names {
		name = path.Clean(name)
		info, err := fs.Stat(m.Files, name)
		if err != nil || !info.Mode().IsRegular() {
			offered, _ := fs.Glob(m.Files, "*") // the pattern is valid
			return nil, misfitf("there is no file %.200q to upload; the task has %.500s", name, strings.Join(offered, ", "))
		}
		if total += info.Size(); total > maxUploadBytes {
			return nil, misfitf("the files are over the limit of %d MiB", maxUploadBytes>>20)
		}
		data, err := fs.ReadFile(m.Files, name)
		if err != nil {
			return nil, err
		}
		kind, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(name)), ";")
		files = append(files, file{path.Base(name), kind, data})
	}
	return files, nil
}
