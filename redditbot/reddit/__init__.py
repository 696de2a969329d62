"""Reddit's API as plain records and named outcomes. Nothing else imports PRAW."""
