"""How the sheet is read: the first guess, and the choices that the user makes over it."""
