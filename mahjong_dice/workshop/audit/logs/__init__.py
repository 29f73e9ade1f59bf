"""Logs of real throws, in the layouts that people keep them in. docs/audit.md lists them."""
