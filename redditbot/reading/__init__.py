"""Text in; commands, entries, rolls and moves out."""
