"""Lets the paperio game of MailRuChamps/miniaicups referee a match. It goes beside that game's constants.py."""
import asyncio
import json
import random
import sys
from typing import Any, Optional

from game_objects.game import Game  # type: ignore

PROTOCOL, sys.stdout = sys.stdout, sys.stderr
waiting: dict[int, asyncio.Future[Optional[bytes]]] = {}


def say(line: str) -> None:
    print(line, file=PROTOCOL, flush=True)


def ask_all() -> None:
    say("ask " + " ".join(map(str, waiting)))
    while waiting:
        kind, seat, text = sys.stdin.buffer.readline().split(b" ", 2)
        waiting.pop(int(seat)).set_result(text if kind == b"reply" else None)


class Seat:
    def __init__(self, number: int) -> None:
        self.number = number

    def get_solution_id(self) -> int:
        return self.number

    def send_message(self, kind: str, params: Any) -> None:
        say(f"send {self.number} " + json.dumps({"type": kind, "params": params}))

    async def get_command(self) -> Any:
        loop = asyncio.get_running_loop()
        # The other seats of this tick are already scheduled, so they join before the question goes out.
        if not waiting:
            loop.call_soon(ask_all)
        answer = waiting[self.number] = loop.create_future()
        text = await answer
        if text is None:
            raise ConnectionError("the bot is out")
        try:
            return json.loads(text)
        except ValueError:
            return None

    def close(self) -> None:
        pass

    def save_log_to_disk(self, log: Any, path: str) -> Any:
        return {}


count, seed = map(int, sys.stdin.buffer.readline().split()[1:])
random.seed(seed)
game = Game([Seat(number + 1) for number in range(count)])
asyncio.run(game.game_loop_wrapper())
scores = {player.id: player.score for player in game.losers + game.players}
say("end " + " ".join(str(scores[number]) for number in sorted(scores)))
