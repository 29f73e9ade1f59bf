"""What bots know of Chinese Official: its special shapes, and the ways to reach its minimum."""
