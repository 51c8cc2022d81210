"""Games and house rules that travel whole, in the fragment of a link."""
