package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

func (p *rasaParser) readTree(fsys fs.FS, root string) error {
	return fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		hidden := strings.HasPrefix(path.Base(name), ".")
		switch {
		case err != nil:
			return err
		case name == root && entry.IsDir():
			return nil
		case name == root:
		case entry.IsDir() && hidden:
			return fs.SkipDir
		case entry.IsDir() && slices.Contains([]string{"tests", "train_test_split"}, entry.Name()):
			p.Skipped = append(p.Skipped, name+": the folder, which is for Rasa's tests")
			return fs.SkipDir
		case entry.IsDir(), hidden, !isYAML(name):
			return nil
		}
		if err := p.readNamed(fsys, name); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
}

func isYAML(name string) bool {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return extension == ".yml" || extension == ".yaml"
}

func (p *rasaParser) readNamed(fsys fs.FS, name string) error {
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // only read
	data, err := p.readText(file)
	if p.file = name; err != nil {
		return err
	}
	// A project has YAML files of all sorts, and those of other tools need not be ones that we can parse.
	if bytes.Contains(data, []byte("nlu")) {
		if err = p.readFile(data); !errors.Is(err, errNoNLU) {
			return err
		}
	}
	p.otherFiles = append(p.otherFiles, name)
	return nil
}

// readText counts the items of lists as they come, so that too many are refused before any is parsed.
func (p *rasaParser) readText(r io.Reader) ([]byte, error) {
	in, err := textio.Decode(r)
	if err != nil {
		return nil, err
	}
	data, fits, err := textio.ReadUpTo(&itemCounter{in: in, parser: p}, p.MaxRecordBytes)
	if err == nil && !fits {
		err = textio.TooLarge("the file", p.MaxRecordBytes, "MaxRecordBytes")
	}
	return data, err
}

// An itemCounter counts the lines that start with a dash.
type itemCounter struct {
	in     *bufio.Reader
	parser *rasaParser
	inLine bool // past the line's indent
}

func (c *itemCounter) Read(buffer []byte) (int, error) {
	n, err := c.in.Read(buffer)
	for line := range bytes.Lines(buffer[:n]) {
		line = bytes.TrimLeft(line, " ")
		if !c.inLine && bytes.HasPrefix(line, []byte("-")) {
			c.parser.sentences++
		}
		c.inLine = (c.inLine || len(line) > 0) && !bytes.HasSuffix(line, []byte("\n"))
	}
	if c.parser.sentences > c.parser.MaxSentences {
		return 0, fmt.Errorf("the data is over the limit of %d examples and other items (MaxSentences)", c.parser.MaxSentences)
	}
	return n, err
}
