"""The demo's duels."""

import re

from redditbot.cli.demo.scene import Scene
from redditbot.sandbox import Message, Post

_CHALLENGER, _OPPONENT = "red_viper", "iron_aunt"
_TURNS_BY_HAND = 4
_MOVE = re.compile(r"`([^`!]+)`")


def play(scene: Scene, game: str) -> None:
    post = scene.post(_CHALLENGER, "[RP] An insult at supper", "A cup is thrown. Steel follows.")
    scene.screen.chapter("The challenge")
    if game == "duel":
        by_dice(scene, post)
    else:
        _by_turns(scene, post, game)


def by_dice(scene: Scene, post: Post) -> None:
    _challenge(scene, post, "duel Ser Oberyn Uller, blunt, first blood")
    scene.ratify(post)


def _challenge(scene: Scene, post: Post, words: str) -> None:
    challenge = scene.command(post, _CHALLENGER, f"!challenge u/{_OPPONENT} {words}")
    scene.command(challenge, _OPPONENT, "!accept Dame Maege Mormont")


def _by_turns(scene: Scene, post: Post, game: str) -> None:
    _challenge(scene, post, f"{game} Ser Oberyn Uller")
    scene.show(post)
    scene.screen.chapter("The players answer their prompts")
    answered: set[str] = set()
    while len(answered) < _TURNS_BY_HAND and (prompts := _prompts(scene, answered)):
        for prompt in prompts:
            answered.add(prompt.id)
            scene.reddit.message(prompt.to, f"re: {prompt.subject}", _choose(prompt))
        scene.show_messages()
        scene.poll()
        scene.show(post)
    if _prompts(scene, answered):
        scene.screen.chapter("Both leave the rest to their standing orders")
        for player in (_CHALLENGER, _OPPONENT):
            scene.reddit.message(player, "My orders", "auto")
        scene.show_messages()
        scene.poll()
    scene.ratify(post)


def _prompts(scene: Scene, answered: set[str]) -> list[Message]:
    """Each player's latest prompt, unless they have answered it."""
    sent = (message for message in scene.reddit.messages if message.author == scene.reddit.bot)
    latest = {message.to: message for message in sent if re.match(r"D\d+ turn", message.subject)}
    return [prompt for prompt in latest.values() if prompt.id not in answered]


def _choose(prompt: Message) -> str:
    return str(_MOVE.findall(prompt.text)[0])
