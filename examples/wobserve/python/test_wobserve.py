"""Run with WOBSERVE set to the built program: python -m unittest."""

import asyncio
import os
import re
import unittest

from gymnasium.utils.env_checker import check_env
from mcp import ClientSession, StdioServerParameters, stdio_client

import scripted_agent
from wob_gym import WobEnv

WOBSERVE = os.environ.get("WOBSERVE", "wobserve")
PAGES = os.environ.get("MINIWOB_HTML")


def right_click(instruction: str, text: str) -> str:
    name = re.search(r'"(.*)"', instruction).group(1)
    return "click('{}')".format(re.search(rf'\[(\d+)\] button "{name}"', text).group(1))


class Wobserve(unittest.TestCase):
    def open(self, task: str, *flags: str) -> WobEnv:
        env = WobEnv(task, [WOBSERVE, *flags])
        self.addCleanup(env.close)
        return env

    def test_passes_gymnasiums_checker(self) -> None:
        check_env(self.open("press-named"), skip_render_check=True)

    def test_mistakes_and_failures_differ(self) -> None:
        env = self.open("press-named")
        first, _ = env.reset(seed=3)
        self.assertIn("no element 99", env.step("click('99')")[0]["error"])
        _, *outcome = env.step(right_click(first["instruction"], first["text"]))
        self.assertEqual([1.0, True, False, {"success": True}], outcome)
        with self.assertRaisesRegex(RuntimeError, "reset first"):
            env.step("noop()")
        with self.assertRaisesRegex(RuntimeError, "unknown task"):
            env.reset(options={"task": "none"})

    def test_pythons_mcp_client_plays(self) -> None:
        async def play() -> dict:
            server = StdioServerParameters(command=WOBSERVE, args=["-mcp"], env=dict(os.environ))
            async with stdio_client(server) as streams, ClientSession(*streams) as session:
                await session.initialize()
                first = (await session.call_tool("reset", {"task": "press-named", "seed": 1})).structured_content
                action = right_click(first["instruction"], first["text"])
                return (await session.call_tool("step", {"action": action})).structured_content

        self.assertTrue(asyncio.run(play())["success"])

    @unittest.skipUnless(PAGES, "needs MINIWOB_HTML, the miniwob/html folder of a checkout of MiniWoB++")
    def test_the_scripts_win(self) -> None:
        env = self.open("click-button", "-pages", PAGES)
        self.assertEqual([], [task for task in scripted_agent.SCRIPTS if not scripted_agent.play(env, task, 0)])
