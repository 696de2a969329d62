"""What `verify` found, as data and in a player's words."""

from dataclasses import dataclass

from redditbot.posts.escaping import one_line
from redditbot.posts.links import bare
from redditbot.proof.record import Anchor


@dataclass(frozen=True)
class Finding:
    """On one result. A record that cannot be read gives only a difference."""

    difference: str | None
    title: str = "Result"
    winner: str | None = None
    """According to the replay, whatever the post says."""
    commitment: str | None = None
    digest: str | None = None
    seal_id: str | None = None
    seal_link: str | None = None
    anchor: Anchor | None = None
    exact: bool = False
    """Compared word for word, rather than by its names and numbers."""
    seal_checked: bool = False
    missing: tuple[int, ...] = ()
    missing_of_seal: tuple[int, ...] = ()
    rounds: int = 0
    """How many posts told a turn-based duel as it went."""
    rounds_checked: int = 0

    @property
    def holds(self) -> bool:
        return self.difference is None

    @property
    def notes(self) -> tuple[str, ...]:
        """What was and was not checked, a sentence each."""
        if not self.holds:
            return ()
        notes = [
            "Every word and number was compared with the replay."
            if self.exact
            else "The post is not in this program's wording, so its names and numbers were "
            "compared with the replay, but not the words between them. With the templates that "
            "it was posted from, those can be compared too."
        ]
        for post, parts in (("result", self.missing), ("seal", self.missing_of_seal)):
            if parts:
                numbers = ", ".join(map(str, parts))
                plural = "s" * (len(parts) > 1)
                notes.append(
                    f"Not in the text, so not checked: part{plural} {numbers} of the {post}."
                )
        if self.rounds:
            notes.append(
                f"Of the {self.rounds} round posts, {self.rounds_checked} are in the text and "
                "match the replay."
                if self.rounds_checked
                else "No round's post is in the text, so none was checked."
            )
        if self.seal_checked:
            notes.append("The seal in the text matches the record.")
        return (*notes, self._on_the_seal())

    def _on_the_seal(self) -> str:
        if self.anchor == Anchor.NONE:
            return (
                "The event was not witnessed: whoever ran it could have tried again until they "
                "liked the result."
            )
        source = "the witness's first reply to it" if self.anchor == Anchor.WITNESS else "it"
        return (
            "Now open the seal on Reddit. It must be unedited and show this hash and digest, "
            f"and the link to {source} must end in {bare(self.seal_id or '')}."
        )

    @property
    def facts(self) -> dict[str, str]:
        facts = {
            "Winner by the replay": self.winner,
            "Hash of the secret": self.commitment,
            "Digest": self.digest,
            "Witness's reply" if self.anchor == Anchor.WITNESS else "Seal": self.seal_link,
        }
        return {name: value for name, value in facts.items() if value}

    @property
    def report(self) -> str:
        verdict = "the result holds." if self.holds else "the result does NOT hold."
        paragraphs = [
            f"{one_line(self.title)}: {verdict}",
            self.difference,
            "\n".join(f"{name}: {one_line(value)}" for name, value in self.facts.items()),
            "\n".join(self.notes),
        ]
        # A record may come from anyone, and its text must not be able to steer a terminal.
        return "\n".join(map(one_line, "\n\n".join(filter(None, paragraphs)).split("\n")))


@dataclass(frozen=True)
class Verdict:
    """On a whole text. Its shorthands speak of the first result that fails, or else the first."""

    findings: tuple[Finding, ...]

    @property
    def holds(self) -> bool:
        return self._chief.holds

    @property
    def difference(self) -> str | None:
        return self._chief.difference

    @property
    def commitment(self) -> str | None:
        return self._chief.commitment

    @property
    def seal_link(self) -> str | None:
        return self._chief.seal_link

    @property
    def report(self) -> str:
        """All of it, as plain text."""
        return "\n\n".join(finding.report for finding in self.findings)

    @property
    def _chief(self) -> Finding:
        return min(self.findings, key=lambda finding: finding.holds)
