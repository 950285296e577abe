"""Projects as they are: their settings, their build's flags, their files and their baselines."""
