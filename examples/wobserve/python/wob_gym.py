"""A Gymnasium environment for the browser tasks that wobserve serves."""

import json
import subprocess
from collections.abc import Sequence
from typing import Any, cast

import gymnasium
from gymnasium.spaces import Dict, Space, Text

Observation = dict[str, str]
OBSERVED = ("instruction", "text", "error")


class Unicode(Text):
    """Any string. Gymnasium's own Text takes only the characters that it is given."""

    def __init__(self) -> None:
        super().__init__(max_length=20)  # of a sample

    def contains(self, x: object) -> bool:
        return isinstance(x, str)


class WobEnv(gymnasium.Env[Observation, str]):
    """Observations have the keys instruction, text and error. An action is a string such as click('12').

    The command starts wobserve, with any flags. reset(options={"task": name}) changes the task.
    """

    def __init__(self, task: str, command: Sequence[str] = ("wobserve",)) -> None:
        self.task = task
        self.observation_space = cast(Space[Observation], Dict({key: Unicode() for key in OBSERVED}))
        self.action_space = Unicode()
        self._server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.task = (options or {}).get("task", self.task)
        if seed is None:
            seed = int(self.np_random.integers(2**31))
        return _split(self._ask({"reset": self.task, "seed": seed}))

    def step(self, action: str) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        reply = self._ask({"step": action})
        observation, info = _split(reply)
        return observation, float(reply["reward"]), reply["terminated"], reply["truncated"], info

    def close(self) -> None:
        if self._server.returncode is None:
            self._server.communicate()  # the end of its input stops it

    def _ask(self, request: dict[str, str | int]) -> dict[str, Any]:
        assert self._server.stdin and self._server.stdout
        print(json.dumps(request), file=self._server.stdin, flush=True)
        line = self._server.stdout.readline()
        if not line:
            raise RuntimeError(f"wobserve ended with status {self._server.wait()}")
        reply: dict[str, Any] = json.loads(line)
        # An agent's mistake comes with the page. Without a page, the request itself has failed.
        if not reply["text"]:
            raise RuntimeError(reply["error"])
        return reply


def _split(reply: dict[str, Any]) -> tuple[Observation, dict[str, Any]]:
    observation = {key: reply[key] for key in OBSERVED}
    info = {key: value for key, value in reply.items() if key not in (*OBSERVED, "reward", "terminated", "truncated")}
    return observation, info
