// Package hosts matches URLs against the hosts that a task allows.
package hosts

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Split parts a host's name from its port, which may be "".
func Split(host string) (name, port string) {
	if name, port, err := net.SplitHostPort(host); err == nil {
		return name, port
	}
	return strings.Trim(host, "[]"), ""
}

// Check refuses what is no host, such as a URL.
func Check(allowed []string) error {
	valid := regexp.MustCompile(`^(\*|\*\.[\w.-]+|([\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?)$`)
	for _, host := range allowed {
		if !valid.MatchString(host) {
			return fmt.Errorf("host %q: expected one like example.com, *.example.com or 127.0.0.1:8080", host)
		}
	}
	return nil
}

// Allow reports whether u is at one of the allowed hosts.
func Allow(allowed []string, u *url.URL) bool {
	name := strings.ToLower(u.Hostname())
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	return slices.ContainsFunc(allowed, func(host string) bool {
		wantName, wantPort := Split(strings.ToLower(host))
		if suffix, wild := strings.CutPrefix(wantName, "*"); wild {
			return strings.HasSuffix(name, suffix)
		}
		return name == wantName && (wantPort == "" || wantPort == port)
	})
}
