"""Card games as arrays: many games at once, and the chance of winning one."""
