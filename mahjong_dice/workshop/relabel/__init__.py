"""Other dice with the same totals."""
