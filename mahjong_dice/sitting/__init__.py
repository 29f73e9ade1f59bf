"""A sitting at the table, without a screen: its events, its controller and its record."""
