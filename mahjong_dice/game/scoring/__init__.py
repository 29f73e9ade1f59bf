"""What a winning hand is worth. Each tradition is a `Tradition`, in files of its own."""
