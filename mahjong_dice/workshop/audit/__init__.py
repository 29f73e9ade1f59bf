"""Judge real dice from their logged throws."""
