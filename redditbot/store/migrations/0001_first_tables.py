"""The first tables. A released migration never changes: add another instead."""

from peewee import Database

SCHEMA = """
CREATE TABLE "event" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "format" INTEGER NOT NULL,
    "subreddit" TEXT NOT NULL,
    "thread" TEXT NOT NULL,
    "venue" TEXT NOT NULL,
    "game" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "host" TEXT COLLATE NOCASE,
    "lady" TEXT COLLATE NOCASE,
    "witness" TEXT COLLATE NOCASE,
    "opening" TEXT NOT NULL,
    "heading" TEXT,
    "settings" TEXT NOT NULL,
    "rulebook" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "sealed" TEXT,
    "record" TEXT,
    "result" TEXT,
    "stage" INTEGER NOT NULL,
    "stale" INTEGER NOT NULL,
    "replaces_id" INTEGER,
    "opened_at" INTEGER NOT NULL,
    "closed_at" INTEGER,
    "ended_at" INTEGER,
    FOREIGN KEY ("replaces_id") REFERENCES "event" ("id")
);
CREATE INDEX "event_thread" ON "event" ("thread");
CREATE INDEX "event_venue" ON "event" ("venue");
CREATE INDEX "event_state" ON "event" ("state");
CREATE INDEX "event_stale" ON "event" ("stale");
CREATE INDEX "event_replaces_id" ON "event" ("replaces_id");

CREATE TABLE "barred" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "event_id" INTEGER NOT NULL,
    "user" TEXT COLLATE NOCASE,
    FOREIGN KEY ("event_id") REFERENCES "event" ("id")
);
CREATE INDEX "barred_event_id" ON "barred" ("event_id");

CREATE TABLE "challenge" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "event_id" INTEGER NOT NULL,
    "terms" TEXT NOT NULL,
    "wait" INTEGER NOT NULL,
    FOREIGN KEY ("event_id") REFERENCES "event" ("id")
);
CREATE UNIQUE INDEX "challenge_event_id" ON "challenge" ("event_id");

CREATE TABLE "character" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "subreddit" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "owner" TEXT COLLATE NOCASE,
    "claimed" INTEGER NOT NULL,
    "curated" INTEGER NOT NULL,
    "past_ridden" INTEGER NOT NULL,
    "past_won" INTEGER NOT NULL,
    "past_duels" INTEGER NOT NULL,
    "past_duels_won" INTEGER NOT NULL,
    "primary" INTEGER NOT NULL,
    "healer" INTEGER NOT NULL,
    "dead" INTEGER NOT NULL,
    "survived" TEXT NOT NULL
);
CREATE INDEX "character_subreddit" ON "character" ("subreddit");

CREATE TABLE "signup" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "event_id" INTEGER NOT NULL,
    "comment" TEXT,
    "author" TEXT COLLATE NOCASE,
    "fingerprint" TEXT NOT NULL,
    "by_host" INTEGER NOT NULL,
    "entries" TEXT NOT NULL,
    "unread" TEXT NOT NULL,
    "elsewhere" TEXT NOT NULL,
    "edited_late" INTEGER NOT NULL,
    FOREIGN KEY ("event_id") REFERENCES "event" ("id")
);
CREATE INDEX "signup_event_id" ON "signup" ("event_id");
CREATE INDEX "signup_comment" ON "signup" ("comment");

CREATE TABLE "correction" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "signup_id" INTEGER NOT NULL,
    "entry" TEXT NOT NULL,
    "change" TEXT NOT NULL,
    "value" TEXT,
    "player" TEXT COLLATE NOCASE,
    FOREIGN KEY ("signup_id") REFERENCES "signup" ("id")
);
CREATE INDEX "correction_signup_id" ON "correction" ("signup_id");

CREATE TABLE "post" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "action" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "subreddit" TEXT NOT NULL,
    "thread" TEXT NOT NULL,
    "target" TEXT,
    "recipient" TEXT COLLATE NOCASE,
    "follows_id" INTEGER,
    "text" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "event_id" INTEGER,
    "purpose" TEXT NOT NULL,
    "about" TEXT NOT NULL,
    "source" TEXT,
    "slot" TEXT,
    "shows" TEXT,
    "reddit_id" TEXT,
    "queued_at" INTEGER NOT NULL,
    "not_before" INTEGER NOT NULL,
    "attempts" INTEGER NOT NULL,
    "sent_at" INTEGER,
    "obstacle" TEXT,
    "detail" TEXT NOT NULL,
    FOREIGN KEY ("follows_id") REFERENCES "post" ("id"),
    FOREIGN KEY ("event_id") REFERENCES "event" ("id")
);
CREATE INDEX "post_state" ON "post" ("state");
CREATE INDEX "post_target" ON "post" ("target");
CREATE INDEX "post_follows_id" ON "post" ("follows_id");
CREATE INDEX "post_event_id" ON "post" ("event_id");
CREATE INDEX "post_source" ON "post" ("source");
CREATE INDEX "post_slot" ON "post" ("slot");
CREATE INDEX "post_reddit_id" ON "post" ("reddit_id");

CREATE TABLE "deadline" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "event_id" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "about" TEXT NOT NULL,
    "due" INTEGER,
    "after_id" INTEGER,
    "wait" INTEGER NOT NULL,
    FOREIGN KEY ("event_id") REFERENCES "event" ("id"),
    FOREIGN KEY ("after_id") REFERENCES "post" ("id")
);
CREATE INDEX "deadline_event_id" ON "deadline" ("event_id");
CREATE INDEX "deadline_due" ON "deadline" ("due");
CREATE INDEX "deadline_after_id" ON "deadline" ("after_id");

CREATE TABLE "draft" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "subreddit" TEXT NOT NULL,
    "game" TEXT NOT NULL,
    "seed" TEXT NOT NULL,
    "chosen_seed" TEXT,
    "settings" TEXT NOT NULL,
    "rulebook" TEXT,
    "asks_lady" INTEGER NOT NULL,
    "lady" TEXT COLLATE NOCASE,
    "witness" TEXT COLLATE NOCASE,
    "thread" TEXT,
    "unread" TEXT NOT NULL,
    "event_id" INTEGER,
    FOREIGN KEY ("event_id") REFERENCES "event" ("id")
);
CREATE INDEX "draft_event_id" ON "draft" ("event_id");

CREATE TABLE "draftrow" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "draft_id" INTEGER NOT NULL,
    "game" TEXT,
    "entry" TEXT NOT NULL,
    "player" TEXT COLLATE NOCASE,
    FOREIGN KEY ("draft_id") REFERENCES "draft" ("id")
);
CREATE INDEX "draftrow_draft_id" ON "draftrow" ("draft_id");

CREATE TABLE "duelist" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "event_id" INTEGER NOT NULL,
    "player" TEXT COLLATE NOCASE,
    "side" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "named" INTEGER NOT NULL,
    "sheet" TEXT NOT NULL,
    "secret_sheet" TEXT,
    "hurt" INTEGER NOT NULL,
    "automatic" INTEGER NOT NULL,
    "entered_at" INTEGER,
    "seat" INTEGER,
    "turn" INTEGER,
    "prompted_at" INTEGER NOT NULL,
    "reports" INTEGER NOT NULL,
    "answers" INTEGER NOT NULL,
    "answers_from" INTEGER NOT NULL,
    "pause_asked_at" INTEGER,
    "pause_for" INTEGER,
    FOREIGN KEY ("event_id") REFERENCES "event" ("id")
);
CREATE INDEX "duelist_event_id" ON "duelist" ("event_id");

CREATE TABLE "fault" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "at" INTEGER NOT NULL,
    "place" TEXT NOT NULL,
    "cause" TEXT NOT NULL
);

CREATE TABLE "heard" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "created" INTEGER,
    "thread" TEXT,
    "parent" TEXT,
    "author" TEXT COLLATE NOCASE,
    "text" TEXT,
    "demand" INTEGER NOT NULL,
    "warned" INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX "heard_created" ON "heard" ("created");
CREATE INDEX "heard_thread" ON "heard" ("thread");

CREATE TABLE "houserulebook" (
    "subreddit" TEXT NOT NULL PRIMARY KEY,
    "rulebook" TEXT,
    "offered" TEXT NOT NULL,
    "problem" TEXT
);

CREATE TABLE "note" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

CREATE TABLE "seat" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "event_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "masked" INTEGER NOT NULL,
    "true_name" TEXT,
    "owner" TEXT COLLATE NOCASE,
    "character_id" INTEGER,
    "age" INTEGER,
    "bonus" INTEGER NOT NULL,
    "won" INTEGER NOT NULL,
    "earns" INTEGER NOT NULL,
    "injury" TEXT,
    "wound" TEXT,
    "out" INTEGER NOT NULL,
    "dead" INTEGER NOT NULL,
    "fate" TEXT,
    FOREIGN KEY ("event_id") REFERENCES "event" ("id"),
    FOREIGN KEY ("character_id") REFERENCES "character" ("id")
);
CREATE INDEX "seat_event_id" ON "seat" ("event_id");
CREATE INDEX "seat_character_id" ON "seat" ("character_id");

CREATE TABLE "slip" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "draft_id" INTEGER,
    "event_id" INTEGER,
    "post" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "recipient" TEXT COLLATE NOCASE,
    "subject" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "maybe_sent" INTEGER NOT NULL,
    "made_at" INTEGER NOT NULL,
    FOREIGN KEY ("draft_id") REFERENCES "draft" ("id"),
    FOREIGN KEY ("event_id") REFERENCES "event" ("id")
);
CREATE INDEX "slip_draft_id" ON "slip" ("draft_id");
CREATE INDEX "slip_event_id" ON "slip" ("event_id");

CREATE TABLE "spelling" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "character_id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "untitled" TEXT NOT NULL,
    FOREIGN KEY ("character_id") REFERENCES "character" ("id")
);
CREATE INDEX "spelling_character_id" ON "spelling" ("character_id");
CREATE INDEX "spelling_key" ON "spelling" ("key");
CREATE INDEX "spelling_untitled" ON "spelling" ("untitled");

CREATE TABLE "summons" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "event_id" INTEGER NOT NULL,
    "bout" TEXT NOT NULL,
    "a" TEXT NOT NULL,
    "b" TEXT NOT NULL,
    "a_ready" INTEGER NOT NULL,
    "b_ready" INTEGER NOT NULL,
    "awaits" TEXT,
    FOREIGN KEY ("event_id") REFERENCES "event" ("id")
);
CREATE INDEX "summons_event_id" ON "summons" ("event_id");
"""


def up(migrator: object, db: Database) -> None:
    for statement in SCHEMA.split(";")[:-1]:
        db.execute_sql(statement.strip())
