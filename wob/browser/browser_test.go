//go:build linux

package browser_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/internal/serve"
)

const home = "http://test.localhost/"

func showing(html string) browser.Site {
	return browser.Site{View: image.Pt(300, 200), Transport: serve.Transport(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html><body style='margin:0'>"+html)
	}))}
}

func load(t *testing.T, site browser.Site, opts *browser.Options) browser.Page {
	t.Helper()
	browsertest.Need(t)
	page := browsertest.Keep(browser.Open(t.Context(), site, opts))(t)
	testenv.OK(t, page.Load(t.Context(), home))
	return page
}

func text(t *testing.T, page browser.Page, expression string) string {
	t.Helper()
	value, err := browser.Evaluate[string](t.Context(), page, "(async () => String(await ("+expression+")))()")
	testenv.OK(t, err)
	return value
}

func TestAWindowNeedsADisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	_, err := browser.Open(t.Context(), showing(""), &browser.Options{Path: testenv.Must(os.Executable()), Visible: true})
	testenv.WantError(t, err, "needs a display")
}

func TestInput(t *testing.T) {
	for _, onDemand := range []bool{false, true} {
		site := showing(`<textarea id=box style="width:90px;height:40px;display:block"></textarea>
			<div style="display:flex"><div draggable=true style="width:50px;height:50px" ondragstart="event.dataTransfer.setData('text', 'parcel')"></div>
			<div style="width:200px" ondragover="event.preventDefault()" ondrop="log.push(event.dataTransfer.getData('text'))"></div></div>
			<div style="height:50px;overflow:auto" onscroll="log.push(this.scrollTop)"><p style="height:500px"></div>
			<script>log = []; box.onkeydown = e => { if (e.key === 'Enter') log.push(e.code + e.keyCode); }</script>`)
		site.DrawOnDemand = onDemand
		page := load(t, site, nil)
		do := func(actions ...wob.Action) {
			for _, a := range actions {
				testenv.OK(t, page.Perform(t.Context(), a))
			}
		}
		do(wob.Click(wob.Point{X: 9, Y: 9}), wob.TypeText("Öl 中😀&x"), wob.PressKey("<Backspace>"), wob.PressKey("S-1"), wob.PressKey("<Numpad7>"),
			wob.PressKey("M-a"), wob.PressKey("C-x"), wob.PressKey("C-v"), wob.PressKey("<NumpadEnter>"), wob.PressKey("C-v"),
			wob.Drag(wob.Point{X: 25, Y: 70}, wob.Point{X: 150, Y: 70}), wob.ScrollDown(wob.Point{X: 50, Y: 120}))
		testenv.Equal(t, "Öl 中😀&!7\nÖl 中😀&!7,NumpadEnter13,parcel,50", text(t, page, "[box.value, log]"))
		testenv.OK(t, page.Load(t.Context(), home))
		do(wob.Click(wob.Point{X: 9, Y: 9}), wob.PressKey("C-v"))
		testenv.Equal(t, "", text(t, page, "box.value"))
	}
}

func TestPageTime(t *testing.T) {
	site := showing(`<style>@keyframes grow { to { width: 1000px } }</style><div id=bar style="width:0;animation:grow 1s linear"></div><script>
		log = [];
		setTimeout(() => Promise.resolve().then(() => log.push('late ' + performance.now())), 250);
		setInterval(() => log.push(Date.now() % 1000), 120);
		requestAnimationFrame(time => log.push('frame ' + time));
		clearTimeout(setTimeout(() => log.push('never')));
	</script>`)
	site.Date = time.Date(2031, 5, 6, 7, 0, 0, 0, time.UTC)
	page := load(t, site, nil)
	time.Sleep(300 * time.Millisecond)
	testenv.Equal(t, ",0,2031-05-06T07:00:00.000Z,5/6/2031", text(t, page, "[log, bar.offsetWidth, new Date().toISOString(), new Intl.DateTimeFormat().format()]"))
	testenv.Equal(t, "frame 16,120,240,late 250,300", text(t, page, "__wob.advance(300).then(() => [log, bar.offsetWidth])"))
	testenv.Equal(t, "true", text(t, page, "(() => { for (const end = Date.now() + 50; Date.now() < end;); return true; })()"))
	const draws = "[Math.random(), crypto.randomUUID(), crypto.getRandomValues(new Uint32Array(1))]"
	first := text(t, page, draws)
	testenv.OK(t, page.Load(t.Context(), home))
	testenv.Equal(t, first, text(t, page, draws))
	_, err := page.Evaluate(t.Context(), "nothing.here")
	testenv.WantError(t, err, "nothing is not defined")
}

func TestOnlyAllowedHostsAreReached(t *testing.T) {
	browsertest.Need(t)
	start := func() *httptest.Server {
		s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "here") }))
		t.Cleanup(s.Close)
		return s
	}
	allowed, other := start(), start()
	site := browser.Site{View: image.Pt(99, 99), Hosts: []string{allowed.Listener.Addr().String()}}
	for _, opts := range []*browser.Options{nil, {Remote: remoteBrowser(t)}} {
		page := browsertest.Keep(browser.Open(t.Context(), site, opts))(t)
		testenv.WantError(t, page.Load(t.Context(), other.URL), "load "+other.URL)
		testenv.OK(t, page.Load(t.Context(), allowed.URL))
		testenv.Equal(t, "here", text(t, page, "document.body.innerText"))
		testenv.Equal(t, site.View, testenv.Must(page.Screenshot(t.Context())).Bounds().Size())
	}
	site.Hosts = []string{other.URL}
	_, err := browser.Open(t.Context(), site, nil)
	testenv.WantError(t, err, "expected one like example.com")
}

// remoteBrowser starts a browser as a user would, and returns the URL of its debugging port.
func remoteBrowser(t *testing.T) string {
	profile := t.TempDir()
	cmd := exec.CommandContext(t.Context(), testenv.Must(browser.Find(nil)), "--headless", "--remote-debugging-port=0", "--user-data-dir="+profile,
		"--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	output := testenv.Must(cmd.StderrPipe())
	testenv.OK(t, cmd.Start())
	t.Cleanup(func() { _, _ = io.Copy(io.Discard, output); _ = cmd.Wait() }) // it was killed
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if _, address, ok := strings.Cut(lines.Text(), "ws://"); ok {
			address, _, _ = strings.Cut(address, "/")
			return "http://" + address
		}
	}
	t.Fatal("the browser opened no port")
	return ""
}

// processes returns the ids of the live processes that were started with that TMPDIR's profile and flag.
func processes(folder, flag string) (ids []int) {
	groups := map[int]bool{}
	for _, file := range testenv.Must(filepath.Glob("/proc/[0-9]*/cmdline")) {
		id, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		command, _ := os.ReadFile(file) // it may have ended
		group, _ := syscall.Getpgid(id)
		if strings.Contains(string(command), folder) {
			groups[group] = true
		}
		if groups[group] && len(command) > 0 && strings.Contains(string(command), flag) {
			ids = append(ids, id)
		}
	}
	return ids
}

func TestRecoversFromCrashesAndLeavesNothing(t *testing.T) {
	folder := testenv.Must(os.MkdirTemp("", "wob")) //nolint:usetesting // a browser's socket needs a short path
	t.Cleanup(func() { testenv.OK(t, os.RemoveAll(folder)) })
	t.Setenv("TMPDIR", folder)
	page := load(t, showing("alive"), nil)
	var all []int
	for flag, want := range map[string]string{"--type=renderer": "the page crashed", "--remote-debugging-pipe": "crashed"} {
		all = append(all, processes(folder, "")...)
		for _, id := range processes(folder, flag) {
			_ = syscall.Kill(id, syscall.SIGKILL) // one may have taken another along
		}
		_, err := page.Evaluate(t.Context(), "window.never = new Promise(resolve => window.wake = resolve)")
		testenv.WantError(t, err, want)
		testenv.OK(t, page.Load(t.Context(), home))
		testenv.Equal(t, "alive", text(t, page, "document.body.innerText"))
	}
	hurried, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := page.Evaluate(hurried, "for (;;);"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a cancelled call gave %v", err)
	}
	testenv.OK(t, page.Load(t.Context(), home))
	all = append(all, processes(folder, "")...)
	testenv.OK(t, page.Close())
	if len(all) < 6 {
		t.Errorf("saw only the processes %v", all)
	}
	for _, id := range all {
		if command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", id)); len(command) > 0 {
			t.Errorf("still running: %.100s", command)
		}
	}
	testenv.Equal(t, 0, len(testenv.Must(os.ReadDir(folder))))

	_, err := browser.Open(t.Context(), showing(""), &browser.Options{Path: "false"})
	testenv.WantError(t, err, "did not start")
	testenv.Equal(t, 0, len(testenv.Must(os.ReadDir(folder))))
}

func TestPickersDoNotHangScreenshots(t *testing.T) {
	site := showing(`<style>select, input, button { display: block; box-sizing: border-box; width: 150px; height: 30px }</style>
		<select id=list><option>a<option>b</select><input type=date><input type=time><input type=color><button onclick="list.showPicker()"></button>`)
	site.DrawOnDemand = true
	page := load(t, site, &browser.Options{Timeout: 10 * time.Second})
	for _, y := range []float64{135, 45, 75, 105, 15} {
		testenv.OK(t, page.Load(t.Context(), home))
		testenv.OK(t, page.Perform(t.Context(), wob.Click(wob.Point{X: 137, Y: y})))
		if text(t, page, "!!document.querySelector(':open')") != "true" {
			t.Errorf("the click at the height %v opened nothing", y)
		}
		for _, key := range []wob.Key{"<ArrowDown>", "<Enter>", "<Escape>"} {
			testenv.Equal(t, site.View, testenv.Must(page.Screenshot(t.Context())).Bounds().Size())
			testenv.OK(t, page.Perform(t.Context(), wob.PressKey(key)))
		}
	}
	testenv.Equal(t, "b", text(t, page, "list.value"))
}
