"""Works out, once, how to read a sheet, and says what it is not sure of."""
