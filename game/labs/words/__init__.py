"""The Words lab: networks that read and write."""
