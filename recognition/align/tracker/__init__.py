"""Following one face through video: `follow.Tracker`, with either finder."""
