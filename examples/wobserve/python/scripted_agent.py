"""Plays MiniWoB++ tasks from the instruction and the page's text alone, with BrowserGym's action strings.

python scripted_agent.py -- wobserve -pages miniwob-plusplus/miniwob/html
"""

import argparse
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime

from wob_gym import WobEnv

LINE = re.compile(r'^ *\[(\d+)\] (\S+)(?: ("(?:[^"\\]|\\.)*"))?(.*)$', re.MULTILINE)


@dataclass
class Element:
    ref: str
    role: str
    name: str
    rest: str  # its value, place and states


class Page:
    """The latest observation. A script reads it anew after each action that it yields."""

    instruction = ""
    text = ""

    def all(self, role: str | None = None, name: str | None = None) -> list[Element]:
        found = [Element(ref, r, json.loads(n or '""'), rest) for ref, r, n, rest in LINE.findall(self.text)]
        return [e for e in found if role in (None, e.role) and name in (None, e.name)]

    def click(self, role: str | None, name: str | None = None) -> str:
        return click(self.all(role, name)[0])

    def told(self, pattern: str) -> tuple[str, ...]:
        match = re.search(pattern, self.instruction)
        assert match, self.instruction
        return match.groups()

    def quoted(self) -> list[str]:
        return re.findall(r'"(.*?)"', self.instruction)


def click(element: Element) -> str:
    return f"click({element.ref!r})"


def fill(element: Element, text: str) -> str:
    return f"fill({element.ref!r}, {text!r})"


def click_button(page: Page) -> Iterator[str]:
    yield page.click("button", "Close" if page.quoted() == ["x"] else page.quoted()[0])


def click_link(page: Page) -> Iterator[str]:
    tabs = iter(page.all("tab"))
    while not page.all("generic", page.quoted()[0]):
        yield click(next(tabs))
    yield page.click("generic", page.quoted()[0])


def tick(page: Page) -> Iterator[str]:
    wanted = page.told(r"Select (.*) and click Submit")[0].split(", ")
    for box in page.all("checkbox") + page.all("radio"):
        if box.name in wanted:
            yield f"check({box.ref!r})"
    yield page.click("button", "Submit")


def choose(page: Page) -> Iterator[str]:
    wanted = page.told(r"Select (.*) from the")[0]
    if page.all("combobox"):
        yield f"select_option({page.all('combobox')[0].ref!r}, {wanted!r})"
    else:
        yield f"select_option({page.all('listbox')[0].ref!r}, {wanted.split(', ')!r})"
    yield page.click("button", "Submit")


def enter_quoted(page: Page) -> Iterator[str]:
    texts = page.quoted()
    for i, box in enumerate(page.all("textbox")):
        yield fill(box, texts[min(i, len(texts) - 1)])
    yield page.click("button")


def enter_date_or_time(page: Page) -> Iterator[str]:
    value, kind = page.told(r"Enter (.*) as the (date|time)")
    told, stored = ("%m/%d/%Y", "%Y-%m-%d") if kind == "date" else ("%I:%M %p", "%H:%M")
    yield fill(page.all("textbox")[0], datetime.strptime(value, told).strftime(stored))
    yield page.click("button", "Submit")


def read_table(page: Page) -> Iterator[str]:
    cells = [cell.name for cell in page.all("cell")]
    values = dict(zip(cells[::2], cells[1::2], strict=True))
    yield fill(page.all("textbox")[0], values[page.told(r"value of (.*) into")[0]])
    yield page.click("button", "Submit")


def spin(page: Page) -> Iterator[str]:
    wanted = int(page.told(r"Select (-?\d+)")[0])
    for _ in range(abs(wanted)):
        yield click(page.all("button")[0 if wanted > 0 else 1])
    yield page.click("button", "Submit")


def complete(page: Page, box: Element, start: str, fits: Callable[[str], bool]) -> Iterator[str]:
    yield fill(box, start)
    suggestions = page.all()
    suggestions = suggestions[[e.role for e in suggestions].index("list") :]
    yield click(next(e for e in suggestions if e.role == "generic" and fits(e.name)))


def autocomplete(page: Page) -> Iterator[str]:
    start, end = [*page.quoted(), ""][:2]
    yield from complete(page, page.all("textbox")[0], start, lambda name: name.startswith(start) and name.endswith(end))
    yield page.click("button", "Submit")


def pick_date(page: Page, box: Element, text: str) -> Iterator[str]:
    date = datetime.strptime(text, "%m/%d/%Y")
    yield click(box)
    while not page.all(name=date.strftime("%B")):  # the calendars open at their last month
        yield page.click(None, "Prev")
    yield page.click("link", str(date.day))


def choose_date(page: Page) -> Iterator[str]:
    yield from pick_date(page, page.all("textbox")[0], page.told(r"Select (\S+)")[0])
    yield page.click("button", "Submit")


def book_flight(page: Page) -> Iterator[str]:
    best, origin, destination, date = page.told(r"the (\w+) one-way flight from: (.*) to: (.*) on (\S+)\.")
    boxes = page.all("textbox")
    yield from complete(page, boxes[0], origin, lambda name: origin in name)
    yield from complete(page, boxes[1], destination, lambda name: destination in name)
    yield from pick_date(page, boxes[2], date)
    yield page.click("button", "Search")
    buttons = [e for e in page.all("button") if e.name.startswith("Book flight")]
    if best == "cheapest":
        costs = [int(button.name.split("$")[1]) for button in buttons]
    else:
        costs = [60 * int(hours) + int(minutes) for hours, minutes in re.findall(r'"(\d+)h (\d+)m"', page.text)]
    yield click(buttons[costs.index(min(costs))])


def walk_menu(page: Page) -> Iterator[str]:
    *path, last = page.told(r"Select (.*)")[0].split(">")
    for name in path:
        yield f"hover({page.all('menuitem', name)[-1].ref!r})"
    yield click(page.all("menuitem", last)[-1])


SCRIPTS: dict[str, Callable[[Page], Iterator[str]]] = {
    "book-flight": book_flight,
    "choose-date": choose_date,
    "choose-list": choose,
    "click-button": click_button,
    "click-checkboxes": tick,
    "click-dialog": click_button,
    "click-dialog-2": click_button,
    "click-link": click_link,
    "click-menu": walk_menu,
    "click-option": tick,
    "click-scroll-list": choose,
    "click-tab-2": click_link,
    "enter-date": enter_date_or_time,
    "enter-password": enter_quoted,
    "enter-text": enter_quoted,
    "enter-time": enter_date_or_time,
    "login-user": enter_quoted,
    "read-table": read_table,
    "use-autocomplete": autocomplete,
    "use-spinner": spin,
}


def play(env: WobEnv, task: str, seed: int) -> bool:
    page = Page()
    observation, info = env.reset(seed=seed, options={"task": task})
    page.instruction, page.text = observation["instruction"], observation["text"]
    try:
        for action in SCRIPTS[task](page):
            observation, _, terminated, truncated, info = env.step(action)
            if terminated or truncated:
                break
            page.text = observation["text"]
    except (LookupError, ValueError, RuntimeError) as error:
        print(f"{task}, seed {seed}: {error!r} on\n{page.text}", file=sys.stderr)
    return bool(info["success"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="+", default=list(SCRIPTS), choices=list(SCRIPTS), metavar="TASK")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--episodes", type=int, default=20)
    parser.add_argument("command", nargs="+", help="wobserve and its flags")
    args = parser.parse_args()
    with closing(WobEnv(args.tasks[0], args.command)) as env:
        for task in args.tasks:
            lost = [seed for seed in range(args.seed, args.seed + args.episodes) if not play(env, task, seed)]
            print(f"{task:20} {args.episodes - len(lost)} of {args.episodes}", *lost, flush=True)


if __name__ == "__main__":
    main()
