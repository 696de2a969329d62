import json
import os
from pathlib import Path

import pytest

from redditbot.cli import times
from redditbot.config import load_config
from redditbot.posts.press import SHIPPED
from tests.support.shell import attempt, data, refusal, run
from tests.support.stage import HOME, Stage, new_sandbox, write_config

HISTORY = "Name,Player,Tournaments won\nSer Alyn Stone,ann,1\n"


@pytest.fixture
def reddit(tmp_path, monkeypatch):
    """A sandbox, its secrets in the environment and its config in the folder."""
    with new_sandbox() as sandbox:
        write_config(sandbox, tmp_path)
        for variable, value in sandbox.environment.items():
            monkeypatch.setenv(variable, value)
        monkeypatch.delenv("REDDITBOT_REFRESH_TOKEN", raising=False)
        monkeypatch.setattr(times, "now", sandbox.clock)
        yield sandbox


@pytest.fixture
def stage(reddit, tmp_path):
    stage = Stage(reddit, tmp_path)
    stage.start()
    stage.poll()
    yield stage
    stage.stop()


def test_init_writes_a_config_and_never_overwrites():
    run("init", "--username", "Heraldry", "--subreddit", "r/Ashford")
    assert list(load_config(Path("redditbot.toml")).policies) == ["Ashford"]
    assert "exists already" in refusal("init")
    assert "Heraldry" in Path("redditbot.toml").read_text()


def test_check_passes_or_names_the_fault(reddit, monkeypatch):
    assert "Logged in as u/HeraldBot" in run("check").out
    monkeypatch.setenv("REDDITBOT_PASSWORD", "not-it")
    done = attempt("check", "--json")
    assert (done.code, json.loads(done.out)["ok"]) == (2, False)
    assert "password" in done.err.lower()
    assert "not-it" not in done.out + done.err


def test_check_warns_of_a_template_that_leaves_out_names(reddit, tmp_path):
    Path("words/results").mkdir(parents=True)
    seal = (SHIPPED / "results/seal.md").read_text("utf-8")
    Path("words/results/seal.md").write_text(seal.replace("{{ entrant.name }}", "?"), "utf-8")
    write_config(reddit, tmp_path, 'templates = "words"')
    assert "warning results/seal.roster drops" in run("check").out


def test_run_once_and_its_dry_run(reddit):
    run("run", "--once")
    reddit.clock.advance(5)
    reddit.reply(reddit.post(HOME, "ann", "Dice"), "ann", "!roll 1d20 luck")
    assert "luck" in run("run", "--once", "--dry-run").out
    assert reddit.bot_comments() == []
    run("run", "--once")
    assert len(reddit.bot_comments()) == 1
    reddit.fail("/comments", 403, times=100)
    assert attempt("run", "--once").code == 1


def test_status_is_healthy_until_the_worker_falls_silent(reddit, stage):
    stage.open_joust()
    status = data("status")
    assert (status["last_good_poll"], status["queued"]) == (reddit.clock(), 0)
    assert [event["game"] for event in status["open_events"]] == ["joust"]
    reddit.clock.advance(601)
    silent = attempt("status")
    assert (silent.code, silent.out.startswith("Unhealthy")) == (1, True)
    assert data("status", "--max-age", 700)["healthy"]


def test_status_reports_an_undeliverable_post_for_a_day(reddit, stage):
    post = stage.thread()
    reddit.reply(post, "ann", "!roll 1d20")
    post.locked = True
    reddit.subreddits[HOME.lower()].moderators.pop(reddit.bot)
    stage.poll()
    assert attempt("status").code == 1
    stage.poll(after=86_400)
    assert "undeliverable" in run("status").out


def test_a_database_that_no_worker_has_polled_is_healthy():
    run("say", "--database", "game.db", "--as", "host", "!open melee")
    assert "Last good poll: never" in run("status", "--database", "game.db").out


def test_an_event_is_finished_by_hand_once_the_worker_stops(stage, joust):
    stage.open_joust()
    for words in (("say", "--as", "host", "!start"), ("tick",)):
        assert "worker is running" in refusal(*words)
    assert "worker is running" in refusal(*joust, "--config", "redditbot.toml", "--official")
    stage.stop()
    posts = data("say", "--as", "host", "!start")["posts"]
    assert data("verify", "-", stdin="\n\n".join(post["text"] for post in posts))["holds"]


def test_backup_and_forget_work_beside_a_worker(stage):
    stage.open_joust()
    run("backup", "copy.db")
    assert os.name == "nt" or Path("copy.db").stat().st_mode & 0o077 == 0
    assert "exists already" in refusal("backup", "copy.db")
    assert "standard output" in refusal("backup", "-")
    assert "Cannot write" in refusal("backup", "nowhere/copy.db")
    assert len(data("status", "--database", "copy.db")["open_events"]) == 1
    assert Path(run("backup").out.removeprefix("Wrote ").removesuffix(".\n")).is_file()
    assert "erased" in run("forget", "u/Player2").out
    assert b"player2" not in Path("bot.sqlite3").read_bytes()
    assert "does not hold" in run("forget", "player2").out


def test_forget_reports_a_name_that_was_only_mentioned():
    run("say", "--database", "game.db", "--as", "bob", "Well met, u/carolx and u/carolxy")
    assert "erased" in run("forget", "carolx", "--database", "game.db").out
    assert "does not hold" in run("forget", "carolx", "--database", "game.db").out


def test_imported_history_is_exported_and_gives_its_bonus():
    game = ("--database", "game.db")
    run("import", "-", *game, "--subreddit", "r/Ashford", stdin=HISTORY)
    assert "Ser Alyn Stone" in json.dumps(data("export", *game))
    run("export", "ledger.csv", *game)
    assert Path("ledger.csv").read_text("utf-8-sig") == run("export", *game, "--format", "csv").out
    (entry,) = data("roster", "-", "--event", "joust", *game, stdin="Alyn Stone")["entries"]
    assert entry["counted_bonus"] == 1
