"""The lab in which agents race on the same seeds."""
