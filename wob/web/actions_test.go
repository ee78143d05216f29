package web_test

import (
	"image"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/serve"
	"github.com/dialogkit/dialogkit/wob/miniwob"
	"github.com/dialogkit/dialogkit/wob/web"
)

var uploads = fstest.MapFS{"a.txt": {Data: []byte("café")}, "b.png": {}}

// onBothKinds runs a test on a page as an ordinary one, and as a MiniWoB task. Its scripts may call log.
func onBothKinds(t *testing.T, html string, others pages, test func(*testing.T, *player)) {
	html = `<p id=log style="position: fixed; right: 0; bottom: 0; margin: 0">-</p>` + html +
		`<script>function log(text) { document.getElementById('log').textContent += ' ' + text; }</script>`
	site, tasks := pages{"/": html}, fstest.MapFS{"task.html": {Data: []byte(`<!doctype html><meta charset=utf-8><script src=wob.js></script>
		<script>function genProblem() { core.instruct('Try.'); }</script><style>#query, #area { display: none }</style>` + html)}}
	for path, other := range others {
		site[path], tasks[path[1:]] = other, &fstest.MapFile{Data: []byte("<!doctype html>" + other)}
	}
	t.Run("ordinary", func(t *testing.T) {
		t.Parallel()
		task := web.Task{Site: web.Site{URL: home, View: image.Pt(400, 400)}}
		test(t, start(t, open(t, task, &web.Options{Transport: serve.Transport(site), Files: uploads, Screenshots: true})))
	})
	t.Run("MiniWoB", func(t *testing.T) {
		t.Parallel()
		browsertest.Need(t)
		opts := &miniwob.Options{Pages: tasks, Accessible: true, Files: uploads, Screenshots: true}
		test(t, start(t, browsertest.Keep(miniwob.New(t.Context(), "task", opts))(t)))
	})
}

// say does actions in their text form, in which @name stands for an element's ref, and wants each to fit.
func (p *player) say(lines ...string) {
	p.t.Helper()
	for _, line := range lines {
		if misfit := p.try(line); misfit != "" {
			p.t.Errorf("%s: %s", line, misfit)
		}
	}
}

func (p *player) try(line string) (misfit string) {
	p.t.Helper()
	line = regexp.MustCompile(`@\w+`).ReplaceAllStringFunc(line, func(name string) string { return strconv.Itoa(p.the(name[1:]).Ref) })
	return p.do(testenv.Must(wob.ParseAction(line))).Error
}

func (p *player) refuses(line, why string) {
	p.t.Helper()
	if misfit := p.try(line); !strings.Contains(misfit, why) {
		p.t.Errorf("%s gave the error %q, want %q", line, misfit, why)
	}
}

// shows wants the text to have these, with refs and boxes left out.
func (p *player) shows(parts ...string) {
	p.t.Helper()
	text := regexp.MustCompile(`\[\d+\] | at -?\d+,-?\d+ \d+x\d+`).ReplaceAllString(p.Observation.Text(), "")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			p.t.Errorf("no %s in:\n%s", part, text)
		}
	}
}

func TestOneObservation(t *testing.T) {
	onBothKinds(t, `<div role=tablist><b role=tab aria-selected=true>One</b><b role=tab class=css-1x9>Two</b></div>
		<a href="http://site.localhost/a">More</a><select aria-label=Size><option>S<option selected>L</select>
		<input aria-label=Mail type=email required value=x><label><input type=checkbox checked>Gift</label>
		<details><summary>Terms</summary></details><x-button id=x>Book</x-button><x-box>Breakfast</x-box>
		<button class=css-1x9><svg width=9 height=9><path d="M0 0h9v9z"/></svg><span>Send</span></button><i class=css-1x9 style="display: block; height: 1px"></i>
		<script>
		x.attachShadow({mode: 'open'}).innerHTML = '<button><slot style="display: inline-block"></slot></button>';
		document.querySelector('x-box').attachShadow({mode: 'closed'}).innerHTML = '<label><input type=checkbox><slot></slot></label>';
		</script>`, nil, func(t *testing.T, p *player) {
		p.say("check('@Breakfast')")
		p.shows(`tab "One" selected`+"\n"+` tab "Two"`+"\n", `link "More" href="http://site.localhost/a"`, `combobox "Size" value="L" options=["S" "L"]`,
			`textbox "Mail" value="x" type="email" required invalid`, `checkbox "Gift" checked`, `button "Terms" collapsed`, `button "Book"`,
			`checkbox "Breakfast" checked`, `button "Send"`)
		if text := p.Observation.Text(); regexp.MustCompile(`css-|"path"|"i"|generic "Send"|covered`).MatchString(text) {
			t.Errorf("noise in:\n%s", text)
		}
	})
}

func TestCoveredElementsCannotBeClicked(t *testing.T) {
	onBothKinds(t, `<button onclick="log('bought')">Buy</button><button onclick="box.showModal()">Ask</button><dialog id=box>Sure?</dialog>
		<label style="position: relative"><input type=checkbox style="position: absolute; opacity: 0"><span style="position: relative">Styled box</span></label>
		<div style="height: 20px; overflow: auto"><p style="height: 30px"></p><button onclick="log('deep')">Deep</button></div><p style="height: 60px">After</p>
		<div id=wall style="position: fixed; inset: 0; background: #fff"><button onclick="wall.remove()">Agree</button></div>`, nil, func(t *testing.T, p *player) {
		p.shows(`button "Buy" covered`, `button "Agree"`+"\n")
		for _, line := range []string{"click('@Buy')", "dblclick('@Buy')", "hover('@Buy')", "click('@Deep')", `focus_type @Buy " "`} {
			p.refuses(line, "is covered by element")
		}
		p.say("click('@Agree')")
		if text := p.Observation.Text(); strings.Contains(text, "covered") {
			t.Errorf("a mark without a cover in:\n%s", text)
		}
		buy := wob.ClickElement(p.the("Buy").Ref).String()
		p.say(buy, "click('@Deep')", "click('@Ask')")
		p.refuses(buy, "is covered")
		testenv.Equal(t, "- bought deep", p.the("log").Text)
	})
}

func TestAClickFollowsWhatThePointerShifts(t *testing.T) {
	onBothKinds(t, `<div onmouseover="this.firstChild.style.height = '60px'" onclick="log(event.target.id)"><div id=one>One</div><div id=two>Two</div></div>`,
		nil, func(t *testing.T, p *player) {
			p.say("click('@two')")
			testenv.Equal(t, "- two", p.the("log").Text)
		})
}

func TestActionsOnElements(t *testing.T) {
	onBothKinds(t, `<input id=text onkeydown="if (event.key === 'Enter') log(this.value)"><input id=day type=date><input id=box type=checkbox>
		<select id=list multiple><option>a<option>b<option>c</select>
		<b id=pad onmouseenter="log('over')" ondblclick="log('twice')" oncontextmenu="log('menu'); return false" onclick="if (event.shiftKey) log('shift')">Pad</b>
		<b id=parcel draggable=true>Parcel</b><b id=bin ondragover="return false" ondrop="log('drop')">Bin</b>
		<div id=wide style="width: 50px; height: 50px; overflow: auto" onscroll="log([this.scrollLeft, this.scrollTop])"><p style="width: 500px; height: 500px"></div>
		<input id=file type=file onchange="this.files[0].text().then(log); log(this.files[0].type)"><button id=pick>Pick</button>
		<script>pick.onclick = () => Object.assign(document.createElement('input'), {type: 'file', multiple: true, onchange() { log(this.files.length); }}).click();
		setTimeout(() => log('late'), 30000)</script>`, nil, func(t *testing.T, p *player) {
		p.say("type [@text] [abc]", "press('@text', 'Control+a')", "keyboard_down('Shift')", "keyboard_press('x')", "keyboard_up('Shift')", "keyboard_type('y\\n')",
			"type [@day] [2027-03-14]", "check('@box')", "check('@box')", "select_option('@list', ['a', 'c'])")
		testenv.Equal(t, []string{"2027-03-14", "True", "a, c"}, []string{p.the("day").Value, p.the("box").Value, p.the("list").Value})
		p.say("hover('@pad')", "dblclick('@pad')", "click('@pad', button='right')", "click('@pad', modifiers=['Shift'])", "drag_and_drop('@parcel', '@bin')",
			"hover('@wide')", "scroll(30, 70)", "upload_file('@pick', ['a.txt', 'b.png'])", "upload_file('@file', 'a.txt')")
		for tries := 0; tries < 20 && !strings.HasSuffix(p.the("log").Text, "é"); tries++ {
			p.say("noop()") // the page reads a file in its own time
		}
		testenv.Equal(t, "- abc Xy over twice menu shift drop 30,70 2 text/plain café", p.the("log").Text)
		for line, why := range map[string]string{
			"upload_file('@file', '../a.txt')": "the task has a.txt, b.png", "upload_file('@text', 'a.txt')": "asked for no file", "check('@text')": "cannot be ticked",
			"focus('@bin')": "cannot have the focus", "goto('file:///')": "starts with http", "goto('javascript:log(1)')": "starts with http",
			"goto('http://other.localhost/')": "does not allow", "go_forward()": "no page", "tab_focus(1)": "no tab 1", "tab_close()": "only tab", "accept()": "no dialog",
		} {
			p.refuses(line, why)
		}
		p.say("send_msg_to_user('done')")
		testenv.Equal(t, wob.Outcome{Terminated: true, Reason: "the agent answered"}, p.Outcome)
	})
}

func TestDialogBoxes(t *testing.T) {
	onBothKinds(t, `<button onclick="log(confirm('Book it?'))">Book</button><button onclick="alert('One'); log(prompt('Name?', 'Ada'))">Name</button>
		<button onclick="setTimeout(() => { alert('Late'); log('late'); }, 50)">Wait</button>`, nil, func(t *testing.T, p *player) {
		p.say("click('@Book')")
		p.shows(`dialog: confirm "Book it?"`, `button "Book" covered`)
		p.refuses("click('@Name')", "a dialog box is open")
		p.say("dismiss()", "click('@Book')", "noop()", "accept()", "click('@Name')", "press Enter")
		testenv.Equal(t, wob.Dialog{Kind: "prompt", Message: "Name?", Default: "Ada"}, p.Observation.Dialog)
		p.say("accept('Eve')", "click('@Wait')", "accept()")
		testenv.Equal(t, "- false true Eve late", p.the("log").Text)
		p.say("click('@Book')")
		testenv.Equal(t, wob.Dialog{}, start(t, p.env).Observation.Dialog)
	})
}

func TestTabsAndPopUps(t *testing.T) {
	others := pages{
		"/in.htm":   `<title>Sign in</title><button onclick="opener.postMessage('signed'); window.close()">Allow</button>`,
		"/help.htm": `<title>Help</title><h1>Help</h1><a href=in.htm>On</a>`,
	}
	onBothKinds(t, `<button onclick="window.open('in.htm', 'in', 'width=300,height=300')">Sign</button> <a href=help.htm target=_blank>Read</a>
		<button onclick="window.open().document.body.innerHTML = '<h1>Written'">Write</button>
		<script>onmessage = e => log(e.data)</script>`, others, func(t *testing.T, p *player) {
		p.say("click('@Sign')")
		p.shows(`tab 1: "Sign in"`, `in.htm" active`)
		p.say("click('@Allow')")
		testenv.Equal(t, "- signed", p.the("log").Text)
		testenv.Equal(t, nil, p.Observation.Tabs)
		p.say("click('@Read')", "click('@On')", "go_back()", "go_forward()", "goto('help.htm')")
		help := p.Observation.URL
		p.say("tab_focus(0)", "click('@Write')")
		p.shows(`heading "Written"`)
		p.say("tab_close()", "new_tab()", "goto('"+help+"')")
		p.shows(`heading "Help"`, `tab 2: "Help"`)
		p.say("tab_focus(0)", "click('@Sign')", "go_back()")
		testenv.Equal(t, 3, len(p.Observation.Tabs))
		testenv.Equal(t, nil, start(t, p.env).Observation.Tabs)
	})
}

func TestFramesOfOtherHosts(t *testing.T) {
	t.Parallel()
	site := pages{
		"/": `<p style="height: 900px"></p><iframe src="http://pay.localhost/card"></iframe><iframe sandbox srcdoc="<h2>Boxed</h2>"></iframe>
			<iframe src="http://ads.localhost/card"></iframe><button onclick="wall.hidden = false">Wall</button>
			<div id=wall hidden style="position: fixed; inset: 0"></div>`,
		"/card": `<input aria-label=Card><button onclick="this.textContent = 'Paid'">Pay</button>`,
	}
	task := web.Task{Site: web.Site{URL: home, Hosts: []string{"pay.localhost"}}}
	p := start(t, open(t, task, &web.Options{Transport: serve.Transport(site)}))
	p.say("fill('@Card', '4242')", "click('@Pay')")
	p.shows(`textbox "Card" value="4242"`, `button "Paid"`, `heading "Boxed"`)
	testenv.Equal(t, 1, strings.Count(p.Observation.Text(), "Card"))
	p.say("click('@Wall')")
	p.shows(`value="4242" covered`)
	p.refuses("click('@Paid')", "is covered")
}

func TestDialogsOfLoadingAndLeaving(t *testing.T) {
	t.Parallel()
	site := pages{"/": `<a href=next>Leave</a><script>alert('Welcome'); onbeforeunload = () => true</script>`, "/next": "<h1>Next"}
	p := start(t, open(t, web.Task{Site: web.Site{URL: home}}, &web.Options{Transport: serve.Transport(site), Screenshots: true}))
	p.shows(`dialog: alert "Welcome"`)
	p.say("accept()", "click('@Leave')")
	p.shows("dialog: beforeunload")
	p.say("dismiss()", "goto('next')", "accept()")
	p.shows(`heading "Next"`)
}
