package llm

import (
	"errors"
	"strings"
)

// An apiKey keeps itself out of errors, since a server may echo it.
type apiKey string

func (k apiKey) isIn(text string) bool { return k != "" && strings.Contains(text, string(k)) }

func (k apiKey) hide(text string) string {
	if !k.isIn(text) {
		return text
	}
	return strings.ReplaceAll(text, string(k), "[API key]")
}

// scrub rebuilds an error rather than wrap it, so that unwrapping finds no key either.
func (k apiKey) scrub(err error) error {
	if err != nil && k.isIn(err.Error()) {
		return errors.New(k.hide(err.Error()))
	}
	return err
}

// withhold replaces an error about a text that has the key, since it may quote a part of it.
func (k apiKey) withhold(err error, about string) error {
	if k.isIn(about) {
		return errors.New("the details are withheld, as it has the API key in it")
	}
	return k.scrub(err)
}
