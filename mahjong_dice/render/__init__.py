"""The words, tables and figure style that reports share."""
