"""What every kind of file shares: the disk, YAML with positions, and blocks of keys."""
