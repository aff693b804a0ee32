"""Files and clipboards, each turned into a sheet of text cells."""
