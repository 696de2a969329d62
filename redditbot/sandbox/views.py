"""Things as the API shows them to the bot."""

from redditbot.sandbox.site import Site
from redditbot.sandbox.things import Access, Message, Public, Reply, Submission, Subreddit, Thing
from redditbot.sandbox.wire import Json, http_error


def is_open(site: Site, subreddit: Subreddit) -> bool:
    if subreddit.access is Access.PRIVATE:
        return site.bot in subreddit.moderators
    return subreddit.access is not Access.BANNED


def enter(site: Site, name: str) -> Subreddit:
    """The subreddit, if the bot may see it."""
    subreddit = site.subreddits.get(name.lower())
    if subreddit is None:
        raise http_error(302, headers={"Location": "/subreddits/search.json"})
    if not is_open(site, subreddit):
        raise http_error(404 if subreddit.access is Access.BANNED else 403, subreddit.access)
    return subreddit


def mask(site: Site, thing: Public) -> str | None:
    """What the bot sees in place of the text, if it cannot see the text."""
    if thing.deleted:
        return "[deleted]"
    if thing.author == site.bot or site.bot in thing.subreddit.moderators:
        return None
    if thing.author in site.blocking_bot:
        return "[deleted]"
    return "[removed]" if thing.removed else None


def show(site: Site, thing: Public) -> Json:
    hidden = mask(site, thing)
    data = _basics(site, thing, anonymous=hidden is not None) | {
        "subreddit": thing.subreddit.name,
        "edited": thing.edited if isinstance(thing.edited, bool) else float(thing.edited),
        "distinguished": "moderator" if thing.distinguished else None,
        "stickied": thing.stickied,
        "permalink": _permalink(thing),
    }
    if thing.removed and site.bot in thing.subreddit.moderators:
        data |= {"banned_by": next(iter(thing.subreddit.moderators)), "removed": True}
    if isinstance(thing, Reply):
        place = {"parent_id": thing.parent.id, "link_id": thing.post.id}
        return {"kind": "t1", "data": data | place | {"body": hidden or thing.text, "replies": ""}}
    assert isinstance(thing, Submission)
    data |= {
        "title": thing.title,
        "selftext": hidden or thing.text,
        "locked": thing.locked,
        "archived": site.is_archived(thing),
        "num_comments": len(thing.comments),
        "link_flair_text": thing.flair,
    }
    return {"kind": "t3", "data": data}


def show_mail(site: Site, thing: Reply | Message) -> Json:
    """In the inbox a comment has no `link_id`, `edited` or `permalink`."""
    data = _basics(site, thing)
    data |= {"body": thing.text, "new": thing.id in site.unread, "replies": ""}
    if isinstance(thing, Message):
        data |= {
            "type": "unknown",
            "subject": thing.subject,
            "context": "",
            "was_comment": False,
            "dest": thing.to.replace("r/", "#"),
            "subreddit": None,
            "parent_id": None,
        }
        return {"kind": "t4", "data": data}
    kind = "comment_reply" if thing.parent.author == site.bot else "username_mention"
    data |= {
        "type": kind,
        "subject": kind.replace("_", " "),
        "context": f"{_permalink(thing)}?context=3",
        "was_comment": True,
        "subreddit": thing.subreddit.name,
        "parent_id": thing.parent.id,
    }
    return {"kind": "t1", "data": data}


def account(name: str) -> Json:
    return {"name": name, "id": name.lower().encode().hex()}


def _basics(site: Site, thing: Thing, anonymous: bool = False) -> Json:
    data = {"id": thing.bare_id, "name": thing.id, "created_utc": float(thing.created)}
    if anonymous or thing.author in site.deleted_accounts:
        return data | {"author": "[deleted]"}
    return data | {"author": thing.author, "author_fullname": f"t2_{account(thing.author)['id']}"}


def _permalink(thing: Public) -> str:
    if isinstance(thing, Reply):
        return f"{_permalink(thing.post)}{thing.bare_id}/"
    return f"/r/{thing.subreddit.name}/comments/{thing.bare_id}/_/"
