package corpora

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

// NamedOrFile returns the bundled thing of that name, or else reads the file.
func NamedOrFile[T any](name string, bundled func(string) (T, error), read func(io.Reader) (T, error)) (T, error) {
	v, unknown := bundled(name)
	if unknown == nil {
		return v, nil
	}
	v, err := ReadFile(name, read)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		err = fmt.Errorf("%w; there is no such file either", unknown)
	}
	return v, err
}

// Domain returns a bundled domain, or the one domain of a file.
func Domain(name string) (ontology.Domain, error) {
	return NamedOrFile(name, builtin.Load, func(r io.Reader) (ontology.Domain, error) {
		domains, err := ontology.Read(r, nil)
		if err == nil && len(domains) > 1 {
			err = fmt.Errorf("%s: domains: expected one domain, found %d", name, len(domains))
		}
		if err != nil {
			return nil, err
		}
		return domains[0], nil
	})
}
