from redditbot.config import Account, Secrets
from redditbot.reddit.gateway import Gateway


def gateway_to(reddit, timeout=5, secrets=None):
    account = Account(reddit.bot, reddit.keys.client_id, reddit.url, reddit.url, timeout)
    secrets = secrets or Secrets(reddit.keys.client_secret, reddit.keys.password)
    return Gateway(account, secrets, [s.name for s in reddit.subreddits.values()], reddit.clock)
