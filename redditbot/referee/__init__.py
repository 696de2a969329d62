"""Comments, messages and ticks in; changes of state and queued posts out."""
