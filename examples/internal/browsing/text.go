package browsing

import (
	"flag"
	"os"
	"time"

	"github.com/dialogkit/dialogkit/wob/miniwob"
)

// Prompt tells a language model how to read a page's text and how to act, in BrowserGym's words.
const Prompt = `You work a web page. Each element is a line: [REF] ROLE "NAME", then its value, place and states.
Give one action at a time:
click('REF'), dblclick('REF'), hover('REF'), focus('REF'), check('REF'), uncheck('REF'), drag_and_drop('REF', 'REF')
fill('REF', 'text'), clear('REF'), select_option('REF', 'label'), press('REF', 'Control+a'), upload_file('REF', 'name')
scroll(dx, dy), mouse_click(x, y), mouse_drag_and_drop(x, y, to_x, to_y), keyboard_type('text'), keyboard_press('Enter')
goto('url'), go_back(), go_forward(), new_tab(), tab_focus(index), tab_close()
accept() or dismiss() for a dialog box, noop() to wait, and send_msg_to_user('answer') if the task asks a question.`

// TextOptions returns MiniWoB's settings for an agent that reads text, and adds the flags that change them.
// The pace is BrowserGym's: half a second for a step, and 1,000 for an episode.
func TextOptions(flags *flag.FlagSet) *miniwob.Options {
	opts := &miniwob.Options{Accessible: true}
	flags.Func("pages", "MiniWoB++'s html `folder`, or one with tasks of your own (default: the embedded tasks)", func(path string) error {
		_, err := os.ReadDir(path)
		opts.Pages = os.DirFS(path)
		return err
	})
	flags.Func("files", "the `folder` of files that an agent may upload (default: none)", func(path string) error {
		root, err := os.OpenRoot(path) // no link leads out of it
		if err == nil {
			opts.Files = root.FS()
		}
		return err
	})
	flags.DurationVar(&opts.Browser.StepTime, "step-time", 500*time.Millisecond, "the page `time` that a step takes")
	flags.DurationVar(&opts.TimeLimit, "time-limit", 1000*time.Second, "the page `time` that a MiniWoB episode may take; 0 for the page's own limit")
	Flags(flags, &opts.Browser)
	return opts
}
