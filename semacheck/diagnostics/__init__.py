"""The catalogue of messages, the warning state and the findings of a run."""
