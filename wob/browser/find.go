package browser

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/wob/internal/hosts"
)

// ErrNotFound is the error for a missing browser. Its text says what to install.
var ErrNotFound = errors.New("no browser found")

const pathVariable = "DIALOGKIT_BROWSER"

// Find returns the program that opts stand for: their Path, or else $DIALOGKIT_BROWSER, or else the first
// Chromium, Chrome or Edge on PATH or in its usual place. A headless shell, which is fastest, comes first
// unless the window is to be visible.
func Find(opts *Options) (string, error) {
	opts = cmp.Or(opts, &Options{})
	names := []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge",
		"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		`C:\Program Files\Google\Chrome\Application\chrome.exe`, `C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
	}
	install := "chromium"
	if !opts.Visible {
		names = append([]string{"chromium-headless-shell", "chrome-headless-shell", "headless-shell", "headless_shell"}, names...)
		install = "chromium-headless-shell"
	}
	place := "on PATH"
	named := os.Getenv(pathVariable)
	if opts.Visible && strings.Contains(named, "headless") {
		named = ""
	}
	if named = cmp.Or(opts.Path, named); named != "" {
		names, place = []string{named}, "at "+named
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%w %s: install Chromium or Chrome (on Debian: apt-get install %s fonts-liberation), or set %s to its path",
		ErrNotFound, place, install, pathVariable)
}

func lacksDisplay() bool {
	return runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == ""
}

// drawsOnDemand reports whether the program at path will take our word for when to draw.
func drawsOnDemand(path string, site Site, opts Options) bool {
	return site.DrawOnDemand && !opts.RealTime && !opts.Visible && runtime.GOOS == "linux" && strings.Contains(filepath.Base(path), "headless")
}

func flags(site Site, opts Options, onDemand, asRoot bool) []string {
	all := []string{
		"--no-first-run", "--no-default-browser-check", "--mute-audio", "--password-store=basic", "--use-mock-keychain",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-default-apps",
		"--disable-extensions", "--disable-breakpad", "--disable-quic", "--disable-dev-shm-usage",
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--disable-back-forward-cache", "--disable-popup-blocking",
		// The same pixels on every machine and in every run.
		"--force-device-scale-factor=1", "--force-color-profile=srgb", "--lang=en-US", "--disable-gpu",
		"--disable-smooth-scrolling", "--disable-partial-raster", "--disable-checker-imaging",
		// Frames stay in their page's process, where our scripts reach them.
		"--disable-site-isolation-trials", "--disable-features=IsolateSandboxedIframes,Translate,MediaRouter,PaintHolding,WebRtcHideLocalIpsWithMdns",
	}
	switch {
	case opts.Visible:
		all = append(all, "--no-startup-window")
	case onDemand:
		all = append(all, "--headless", "--deterministic-mode", "--allow-pre-commit-input", "--in-process-gpu")
	default:
		// A screenshot waits for frames, which at 60 a second take longer than all else.
		all = append(all, "--headless", "--disable-frame-rate-limit")
	}
	if site.Accessible {
		all = append(all, "--force-renderer-accessibility")
	}
	if asRoot {
		all = append(all, "--no-sandbox") // Chromium does not start as root without it
	}
	return slices.Concat(all, opts.Flags, networkFlags(site.Hosts))
}

// networkFlags close what interception cannot see: WebSockets, prefetching, preconnecting and WebRTC.
// The resolver's rules apply to IP addresses too.
func networkFlags(allowed []string) []string {
	if slices.Contains(allowed, "*") {
		return nil
	}
	var rules strings.Builder
	for _, host := range allowed {
		if name, port := hosts.Split(host); port == "" {
			fmt.Fprintf(&rules, "EXCLUDE %s, ", name)
		} else {
			fmt.Fprintf(&rules, "MAP %s %[1]s, ", host)
		}
	}
	return []string{
		"--host-resolver-rules=" + rules.String() + "MAP * ~NOTFOUND", "--no-proxy-server",
		"--force-webrtc-ip-handling-policy=disable_non_proxied_udp", "--webrtc-ip-handling-policy=disable_non_proxied_udp",
	}
}
