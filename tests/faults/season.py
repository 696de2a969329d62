"""A subreddit in mid-season, with every feature in use, and a way to finish it by hand."""

from tests.support.shell import data
from tests.support.stage import HOME, NOW, rider

SETTINGS = 'hosts = "anyone"\nhall_of_fame_page = "fame"\nofficial_flair = "Official"'
HOST, LADY, BARRED, HEIR = "Quill_Master", "queen-of_love", "Sly_Knave", "Next_Owner"
PLAYERS = [f"Rider_No{number}" for number in range(6)]
USERS = (HOST, LADY, BARRED, HEIR, *PLAYERS)
UNREAD = "ser whoever the zanzibar, maybe +3"
ROLE_PLAY = "The quetzal circled the lists."


def play_season(stage):
    """Returns each event's thread, by what it is there for."""
    reddit, threads = stage.reddit, {}

    def say(place, *lines):
        post = threads[place] = threads.get(place) or reddit.post(HOME, HOST, place)
        comments = [reddit.reply(post, user, text) for user, text in lines]
        stage.poll(after=60)
        return comments

    def contest(place, command, first_rider):
        (opening,) = say(place, (HOST, command))
        for number, player in enumerate(PLAYERS[:4]):
            reddit.reply(opening, player, rider(first_rider + number))
        return opening

    contest("official", "!open joust", 0)
    say("official", (HOST, "!start"))
    say("official", ("maester", "!official"))
    say("official", ("maester", f"!career {rider(0)}, wins 2, ridden 6, owner u/{HEIR}"))
    contest("finished", "!open melee", 8)
    say("finished", (HOST, "!start"), (PLAYERS[0], f"{ROLE_PLAY}\n\n!roll 2d6 quetzal"))
    contest("staged", "!open joust, pace staged", 16)
    say("staged", (HOST, "!start"))
    contest("called", f"!open joust, pace players, lady u/{LADY}", 24)
    say("called", (HOST, "!start"))
    opening = contest("open", f"!open joust, lady u/{LADY}", 32)
    reddit.reply(opening, PLAYERS[4], UNREAD)
    reddit.reply(opening, PLAYERS[5], "The Grey Knight (mystery knight)")
    say("open", (HOST, f"!bar u/{BARRED}"), (HOST, f"!set {rider(32)} player u/{HEIR}"))
    reddit.message(PLAYERS[5], "Psst", "!mystery The Grey Knight is Ser Cole Rivers")
    for number, game in enumerate(("duel", "fudge", "skirmish", "tarot")):
        say(
            game,
            (PLAYERS[0], f"!challenge u/{PLAYERS[1]} {game} {rider(40 + number)}"),
            (PLAYERS[1], f"!accept {rider(48 + number)}"),
        )
        say(game, (PLAYERS[0], "auto" if game != "duel" else ROLE_PLAY))
    say("challenged", (PLAYERS[2], f"!challenge u/{PLAYERS[3]} fudge {rider(56)}"))
    return threads


def finish_by_hand(database, threads):
    """Ends every event from the command line, given the threads' ids. Returns what to post."""

    now = NOW + 3600

    def run(*words, after=1):
        nonlocal now
        now += after
        posts = data(*words, "--database", database, "--seed", "by hand", "--at", now)["posts"]
        return [post["text"] for post in posts if not post["private"]]

    def say(place, user, text):
        return run("say", "--thread", threads[place], "--as", user, text)

    posted = run("tick")
    posted += say("open", HOST, "!start anyway")
    for _ in range(9):
        posted += say("staged", HOST, "!next")
    posted += say("challenged", PLAYERS[3], f"!accept {rider(57)}, auto")
    posted += say("challenged", PLAYERS[2], "auto")
    for game in ("fudge", "skirmish", "tarot"):
        posted += say(game, PLAYERS[1], "auto")
    for _ in range(12):
        posted += run("tick", after=2 * 86_400)
    return posted
