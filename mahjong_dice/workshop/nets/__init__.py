"""Printable nets and stickers."""
