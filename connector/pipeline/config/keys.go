package config

import (
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// Dream's tools keep notes of their own under metadata and source.

func rootKeys() []string {
	return []string{"services", "connectors", "classes", "dialog_formatters", "response_formatters", "metadata"}
}

func serviceKeys() []string {
	return []string{
		"connector", "dialog_formatter", "response_formatter", "state_manager_method",
		"previous_services", "required_previous_services", "tags", "is_enabled", "source",
	}
}

// The other protocols hand their keys to a class, which may take any.
func httpKeys() []string {
	return []string{"protocol", "url", "urllist", "timeout", "batch_size", "num_workers"}
}

// checkKeys warns of each unknown key. DeepPavlov ignores them, so a config may have some on purpose.
func (c *Config) checkKeys(n tree.Node, known []string) {
	for key, value := range n.Pairs() {
		if !isAmong(key, known) && !isMisspelt(n, key, known) {
			c.Warnings = append(c.Warnings, unknownKey(key, value, known).Error())
		}
	}
	c.checkSpelling(n, known)
}

// checkSpelling notes the keys without which a pipeline would run, but not as it was meant to.
func (c *Config) checkSpelling(n tree.Node, known []string) {
	for key, value := range n.Pairs() {
		if isMisspelt(n, key, known) {
			fault := unknownKey(key, value, known)
			c.Warnings, c.misspelt = append(c.Warnings, fault.Error()), append(c.misspelt, fault)
		}
	}
}

// isMisspelt is true of an unknown key that resembles a known one which n lacks.
func isMisspelt(n tree.Node, key string, known []string) bool {
	meant, near := suggest.Nearest(key, known)
	return near && !isAmong(key, known) && !n.Field(meant).Exists()
}

func isAmong(key string, known []string) bool {
	return slices.ContainsFunc(known, func(k string) bool { return words.Key(k) == words.Key(key) })
}

func unknownKey(key string, value tree.Node, known []string) error {
	return fmt.Errorf("line %d: %w", value.Line(), suggest.Unknown("key", key, known))
}
