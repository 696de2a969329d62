"""Verifying a pasted result."""

import re

from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.visit import Visit
from redditbot.proof.verify import Finding, full_log, verify

# A record may come from anyone, so only an address on Reddit becomes a link.
_ON_REDDIT = re.compile(r"https://(?:www\.|old\.)?reddit\.com/[\w/]*", re.ASCII)


def check(visit: Visit, text: str) -> list[Data]:
    return [_shown(finding) for finding in verify(text).findings]


def log(visit: Visit, text: str) -> str:
    return full_log(text)


def _shown(finding: Finding) -> Data:
    return {
        "title": finding.title,
        "difference": finding.difference,
        "facts": [[name, value] for name, value in finding.facts.items()],
        "link": finding.seal_link if _ON_REDDIT.fullmatch(finding.seal_link or "") else None,
        "notes": finding.notes,
    }
