"""A folder for each sport. Shared code reaches them only through `dicesports.registry`."""
